// A result's `context`, to JSON and back. Only this library includes it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "results/record.hpp"

namespace texbench {

nlohmann::ordered_json context_json(const RunRecord& record);
std::time_t started_from(const nlohmann::ordered_json& context);

nlohmann::ordered_json device_json(const DeviceInfo& device);
DeviceInfo device_from(const nlohmann::ordered_json& json);

// The keys of `context.texbench` that change as a run goes on.
nlohmann::ordered_json progress_json(const RunRecord& record);
void read_progress(const nlohmann::ordered_json& json, RunRecord& record);

}  // namespace texbench
