// Short names for the table: a parameter is shown once, at the level where it stops being the same for all.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "config/parameter.hpp"
#include "results/verdict.hpp"

namespace texbench {

struct Labels {
  std::string heading;                               // what all cases have in common
  std::vector<std::string> jobs;                     // for each ranking
  std::vector<std::vector<std::string>> contenders;  // for each of its standings
};

// `rankings` are of one benchmark, and none is empty.
Labels label(std::span<const Ranking> rankings);

}  // namespace texbench
