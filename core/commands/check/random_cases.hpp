// Cases that nobody chose.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "config/case.hpp"

namespace texbench {

// One of each benchmark, with any of its words and switches. Sizes are small, and numbers keep their defaults.
std::vector<Case> random_cases(std::span<const Benchmark> benchmarks, std::uint32_t seed);

}  // namespace texbench
