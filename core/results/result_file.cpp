#include "results/result_file.hpp"

#include <algorithm>

#include "config/contenders.hpp"
#include "config/parameter.hpp"
#include "results/context.hpp"
#include "results/rows.hpp"
#include "results/verdict.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

// `merge` puts the rows of shards back in order by it.
void add_position(Json& row, const RunRecord& record, const std::vector<Outcome>& group) {
  if (!record.positions.empty()) row["position"] = record.positions.at(&group - record.groups.data());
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

Json row_json(const Standing& standing, const DeviceInfo& device, std::size_t index) {
  auto row = case_json(*standing.subject);
  // One row stands for all repetitions, so to Google Benchmark's tools it is a single run.
  row["family_index"] = index;
  row["per_family_instance_index"] = 0;
  row["run_name"] = standing.subject->name;
  row["run_type"] = "iteration";
  row["repetitions"] = 1;
  row["repetition_index"] = 0;
  row["threads"] = 1;
  add_measurement(row, *standing.measured, device);
  row["plain"] = is_plain_load(*standing.subject);
  if (standing.ratio_to_plain) row["ratio_to_plain"] = *standing.ratio_to_plain;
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
      add_position(row, record, group);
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
    for (const auto& standing : ranking.standings) {
      auto row = row_json(standing, record.device, rows.size());
      add_position(row, record, group);
      rows.push_back(json_text(row));
    }
  }
  return "{\n\"context\": " + json_text(context_json(record), 2) + list_text("benchmarks", rows) +
         list_text("skipped", unmeasured_rows<Skipped>(record)) + list_text("failed", unmeasured_rows<Failed>(record)) +
         list_text("verdicts", verdicts) + "\n}\n";
}

}  // namespace texbench
