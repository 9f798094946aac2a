#include "commands/advise/show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/advise/sentence.hpp"
#include "results/rows.hpp"
#include "results/table.hpp"
#include "support/columns.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace texbench::advise {
namespace {

std::string repayment_text(const Contender& one) {
  if (one.setup_ns <= 0) return "";
  if (!one.passes_to_repay) return one.ratio ? "never" : "";
  return passes_text(*one.passes_to_repay);
}

char mark_of(const Contender& one, const Advice& advice) {
  if (&one == advice.chosen()) return '>';
  if (!one.meets_needs()) return one.accurate_enough ? 'm' : 'x';
  return &one == advice.best_without_copy() ? '*' : ' ';
}

std::optional<double> share_of_floor(const Contender& one) {
  return one.measured().fraction_of_ceiling > 0 ? std::optional(one.measured().fraction_of_ceiling) : std::nullopt;
}

Cells cells_of(const Contender& one, const Needs& needs, char mark) {
  return {fmt::format("{} {}", mark, one.label),
          duration_text(one.time_ns),
          needs.passes ? duration_text(one.standing.cost) : "",
          one.ratio ? fmt::format("{:.3f}x", *one.ratio) : "",
          one.ratio ? fmt::format("{:.3f}", one.ratio_uncertainty) : "",
          one.reads_only_ratio ? fmt::format("{:.3f}x", *one.reads_only_ratio) : "",
          share_of_floor(one) ? fmt::format("{:.0f}%", 100 * share_of_floor(one).value_or(0)) : "",
          one.error ? fmt::format("{:.1e}", *one.error) : "",
          one.extra_bytes ? bytes_text(*one.extra_bytes) : "",
          one.setup_ns > 0 ? duration_text(one.setup_ns.value_or(0)) : "",
          repayment_text(one)};
}

std::vector<Cells> table_of(const Advice& advice, const Needs& needs) {
  std::vector<Cells> rows;
  if (advice.ranked.empty()) return rows;
  rows.reserve(advice.ranked.size());
  for (const Contender& one : advice.ranked) rows.push_back(cells_of(one, needs, mark_of(one, advice)));
  const Cells titles{"",         "a pass",    "in all",       "vs plain", "+-",          "reads alone",
                     "of floor", "max error", "extra memory", "upload",   "repaid after"};
  return titled(titles, std::move(rows));
}

// Most skips are combinations that don't exist. Only a path that was not measured at all is worth a line.
void add_unmeasured_paths(std::vector<std::string>& lines, const Job& job, const Result& result) {
  if (!job.original.empty()) {
    for (const Row& row : result.rows) {
      if (row.status() == Status::skipped) lines.push_back(fmt::format("Not measured, {}: {}", row.name, row.reason()));
    }
    return;
  }
  std::map<std::string, Group> by_path;
  for (const Row& row : result.rows) by_path[row.params.contains("path") ? row.params.at("path") : ""].push_back(&row);
  std::erase_if(by_path, [](const auto& path) {
    return std::ranges::any_of(path.second, [](const Row* row) { return row->status() != Status::skipped; });
  });
  // A file of coordinates suits few of its benchmark's paths, and the reasons would drown the answer.
  const bool briefly = by_path.size() > 3;
  std::vector<std::string> paths;
  for (const auto& [path, rows] : by_path) {
    paths.push_back(path);
    const std::string reason = weightiest_absence(rows, job, rows.front()->plain)->reason();
    if (!briefly) lines.push_back(fmt::format("Not measured, {}: {}", path, reason));
  }
  if (briefly) lines.push_back(fmt::format("Not measured: {}. --json gives the reasons.", join(paths, ", ")));
}

std::vector<std::string> remarks(const Advice& advice, const Job& job, const Needs& needs, const Result& result) {
  std::vector<std::string> lines;
  const auto explain = [&](char mark, const std::string& meaning) {
    if (std::ranges::any_of(advice.ranked, [&](const Contender& one) { return mark_of(one, advice) == mark; }))
      lines.push_back(fmt::format("{}: {}.", mark, meaning));
  };
  explain('*', "the fastest that needs no copy of the data");
  explain('x', fmt::format("its error is over {:g}", needs.max_error.value_or(0)));
  explain('m', "it takes more memory than --max-memory allows");
  if (const auto& duel = advice.duel; duel && duel->plain.measured->allocations > 1) {
    lines.push_back(
        fmt::format("The answer was near the margin, so each contender was set up and timed {} times. With "
                    "the scatter between those, a win takes {:.1f}%.",
                    duel->plain.measured->allocations, 100 * (needs.margin + duel->slack())));
  }
  for (const Row& row : result.rows) {
    if (row.status() == Status::failed) lines.push_back(fmt::format("FAILED {}: {}", row.name, row.reason()));
  }
  // Without an answer, the sentence has the one reason that matters.
  if (advice.winner) add_unmeasured_paths(lines, job, result);
  std::map<std::string, std::vector<std::string>> warned;
  for (const Contender& one : advice.ranked) {
    for (const auto& warning : one.measured().warnings) warned[warning].push_back(one.label);
  }
  for (const auto& [warning, labels] : warned) {
    lines.push_back(
        fmt::format("Warning for {}: {}", labels.size() == advice.ranked.size() ? "all" : join(labels, ", "), warning));
  }
  for (const auto& warning : result.warnings) lines.push_back("Warning: " + warning);
  return lines;
}

std::string heading_text(const Advice& advice, const Result& result) {
  const Row& first = result.rows.front();
  const Values resolved = advice.ranked.empty() ? Values{} : advice.ranked.front().measured().resolved;
  std::vector<std::string> settings;
  for (const auto& [key, value] : first.job())
    settings.push_back(fmt::format("{}={}", key, resolved.contains(key) ? resolved.at(key) : value));
  return fmt::format("{} on {}: {}", first.benchmark, result.device.name, join(settings, " "));
}

std::string text_without_code(const Advice& advice, const Job& job, const Needs& needs, const Result& result) {
  std::string text = wrapped("", heading_text(advice, result));
  for (const auto& sentence : job.read) text += wrapped("", sentence);
  if (!advice.ranked.empty()) text += '\n';
  for (const auto& line : column_lines(table_of(advice, needs), "<>>>>>>>>>>")) text += line.substr(2) + '\n';
  const std::vector<std::string> lines = remarks(advice, job, needs, result);
  if (!lines.empty()) text += '\n';
  for (const auto& line : lines) text += wrapped("", line);
  return text + '\n' + wrapped("", advice.sentence);
}

// The parts of that text, for a notebook to lay out.
Json shown_json(const Advice& advice, const Job& job, const Needs& needs, const Result& result) {
  auto lines = remarks(advice, job, needs, result);
  lines.insert(lines.end(), job.read.begin(), job.read.end());
  return {{"heading", heading_text(advice, result)}, {"table", table_of(advice, needs)}, {"remarks", lines}};
}

Json name_or_null(const Contender* one) { return one != nullptr ? Json(one->row().name) : Json(); }

Json contender_json(const Contender& one, const Needs& needs) {
  auto assumes = one.assumes;
  if (one.stores_halves) assumes.insert(assumes.begin(), "half precision");
  return {{"name", one.row().name},
          {"params", params_json(one.row(), one.row().params)},
          {"label", one.label},
          {"how", one.how},
          {"plain", one.row().plain},
          {"accurate_enough", one.accurate_enough},
          {"small_enough", one.small_enough},
          {"assumes", assumes},
          {"time_ns", one.time_ns},
          {"total_ns", needs.passes ? Json(one.standing.cost) : Json()},
          {"ratio_to_plain", or_null(one.ratio)},
          {"ratio_uncertainty", one.ratio ? Json(one.ratio_uncertainty) : Json()},
          {"reads_only_ratio", or_null(one.reads_only_ratio)},
          {"share_of_floor", or_null(share_of_floor(one))},
          {"max_error", or_null(one.error)},
          {"extra_bytes", or_null(one.extra_bytes)},
          {"setup_ns", or_null(one.setup_ns)},
          {"passes_to_repay", or_null(one.passes_to_repay)},
          {"allocations", one.measured().allocations},
          {"resolved", one.measured().resolved},
          {"warnings", one.measured().warnings}};
}

Json choice_json(const Choice& choice) {
  constexpr std::array kinds{"texture", "plain", "no_difference", "unclear", "none", "incomplete"};
  return {{"verdict", kinds.at(static_cast<std::size_t>(choice.kind))},
          {"winner", name_or_null(choice.chosen())},
          {"texture_over_plain", choice.duel ? or_null(choice.duel->ratio()) : Json()}};
}

}  // namespace

std::string advice_text(const Advice& advice, const Job& job, const Needs& needs, const Result& result) {
  const std::string text = text_without_code(advice, job, needs, result);
  return advice.code.empty() || !job.original.empty() ? text : text + "\n```cuda\n" + advice.code + "```\n";
}

std::string advice_json(const Advice& advice, const Job& job, const Needs& needs, const Result& result) {
  const Row& first = result.rows.front();
  Json json{{"benchmark", first.benchmark},
            {"params", params_json(first, first.job())},
            {"device", result.device.name},
            {"max_error", or_null(needs.max_error)},
            {"passes", or_null(needs.passes)},
            {"margin_percent", 100 * needs.margin},
            {"max_memory_bytes", or_null(needs.max_memory_bytes)}};
  json.update(choice_json(advice));
  json.update({{"read_once", advice.read_once ? choice_json(*advice.read_once) : Json()},
               {"reads_only", advice.reads_only ? choice_json(*advice.reads_only) : Json()},
               {"best_without_copy", name_or_null(advice.best_without_copy())},
               {"advice", advice.sentence},
               {"text", text_without_code(advice, job, needs, result)},
               {"shown", shown_json(advice, job, needs, result)},
               {"code", advice.code.empty() ? Json() : Json(advice.code)},
               {"contenders", Json::array()},
               {"skipped", Json::array()},
               {"failed", Json::array()},
               {"warnings", result.warnings}});
  if (!job.details.empty()) json.update(parse_own_json(job.details));
  for (const Contender& one : advice.ranked) json["contenders"].push_back(contender_json(one, needs));
  for (const Row& row : result.rows) {
    if (row.measured() != nullptr) continue;
    Json absent{{"name", row.name}, {"reason", row.reason()}};
    add_cause(absent, row.result);
    json[std::string(spelling(row.status()))].push_back(std::move(absent));
  }
  return json_text(json, 2) + '\n';
}

}  // namespace texbench::advise
