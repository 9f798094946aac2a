// A measurement as the keys of a result's row, and back. Only this library includes it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "device/info.hpp"
#include "results/outcome.hpp"

namespace texbench {

// `code` is left out, since a result states it once for each plugin.
void add_measurement(nlohmann::ordered_json& row, const Measurement& measured, const DeviceInfo& device);
Measurement measurement_from(const nlohmann::ordered_json& row);

// Of a parsed `case_line`.
CaseResult result_from(const nlohmann::ordered_json& line);

}  // namespace texbench
