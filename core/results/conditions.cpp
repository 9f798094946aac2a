#include "results/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace texbench {
namespace {

constexpr double tolerable_drift = 0.03;
constexpr double tolerable_lost_share = 0.1;

}  // namespace

void Conditions::add(const Checkup& checkup) {
  fastest_reference_ns = checkups++ == 0 ? checkup.reference_ns : std::min(fastest_reference_ns, checkup.reference_ns);
  slowest_reference_ns = std::max(slowest_reference_ns, checkup.reference_ns);
  lost_share = std::max(lost_share, checkup.lost_share);
  other_processes = std::max(other_processes, checkup.other_processes);
}

std::vector<std::string> warnings_about(const Conditions& conditions) {
  std::vector<std::string> warnings;
  if (conditions.lost_share > tolerable_lost_share) {
    warnings.push_back(
        fmt::format("Another process used the GPU, for up to {:.0f}% of its time, so times may be too long. Run again "
                    "on an idle GPU.",
                    100 * conditions.lost_share));
  } else if (conditions.other_processes > 0) {
    warnings.push_back(fmt::format("{} had the GPU open, which may have disturbed the times. See nvidia-smi.",
                                   conditions.other_processes == 1
                                       ? "Another process"
                                       : fmt::format("{} other processes", conditions.other_processes)));
  }
  if (conditions.slowest_reference_ns > (1 + tolerable_drift) * conditions.fastest_reference_ns) {
    warnings.push_back(fmt::format(
        "The GPU's speed drifted by {:.1f}% on a reference case repeated through the run, so cases timed at different "
        "moments may differ by as much. Is it throttling, or shared?",
        100 * ((conditions.slowest_reference_ns / conditions.fastest_reference_ns) - 1)));
  }
  return warnings;
}

}  // namespace texbench
