// How far a contender's output may be from that of the kernel as written. Differences are shares of the output's range.
#pragma once

#include "commands/advise/kernel/source/difference.hpp"

namespace texbench::own {

struct Tolerance {
  Difference of_exact_filter;  // from the kernel as written
  Difference between_runs;     // of the kernel as written
  double step;                 // by which rounding may move one output

  // As much as the exact filter differs, and as two runs do. Narrower storage has an error of its own, which
  // --max-error judges.
  [[nodiscard]] bool allows(Difference found, bool is_narrow) const {
    constexpr double most_from_the_filter = 0.02;
    constexpr double most_from_narrowing = 0.05;
    // In a mask, one step is the whole range. So it excuses only as many flips as the exact filter makes.
    const double rounding = std::min(step / 4, most_from_the_filter);
    const double rms = std::min(2 * of_exact_filter.rms, most_from_the_filter + (step / 4) - rounding) +
                       (3 * between_runs.rms) + rounding;
    const double largest = (3 * of_exact_filter.largest) + (3 * between_runs.largest) + step;
    return is_narrow ? found.rms <= rms + most_from_narrowing : found.rms <= rms && found.largest <= largest;
  }
};

}  // namespace texbench::own
