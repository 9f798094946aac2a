// The part of a comparison that stays short however many cases there are.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "commands/compare/output.hpp"
#include "commands/compare/wording.hpp"
#include "results/table.hpp"
#include "support/columns.hpp"
#include "support/text.hpp"

namespace texbench::compare {
namespace {

constexpr std::size_t most_examples = 8;

// Names a case by what sets it apart from the others of its benchmark.
class ShortNames {
 public:
  explicit ShortNames(const Result& result) {
    std::map<std::string, Values> first_values;
    for (const auto& row : result.rows) {
      auto& first = first_values[row.benchmark];
      for (const auto& [key, value] : row.params) {
        if (first.try_emplace(key, value).first->second != value) varying_[row.benchmark].insert(key);
      }
    }
  }

  // With `of_group`, the parameters in which contenders differ are left out too.
  std::string operator()(const Row& row, bool of_group = false) const {
    auto text = row.benchmark;
    const auto keys = varying_.find(row.benchmark);
    if (keys == varying_.end()) return text;
    for (const auto& part : split(of_group ? row.contenders : row.name, '/')) {
      if (keys->second.contains(part.substr(0, part.find('=')))) text += ' ' + part;
    }
    return text;
  }

 private:
  std::map<std::string, std::set<std::string>> varying_;
};

std::string section(std::string_view title, std::vector<Cells> rows, std::string_view alignments) {
  return fmt::format("\n{}\n{}", title, in_columns(std::move(rows), alignments));
}

std::string more_text(std::size_t count) {
  return count > most_examples ? fmt::format("  and {} more\n", count - most_examples) : "";
}

std::string topic_text(const Topic& topic) {
  if (topic.plugin.empty()) return "all speeds";
  return topic.metric.empty() ? topic.plugin : topic.plugin + ": " + topic.metric;
}

std::string runs_text(const Comparison& comparison) {
  const auto line = [](const char* letter, const Result& result) -> Cells {
    const bool says_what = result.device.is_gpu || result.device.name.starts_with("CPU");
    return {letter, result.label, result.device.name + (says_what ? "" : " (CPU)"), counted(result.rows.size(), "case"),
            result.date.substr(0, result.date.find('T'))};
  };
  auto text = "B against A\n" + in_columns({line("A", *comparison.a), line("B", *comparison.b)}, "<<<><");
  if (!comparison.notes.empty()) text += '\n';
  for (const auto& note : comparison.notes) text += wrapped("Note: ", note);
  return text;
}

// Each benchmark's heading has the settings that most of its jobs have, and a job names only the rest.
std::string jobs_text(const Comparison& comparison) {
  constexpr std::size_t most_jobs = 48;
  const auto shown = std::span(comparison.jobs).first(std::min(comparison.jobs.size(), most_jobs));
  if (shown.empty()) return {};
  std::map<std::string, std::vector<const JobSpeed*>> by_benchmark;
  for (const JobSpeed& job : shown) by_benchmark[job.fastest[1]->benchmark].push_back(&job);
  std::vector<Cells> rows{{"a pass on A", "on B", "B's speed", "per SM per clock", "job"}};
  for (const auto& [benchmark, jobs] : by_benchmark) {
    std::map<std::pair<std::string, std::string>, std::size_t> counts;
    for (const JobSpeed* job : jobs) {
      for (const auto& setting : job->fastest[1]->job()) ++counts[setting];
    }
    std::erase_if(counts, [all = jobs.size()](const auto& entry) { return 2 * entry.second <= all; });
    std::string heading = benchmark;
    for (const auto& [usual, count] : counts) {
      if (usual.second != "auto" && usual.second != "warm") heading += ' ' + usual.first + '=' + usual.second;
    }
    rows.push_back({"", "", "", "", heading});
    const auto first = std::ssize(rows);
    for (const JobSpeed* job : jobs) {
      std::string own;
      for (const auto& setting : job->fastest[1]->job()) {
        if (!counts.contains(setting)) own += ' ' + setting.first + '=' + setting.second;
      }
      rows.insert(
          own.empty() ? rows.begin() + first : rows.end(),
          {duration_text(job->fastest[0]->measured()->time_ns), duration_text(job->fastest[1]->measured()->time_ns),
           ratio_text(job->ratio), ratio_text(job->ratio_per_sm_per_clock), own.empty() ? "  as above" : ' ' + own});
    }
  }
  return section("Whole jobs, each by its fastest contender", std::move(rows), ">>>><") +
         (shown.size() < comparison.jobs.size() ? "  --json has the rest, and --match picks others.\n" : "");
}

std::string outcome_text(const Comparison& comparison) {
  std::string text = "\n";
  if (!comparison.has_common_case()) text += "The two have no case in common.\n";
  if (const auto all = comparison.means.find({}); all != comparison.means.end()) {
    const auto& [ratio, per_clock] = all->second.front();
    text += fmt::format("B runs at {} times A's speed{}: the geometric mean of {}.\n", ratio_text(ratio.value()),
                        per_clock.value() ? ", and " + ratio_text(per_clock.value()) + " per SM per clock" : "",
                        counted(ratio.count(), "case"));
  }
  if (comparison.cases.empty()) return text;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < trend_names.size(); ++i) {
    const Change kind{.verdict = static_cast<Trend>(i)};
    if (comparison.counts.at(i) == 0 && kind.verdict > Trend::unclear) continue;
    parts.push_back(fmt::format("{} {}", comparison.counts.at(i), verdict_text(kind)));
    if (kind.verdict == Trend::same) parts.back() += fmt::format(" (within {}%)", comparison.margin_percent);
  }
  const auto total = comparison.is_of_one_model() ? ' ' + counted(comparison.regressions, "regression") + '.' : "";
  return text +
         wrapped("", fmt::format("Of {}: {}.{}", counted(comparison.cases.size(), "case"), join(parts, ", "), total));
}

std::string differences_text(const Comparison& comparison) {
  if (comparison.differences.empty()) return "\nThe devices and their drivers do not differ.\n";
  std::vector<Cells> rows{{"", "A", "B"}};
  const auto known = [](const std::string& fact) { return fact.empty() ? "unknown" : fact; };
  for (const auto& [key, a, b] : comparison.differences) rows.push_back({key, known(a), known(b)});
  return section("How the devices and the builds differ", std::move(rows), "<<<");
}

std::string means_text(const Comparison& comparison) {
  if (comparison.means.empty()) return {};
  std::vector<Cells> rows{{"", "cases"}};
  rows[0].insert(rows[0].end(), level_names.begin(), level_names.end());
  rows[0].emplace_back("per SM per clock");
  for (const auto& [topic, by_level] : comparison.means) {
    Cells cells{topic_text(topic), std::to_string(by_level.front().ratio.count())};
    Cells per_clock{"  per SM per clock", ""};
    for (const auto& mean : by_level) {
      cells.push_back(ratio_text(mean.ratio.value()));
      per_clock.push_back(ratio_text(mean.per_sm_per_clock.value()));
    }
    cells.push_back(per_clock[2]);
    rows.push_back(cells);
    if (topic.plugin.empty() && !cells.back().empty()) rows.push_back(per_clock);
  }
  return section("Geometric means by plugin and cache level; above 1, B is better", std::move(rows), "<>>>>>>>");
}

std::string largest_text(const Comparison& comparison, const ShortNames& name_of) {
  std::vector<Cells> rows;
  for (const auto* list : {&comparison.largest_gains, &comparison.largest_losses}) {
    for (const auto index : *list) {
      const auto& change = comparison.cases[index];
      rows.push_back({verdict_text(change), ratio_text(change.ratio), interval_text(change),
                      name_of(*change.b) + (change.basis == Basis::headline ? " (" + change.quantity() + ")" : "")});
    }
  }
  return rows.empty() ? "" : section("Largest changes, with their intervals", std::move(rows), "<>><");
}

std::string duels_text(const Comparison& comparison) {
  if (comparison.duels.empty()) return {};
  const std::string outcomes = "win/tie/lose/unclear";
  std::vector<Cells> rows{{"", "jobs", "on A", outcomes, "on B", outcomes, "winner differs"}};
  for (const auto& [topic, tally] : comparison.duel_tallies) {
    auto& cells = rows.emplace_back(Cells{topic_text(topic), std::to_string(tally.groups)});
    for (std::size_t gpu = 0; gpu < 2; ++gpu) {
      const auto [wins, losses, ties, unclear] = tally.winners.at(gpu);
      cells.push_back(ratio_text(tally.texture_over_plain.at(gpu).value()));
      cells.push_back(fmt::format("{}/{}/{}/{}", wins, ties, losses, unclear));
    }
    cells.push_back(tally.winner_differs > 0 ? std::to_string(tally.winner_differs) : "");
  }
  return section("The best texture or surface against the best plain load; above 1, the texture is faster or errs less",
                 std::move(rows), "<>>>>>>");
}

std::string upsets_text(const Comparison& comparison, const ShortNames& name_of) {
  std::multimap<double, const Duels*> by_size;
  for (const auto& duel : comparison.duels) {
    if (!duel.winner_differs) continue;
    by_size.emplace(-std::abs(std::log(duel.on[0].ratio().value_or(1) / duel.on[1].ratio().value_or(1))), &duel);
  }
  if (by_size.empty()) return {};
  std::vector<Cells> rows{{"on A", "", "on B"}};
  for (auto entry = by_size.begin(); entry != by_size.end() && rows.size() <= most_examples; ++entry) {
    const auto& [a, b] = entry->second->on;
    rows.push_back({std::string(spelling(a.winner())), ratio_text(a.ratio()), std::string(spelling(b.winner())),
                    ratio_text(b.ratio()), name_of(*b.texture.row, true)});
  }
  return section("Where the winner differs, with the texture's speed over the plain load's", std::move(rows), "<><><") +
         more_text(by_size.size());
}

std::string failures_text(const Comparison& comparison, const ShortNames& name_of) {
  std::vector<Cells> rows;
  for (const auto& change : comparison.cases) {
    if (change.verdict != Trend::newly_fails || rows.size() == most_examples) continue;
    rows.push_back({name_of(*change.b) + (change.a == nullptr ? " (not in A): " : ": ") + change.reason});
  }
  if (rows.empty()) return {};
  return section(comparison.is_of_one_model() ? "Regressions that newly fail" : "Cases that fail only in B",
                 std::move(rows), "<") +
         more_text(comparison.counts[static_cast<std::size_t>(Trend::newly_fails)]);
}

std::string unmatched_text(const std::vector<const Row*>& rows, char letter) {
  if (rows.empty()) return {};
  std::map<std::string, std::size_t> counts;
  for (const auto* row : rows) ++counts[row->plugin()];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [plugin, count] : counts) parts.push_back(fmt::format("{} {}", plugin, count));
  return wrapped(fmt::format("Only in {}: ", letter), counted(rows.size(), "case") + " (" + join(parts, ", ") + ").");
}

}  // namespace

std::string summary_text(const Comparison& comparison) {
  const ShortNames name_of(*comparison.b);
  return runs_text(comparison) + jobs_text(comparison) + outcome_text(comparison) +
         unmatched_text(comparison.only_in_a, 'A') + unmatched_text(comparison.only_in_b, 'B') +
         failures_text(comparison, name_of) + differences_text(comparison) + means_text(comparison) +
         largest_text(comparison, name_of) + duels_text(comparison) + upsets_text(comparison, name_of);
}

}  // namespace texbench::compare
