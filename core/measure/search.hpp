// Races the variants of a kernel.
#pragma once

#include <cstddef>
#include <functional>

namespace texbench {

struct Variants {
  std::size_t count;  // the likeliest best come first
  std::function<void(std::size_t)> choose;
  // Throws unless the chosen one's last run was right.
  std::function<void()> check;
  // The seconds of one pass, from a run of about `seconds`, if one takes about `guess`.
  std::function<double(double seconds, double guess)> time;
};

// Leaves the fastest chosen, and says how many it tried. It stops before one that would take the GPU past the budget.
std::size_t race(const Variants& variants, double budget_seconds);

}  // namespace texbench
