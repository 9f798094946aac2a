// The values that a config gives one parameter: a single one, a range, or a list of either.
#pragma once

#include <string>
#include <vector>

#include "config/case.hpp"
#include "config/document.hpp"

namespace texbench {

// Canonical and distinct, in the order given. Throws InputError, which starts with `place`.
std::vector<std::string> axis_values(const Benchmark& benchmark, const texbench_param& param, const Node& node,
                                     const std::string& place);

// The same for the comma-separated text of a --set.
std::vector<std::string> override_values(const Benchmark& benchmark, const texbench_param& param,
                                         const std::string& text);

}  // namespace texbench
