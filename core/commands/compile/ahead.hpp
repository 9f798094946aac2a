// Compiling the kernels of cases for a GPU that need not be here.
#pragma once

#include <set>
#include <span>
#include <string>

#include "worker/compiling.hpp"
#include "worker/naming.hpp"

namespace texbench {

// 90 for sm_90. Those that `--arch` names, or else those of the GPUs here, if any. Throws InputError.
std::set<int> architectures_for(std::span<const std::string> options);

struct CompiledAhead {
  Needed needed;
  Compilation done;
  std::string summary;  // one line
};

// Tells the user of each kernel that fails.
CompiledAhead compile_ahead(std::span<const Case> cases, int architecture);

// Kernels depend on the architecture alone. The sizes only give `l2` and `dram` a meaning while cases are planned.
DeviceInfo any_gpu_of(int architecture);

}  // namespace texbench
