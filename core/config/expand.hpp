// From sweeps to cases.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "config/case.hpp"
#include "config/sweep.hpp"

namespace texbench {

// Without making the cases. Stops counting once past `max_cases`.
std::size_t count_cases(const Sweep& sweep);

struct Expansion {
  std::vector<Case> cases;  // each once, in the config's order
  std::vector<std::string> warnings;
};

// Keeps the cases in whose name the regular expression `match` is found. Throws InputError if there is none.
Expansion expand(std::span<const Sweep> sweeps, const std::string& match);

}  // namespace texbench
