// The values of {"from": A, "to": B, "step": S} and {"from": A, "to": B, "times": F}.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "config/document.hpp"
#include "texbench/plugin.h"

namespace texbench {

inline constexpr std::size_t max_cases = 1'000'000;

// In canonical text. Throws ValueError; a range of more than `max_cases` is refused before it is expanded.
std::vector<std::string> range_values(const texbench_param& param, const Node& node);

}  // namespace texbench
