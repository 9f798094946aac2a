// One benchmark's part of the closing table.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/verdict.hpp"

namespace texbench {

// Three digits and a unit: "1.25 ms".
std::string duration_text(double ns);

// `rankings` are of one benchmark, and none is empty. A warning is marked by its number in `warnings`, from 1, and
// added there if it is new.
std::string benchmark_table(std::span<const Ranking> rankings, std::vector<std::string>& warnings);

}  // namespace texbench
