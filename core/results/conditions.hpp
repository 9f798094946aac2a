// How steady the GPU was through a run, and whether the run had it alone.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "device/checkup.hpp"

namespace texbench {

// The extremes of the checkups.
struct Conditions {
  std::uint64_t checkups = 0;
  double fastest_reference_ns = 0;
  double slowest_reference_ns = 0;
  double lost_share = 0;
  int other_processes = 0;

  void add(const Checkup& checkup);
};

// A sentence for each reason to doubt the run's times.
std::vector<std::string> warnings_about(const Conditions& conditions);

}  // namespace texbench
