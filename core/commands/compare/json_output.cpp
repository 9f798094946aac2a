// A comparison as JSON.
#include <algorithm>

#include "commands/compare/interval.hpp"
#include "commands/compare/output.hpp"
#include "results/rows.hpp"
#include "support/json.hpp"

namespace texbench::compare {
namespace {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

template <class Items, class Write>
Json list_of(const Items& items, Write write) {
  Json::array_t list;
  for (const auto& item : items) list.push_back(write(item));
  return list;
}

// The library copies an ordered object whole whenever it grows, so room is made first.
Json roomy_object() {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(16);
  return json;
}

void add_ratio(Json& json, std::optional<double> ratio, std::optional<Interval> interval) {
  json["ratio"] = or_null(ratio);
  json["low"] = interval ? Json(interval->low) : Json();
  json["high"] = interval ? Json(interval->high) : Json();
}

Json named(const Row& row) {
  Json json = roomy_object();
  json["name"] = row.name;
  json["benchmark"] = row.benchmark;
  json["params"] = params_json(row, row.params);
  return json;
}

Json side_json(const Row* row, std::optional<double> value) {
  if (row == nullptr) return {};
  const Measurement* measured = row->measured();
  Json json = roomy_object();
  json["status"] = spelling(row->status());
  json["revision"] = row->revision;
  json["value"] = or_null(value);
  json["sm_clock_hz"] = measured != nullptr && measured->sm_clock_hz > 0 ? Json(measured->sm_clock_hz) : Json();
  json["warnings"] = measured != nullptr ? Json(measured->warnings) : Json::array();
  return json;
}

Json change_json(const Change& change) {
  Json json = named(*change.b);
  json["verdict"] = spelling(change.verdict);
  json["regression"] = change.is_regression();
  add_ratio(json, change.ratio, change.interval);
  json["ratio_per_sm_per_clock"] = or_null(change.ratio_per_sm_per_clock);
  json["reason"] = text_or_null(change.reason);
  json["same_work"] = change.same_work;
  json["quantity"] = change.value_a ? Json(change.quantity()) : Json();
  json["a"] = side_json(change.a, change.value_a);
  json["b"] = side_json(change.b, change.value_b);
  return json;
}

Json unmatched_json(const Row* row) {
  Json json = named(*row);
  json["status"] = spelling(row->status());
  json["reason"] = text_or_null(row->reason());
  return json;
}

Json run_json(const Result& result) {
  return {{"file", result.label},
          {"device", text_or_null(result.device.name)},
          {"kind", result.device.is_gpu ? "gpu" : "cpu"},
          {"date", text_or_null(result.date)},
          {"commit", text_or_null(result.commit)},
          {"complete", result.complete},
          {"cases", result.rows.size()}};
}

Json means_json(const Comparison& comparison) {
  Json means = Json::array();
  for (const auto& [topic, by_level] : comparison.means) {
    for (std::size_t level = 0; level < by_level.size(); ++level) {
      const auto& [ratio, per_clock] = by_level.at(level);
      if (ratio.count() == 0) continue;
      means.push_back({{"plugin", text_or_null(topic.plugin)},
                       {"metric", text_or_null(topic.metric)},
                       {"level", level_names.at(level)},
                       {"cases", ratio.count()},
                       {"ratio", or_null(ratio.value())},
                       {"ratio_per_sm_per_clock", or_null(per_clock.value())}});
    }
  }
  return means;
}

Json tally_json(const std::pair<const Topic, DuelTally>& entry) {
  const auto& tally = entry.second;
  const auto on = [&](std::size_t gpu) {
    Json json{{"ratio", or_null(tally.texture_over_plain.at(gpu).value())}};
    for (std::size_t i = 0; i < tally.winners.at(gpu).size(); ++i)
      json[std::string(spelling(static_cast<Winner>(i)))] = tally.winners.at(gpu).at(i);
    return json;
  };
  return {{"plugin", text_or_null(entry.first.plugin)},
          {"metric", text_or_null(entry.first.metric)},
          {"groups", tally.groups},
          {"winner_differs", tally.winner_differs},
          {"a", on(0)},
          {"b", on(1)}};
}

Json duels_json(const Duels& duels) {
  const auto on = [](const Duel& duel) {
    Json json = roomy_object();
    json["winner"] = spelling(duel.winner());
    add_ratio(json, duel.ratio(), duel.ratio_spread());
    json["texture"] = duel.texture.row->name;
    json["plain"] = duel.plain.row->name;
    return json;
  };
  return {{"contenders", duels.on[1].texture.row->contenders},
          {"winner_differs", duels.winner_differs},
          {"a", on(duels.on[0])},
          {"b", on(duels.on[1])}};
}

Json job_json(const JobSpeed& job) {
  return {{"contenders", job.fastest[1]->contenders},
          {"a", job.fastest[0]->name},
          {"b", job.fastest[1]->name},
          {"ratio", job.ratio},
          {"ratio_per_sm_per_clock", or_null(job.ratio_per_sm_per_clock)}};
}

Json comparison_json(const Comparison& comparison) {
  const auto name_at = [&](std::size_t index) { return comparison.cases[index].b->name; };
  const auto difference_json = [](const Difference& one) {
    return Json{{"key", one.key}, {"a", text_or_null(one.a)}, {"b", text_or_null(one.b)}};
  };
  Json json = roomy_object();
  json["a"] = run_json(*comparison.a);
  json["b"] = run_json(*comparison.b);
  for (std::size_t i = 0; i < trend_names.size(); ++i)
    json["counts"][std::string(trend_names.at(i))] = comparison.counts.at(i);
  json["regressions"] = comparison.regressions;
  json["notes"] = comparison.notes;
  json["differences"] = list_of(comparison.differences, difference_json);
  json["jobs"] = list_of(comparison.jobs, job_json);
  json["means"] = means_json(comparison);
  json["largest_gains"] = list_of(comparison.largest_gains, name_at);
  json["largest_losses"] = list_of(comparison.largest_losses, name_at);
  json["texture_against_plain"] = list_of(comparison.duel_tallies, tally_json);
  json["groups"] = list_of(comparison.duels, duels_json);
  json["cases"] = list_of(comparison.cases, change_json);
  json["only_in_a"] = list_of(comparison.only_in_a, unmatched_json);
  json["only_in_b"] = list_of(comparison.only_in_b, unmatched_json);
  return json;
}

}  // namespace

std::string comparisons_json(std::span<const Comparison> comparisons) {
  Json json{{"schema", 1}, {"margin_percent", comparisons.front().margin_percent}, {"confidence", confidence}};
  json["comparisons"] = list_of(comparisons, comparison_json);
  return json_text(json, 1) + '\n';
}

}  // namespace texbench::compare
