// The result file: Google Benchmark's JSON, with more keys. docs/results.md describes them.
#pragma once

#include <string>

#include "results/record.hpp"

namespace texbench {

inline constexpr int result_schema = 1;

std::string result_json(const RunRecord& record);

}  // namespace texbench
