#include "commands/advise/dry_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/sentence.hpp"
#include "commands/compile/ahead.hpp"
#include "results/labels.hpp"
#include "results/rows.hpp"
#include "support/columns.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "worker/progress.hpp"

namespace texbench::advise {
namespace {

// A contender that nothing stands in the way of has an empty measurement.
std::vector<Row> rows_foreseen(std::span<const Case> cases, const std::map<const Case*, Obstacle>& obstacles) {
  std::vector<Row> rows;
  rows.reserve(cases.size());
  for (const Case& subject : cases) {
    CaseResult result;
    if (const auto found = obstacles.find(&subject); found != obstacles.end()) {
      const auto& [is_failure, reason] = found->second;
      result = is_failure ? CaseResult(Failed{reason}) : Skipped{reason};
    }
    rows.push_back(row_of(subject, std::move(result)));
  }
  return rows;
}

std::vector<std::string> labels_of(const Group& ready) {
  Ranking ranking;
  for (const Row* row : ready) ranking.standings.emplace_back().row = row;
  return label({&ranking, 1}).contenders.front();
}

void emit_unmeasured(const Contest& contest, const Group& ready, int architecture, const Emitting& emitting) {
  const auto labels = labels_of(ready);
  std::vector<Candidate> candidates;
  candidates.reserve(ready.size());
  for (std::size_t i = 0; i < ready.size(); ++i) candidates.push_back({ready[i], labels[i]});
  emit(contest, candidates, ready.size() == 1 ? ready.front() : nullptr, any_gpu_of(architecture), emitting);
}

std::string contenders_text(const Group& ready) {
  const auto labels = labels_of(ready);
  std::vector<Cells> rows;
  rows.reserve(ready.size());
  for (std::size_t i = 0; i < ready.size(); ++i) rows.push_back({ready[i]->plain ? "plain" : "texture", labels[i]});
  std::string text;
  for (const auto& line : column_lines(std::move(rows), "<<")) text += line.substr(2) + '\n';
  return text;
}

std::string contenders_json(std::span<const Row> rows) {
  const Row& first = rows.front();
  Json json{{"benchmark", first.benchmark},
            {"params", params_json(first, first.job())},
            {"contenders", Json::array()},
            {"skipped", Json::array()},
            {"failed", Json::array()}};
  for (const Row& row : rows) {
    if (row.measured() != nullptr) {
      json["contenders"].push_back(
          {{"name", row.name}, {"params", params_json(row, row.params)}, {"plain", row.plain}});
    } else {
      json[std::string(spelling(row.status()))].push_back({{"name", row.name}, {"reason", row.reason()}});
    }
  }
  return json_text(json, 2) + '\n';
}

}  // namespace

bool dry_run(const Contest& contest, std::span<const std::string> architectures, bool as_json,
             const Emitting& emitting) {
  constexpr int without_a_gpu = 90;
  for (const auto& sentence : contest.job.read) tell(sentence);
  auto targets = architectures_for(architectures);
  if (targets.empty()) targets.insert(without_a_gpu);
  bool all_compiled = true;
  std::map<const Case*, Obstacle> obstacles;
  std::vector<Case> cases = contest.cases;
  cases.insert(cases.end(), contest.reads_only.begin(), contest.reads_only.end());
  for (const int architecture : targets) {
    CompiledAhead compiled = compile_ahead(cases, architecture);
    if (compiled.done.not_cached > 0) tell("texbench: warning: " + cache_warning());
    tell(compiled.summary);
    all_compiled = all_compiled && compiled.done.failures.empty();
    obstacles.merge(compiled.needed.obstacles);
  }

  const std::vector<Row> rows = rows_foreseen(std::span(cases).first(contest.cases.size()), obstacles);
  Group all;
  Group ready;
  for (const Row& row : rows) {
    all.push_back(&row);
    if (row.measured() != nullptr) ready.push_back(&row);
    if (row.status() == Status::failed) tell(printable(fmt::format("FAILED {}: {}", row.name, row.reason())));
    // A workload's sweep has many that mean nothing, but here each was meant to run.
    if (row.status() == Status::skipped && contest.own_files)
      tell(printable(fmt::format("Skipped {}: {}.", row.name, row.reason())));
  }
  if (ready.empty()) tell(printable(nothing_measured_text(all, contest.job)));
  fmt::print("{}", as_json ? contenders_json(rows) : ready.empty() ? "" : contenders_text(ready));
  if (!emitting.folder.empty() && !ready.empty()) emit_unmeasured(contest, ready, *targets.begin(), emitting);
  return all_compiled && !ready.empty() && std::ranges::count(rows, Status::failed, &Row::status) == 0;
}

}  // namespace texbench::advise
