// The state of a GPU at one moment between cases.
#pragma once

namespace texbench {

struct Checkup {
  double reference_ns = 0;  // the time of a case that never changes
  double lost_share = 0;    // of the GPU's time, to other processes
  int other_processes = 0;  // that the driver lists
};

}  // namespace texbench
