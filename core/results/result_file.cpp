#include "results/result_file.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>

#include "config/contenders.hpp"
#include "config/parameter.hpp"
#include "results/verdict.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace texbench {
namespace {

std::string utc_date(std::time_t when) {
  std::tm parts{};
  gmtime_r(&when, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S+00:00", &parts)};
}

Json device_json(const DeviceInfo& device) {
  Json json;
  json["kind"] = device.is_gpu ? "gpu" : "cpu";
  json["name"] = device.name;
  json["driver"] = device.driver;
  json["driver_cuda"] = device.driver_cuda;
  json["compute_capability"] = device.compute_capability;
  json["sm_count"] = device.sm_count;
  json["sm_clock_hz"] = device.sm_clock_hz;
  json["dram_bytes_per_second"] = device.dram_bytes_per_second;
  json["memory_bytes"] = device.memory_bytes;
  json["l1_bytes"] = device.l1_bytes;
  json["l2_bytes"] = device.l2_bytes;
  json["ecc"] = device.ecc;
  json["mig"] = device.mig;
  json["mps"] = device.mps;
  json["watchdog"] = device.watchdog;
  json["limits"] = device.limits;
  return json;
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

Json config_json(const std::string& text) {
  auto json = Json::parse(text);
  // An editor may have written the place of the schema on this machine.
  const auto schema = json.value("$schema", "");
  if (schema.starts_with('/') || schema.starts_with("file:")) json.erase("$schema");
  return json;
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
  ours["wall_seconds"] = record.wall_seconds;
  ours["once"] = record.once;
  ours["set"] = record.overrides;
  ours["match"] = record.match;
  ours["device"] = device_json(record.device);
  ours["plugins"] = plugins_json(record);
  ours["config"] = config_json(record.config);
  return json;
}

Json case_json(const Case& subject) {
  Json json;
  json["name"] = subject.name;
  json["benchmark"] = subject.benchmark->name;
  json["revision"] = subject.benchmark->declared->revision;
  Json& params = json["params"] = Json::object();
  for (const auto& [key, value] : subject.params) {
    params[key] = is_json_literal(*find_param(*subject.benchmark, key), value) ? Json::parse(value) : Json(value);
  }
  json["contenders"] = contenders_key(subject);
  return json;
}

void add_rates(Json& row, const Measurement& measured, const DeviceInfo& device) {
  const auto add = [&](const char* key, std::optional<double> value) {
    if (value) row[key] = *value;
  };
  const auto rate = lookups_per_second(measured);
  if (measured.lookups_per_pass > 0) row["lookups_per_pass"] = measured.lookups_per_pass;
  add("lookups_per_second", rate);
  add("bytes_per_second", bytes_per_second(measured));
  if (measured.sm_clock_hz > 0) {
    row["sm_clock_hz"] = measured.sm_clock_hz;
    if (rate && device.sm_count > 0) add("lookups_per_clock_per_sm", *rate / measured.sm_clock_hz / device.sm_count);
  }
  add("fraction_of_ceiling", fraction_of_ceiling(measured));
}

Json row_json(const Standing& standing, const DeviceInfo& device, std::size_t index) {
  const auto& measured = *standing.measured;
  auto row = case_json(*standing.subject);
  // One row stands for all repetitions, so to Google Benchmark's tools it is a single run.
  row["family_index"] = index;
  row["per_family_instance_index"] = 0;
  row["run_name"] = standing.subject->name;
  row["run_type"] = "iteration";
  row["repetitions"] = 1;
  row["repetition_index"] = 0;
  row["threads"] = 1;
  row["iterations"] = measured.passes;
  row["real_time"] = median_ns(measured);
  row["cpu_time"] = median_ns(measured);
  row["time_unit"] = "ns";
  row["times_ns"] = measured.times_ns;
  row["resolved"] = measured.resolved;
  row["verified"] = !measured.verification.empty();
  row["verification"] = measured.verification;
  row["warnings"] = measured.warnings;
  add_rates(row, measured, device);
  row["plain"] = is_plain_load(*standing.subject);
  if (standing.ratio_to_plain) row["ratio_to_plain"] = *standing.ratio_to_plain;
  if (!measured.headline.empty()) row["headline"] = measured.headline;
  Json& metrics = row["metrics"] = Json::object();
  for (const auto& [name, metric] : measured.metrics) {
    metrics[name] = std::visit([](const auto& value) { return Json(value); }, metric);
  }
  return row;
}

Json verdict_json(const Verdict& verdict) {
  Json json;
  json["verdict"] = spelling(verdict.kind);
  for (const auto* leader : verdict.leaders) json["leaders"].push_back(leader->name);
  if (!verdict.reason.empty()) json["reason"] = verdict.reason;
  return json;
}

Json group_json(const Ranking& ranking, const Verdict& verdict) {
  Json json;
  json["contenders"] = contenders_key(*verdict.leaders.front());
  json["benchmark"] = verdict.leaders.front()->benchmark->name;
  json.update(verdict_json(verdict));
  if (ranking.against_plain) json["against_plain"] = verdict_json(*ranking.against_plain);
  return json;
}

template <class Kind>
std::vector<std::string> unmeasured_rows(const RunRecord& record) {
  std::vector<std::string> rows;
  for (const auto& group : record.groups) {
    for (const auto& outcome : group) {
      const auto* result = std::get_if<Kind>(&outcome.result);
      if (result == nullptr) continue;
      auto row = case_json(outcome.subject);
      row["reason"] = result->reason;
      rows.push_back(json_text(row));
    }
  }
  return rows;
}

// A row a line keeps the file small, and lets grep and diff work by case.
std::string list_text(const std::string& key, const std::vector<std::string>& rows) {
  return ",\n\"" + key + "\": [" + (rows.empty() ? "" : "\n" + join(rows, ",\n") + "\n") + "]";
}

}  // namespace

std::string result_json(const RunRecord& record) {
  std::vector<std::string> rows;
  std::vector<std::string> verdicts;
  for (const auto& group : record.groups) {
    auto ranking = rank(group, record.is_judged());
    if (ranking.verdict) verdicts.push_back(json_text(group_json(ranking, *ranking.verdict)));
    // Back into the config's order, which is the same in every run.
    std::ranges::sort(ranking.standings, {}, &Standing::subject);
    for (const auto& standing : ranking.standings)
      rows.push_back(json_text(row_json(standing, record.device, rows.size())));
  }
  return "{\n\"context\": " + json_text(context_json(record), 2) + list_text("benchmarks", rows) +
         list_text("skipped", unmeasured_rows<Skipped>(record)) + list_text("failed", unmeasured_rows<Failed>(record)) +
         list_text("verdicts", verdicts) + "\n}\n";
}

}  // namespace texbench
