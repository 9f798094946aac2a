// The JSON Schema of configs, from which editors complete names, keys and words.
#pragma once

#include <span>
#include <string>

#include "config/case.hpp"

namespace texbench {

// Describes the clean spelling of configs of these benchmarks. Draft 7, which editors know best.
std::string config_schema(std::span<const Benchmark> benchmarks);

}  // namespace texbench
