#include "results/context.hpp"

#include <benchmark/benchmark.h>

#include <array>

#include "results/result_file.hpp"
#include "support/json.hpp"
#include "support/version.hpp"

namespace texbench {
namespace {

constexpr auto date_format = "%Y-%m-%dT%H:%M:%S+00:00";

std::string utc_date(std::time_t when) {
  std::tm parts{};
  gmtime_r(&when, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), date_format, &parts)};
}

// Calls `visit` with the key and the field of all but the kind, so that writing and reading cannot drift apart.
template <class Info, class Visit>
void visit_device(Info& device, const Visit& visit) {
  visit("name", device.name);
  visit("driver", device.driver);
  visit("driver_cuda", device.driver_cuda);
  visit("compute_capability", device.compute_capability);
  visit("sm_count", device.sm_count);
  visit("sm_clock_hz", device.sm_clock_hz);
  visit("dram_bytes_per_second", device.dram_bytes_per_second);
  visit("memory_bytes", device.memory_bytes);
  visit("l1_bytes", device.l1_bytes);
  visit("l2_bytes", device.l2_bytes);
  visit("ecc", device.ecc);
  visit("mig", device.mig);
  visit("mps", device.mps);
  visit("watchdog", device.watchdog);
  visit("limits", device.limits);
}

template <class Seen, class Visit>
void visit_conditions(Seen& conditions, const Visit& visit) {
  visit("checkups", conditions.checkups);
  visit("fastest_reference_ns", conditions.fastest_reference_ns);
  visit("slowest_reference_ns", conditions.slowest_reference_ns);
  visit("lost_share", conditions.lost_share);
  visit("other_processes", conditions.other_processes);
}

auto writer_to(Json& json) {
  return [&json](const char* key, const auto& field) { json[key] = field; };
}

auto reader_of(const Json& json) {
  return [&json](const char* key, auto& field) { json.at(key).get_to(field); };
}

Json plugins_json(const RunRecord& record) {
  auto json = Json::object();
  for (const auto& plugin : record.plugins) {
    Json& entry = json[plugin.name];
    entry["version"] = plugin.version;
    entry["sdk_version"] = plugin.sdk_version;
    entry["hash"] = plugin.hash;
  }
  for (const auto& group : record.groups) {
    for (const auto& outcome : group) {
      const auto* measured = std::get_if<Measurement>(&outcome.result);
      if (measured == nullptr || measured->code.empty()) continue;
      Json& entry = json[outcome.subject.benchmark->plugin];
      if (entry.value("code", "") != "jit") entry["code"] = measured->code;  // one kernel is enough to say so
    }
  }
  return json;
}

}  // namespace

Json device_json(const DeviceInfo& device) {
  Json json;
  json["kind"] = device.is_gpu ? "gpu" : "cpu";
  visit_device(device, writer_to(json));
  return json;
}

DeviceInfo device_from(const Json& json) {
  DeviceInfo device;
  device.is_gpu = json.at("kind") == "gpu";
  visit_device(device, reader_of(json));
  return device;
}

Json progress_json(const RunRecord& record) {
  Json json;
  json["wall_seconds"] = record.wall_seconds;
  json["warnings"] = record.warnings();
  if (record.conditions.checkups > 0) visit_conditions(record.conditions, writer_to(json["conditions"]));
  return json;
}

void read_progress(const Json& json, RunRecord& record) {
  json.at("wall_seconds").get_to(record.wall_seconds);
  if (json.contains("conditions")) visit_conditions(record.conditions, reader_of(json["conditions"]));
  record.notes = json.value("warnings", std::vector<std::string>{});
  for (const auto& derived : warnings_about(record.conditions)) std::erase(record.notes, derived);
}

std::time_t started_from(const Json& context) {
  std::tm parts{};
  const auto date = context.at("date").get<std::string>();
  return strptime(date.c_str(), date_format, &parts) != nullptr ? timegm(&parts) : std::time(nullptr);
}

Json context_json(const RunRecord& record) {
  const auto& cpu = benchmark::CPUInfo::Get();
  Json json;
  json["date"] = utc_date(record.started);
  json["executable"] = "texbench";
  json["num_cpus"] = cpu.num_cpus;
  json["mhz_per_cpu"] = static_cast<std::int64_t>(cpu.cycles_per_second / 1e6);
  json["cpu_scaling_enabled"] = cpu.scaling == benchmark::CPUInfo::ENABLED;
  json["json_schema_version"] = 1;

  Json& ours = json["texbench"];
  ours["schema"] = result_schema;
  ours["version"] = version();
  ours["commit"] = commit();
  ours["build_type"] = build_type();
  ours["toolkit"] = record.toolkit;
  ours["seed"] = record.seed;
  ours["complete"] = record.complete;
  ours["planned_cases"] = record.planned_cases;
  if (record.shard) ours["shard"] = {{"index", record.shard->index}, {"count", record.shard->count}};
  ours.update(progress_json(record));
  ours["once"] = record.once;
  ours["verify"] = record.force_bounded ? "bounded" : "auto";
  ours["set"] = record.overrides;
  ours["match"] = record.match;
  ours["device"] = device_json(record.device);
  ours["plugins"] = plugins_json(record);
  ours["config"] = Json::parse(record.config);
  return json;
}

}  // namespace texbench
