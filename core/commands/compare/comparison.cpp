#include "commands/compare/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "commands/compare/circumstances.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench::compare {
namespace {

void check_comparable(const Result& a, const Result& b, const Options& options) {
  for (const auto* result : {&a, &b}) {
    if (!result->once) continue;
    throw InputError(fmt::format("{} was run with --once, so its times are no measurement. Run it again without.",
                                 printable(result->label)));
  }
  if (a.device.is_gpu == b.device.is_gpu || options.allow_cpu) return;
  const auto& cpu = a.device.is_gpu ? b : a;
  const auto& gpu = a.device.is_gpu ? a : b;
  throw InputError(fmt::format(
      "{} was run on a CPU and {} on a GPU. The CPU times a software model, which says nothing about texture "
      "hardware. --allow-cpu compares them all the same.",
      printable(cpu.label), printable(gpu.label)));
}

std::vector<Topic> topics_of(const Change& change) {
  if (change.basis == Basis::headline) return {{change.b->plugin(), change.quantity()}};
  return {{change.b->plugin(), ""}, {}};
}

std::size_t level_of(const Row& row) {
  const auto footprint = row.params.find("footprint");
  const auto* other = level_names.end() - 1;
  return (footprint == row.params.end() ? other : std::find(level_names.begin() + 1, other, footprint->second)) -
         level_names.begin();
}

void add_to_means(Comparison& comparison, const Change& change) {
  for (const auto& topic : topics_of(change)) {
    auto& by_level = comparison.means[topic];
    for (Mean* mean : {by_level.data(), &by_level.at(level_of(*change.b))}) {
      mean->ratio.add(change.ratio);
      mean->per_sm_per_clock.add(change.ratio_per_sm_per_clock);
    }
  }
}

std::vector<std::size_t> largest(const std::vector<Change>& cases, Trend verdict) {
  constexpr std::size_t wanted = 5;
  std::multimap<double, std::size_t> by_size;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].verdict != verdict) continue;
    // A metric that came from 0 or went there has no ratio.
    by_size.emplace(-std::abs(std::log(cases[i].ratio.value_or(std::numeric_limits<double>::infinity()))), i);
    if (by_size.size() > wanted) by_size.erase(std::prev(by_size.end()));
  }
  std::vector<std::size_t> found;
  found.reserve(by_size.size());
  for (const auto& entry : by_size) found.push_back(entry.second);
  return found;
}

// A win against a tie may be two sides of the margin's edge, so the advantage itself must have moved too.
bool winners_differ(const Duel& on_a, const Duel& on_b, double margin) {
  if (on_a.winner() == on_b.winner() || on_a.winner() == Winner::unclear || on_b.winner() == Winner::unclear)
    return false;
  const auto ratio_a = on_a.ratio();
  const auto ratio_b = on_b.ratio();
  return !ratio_a || !ratio_b || std::abs(std::log(*ratio_a / *ratio_b)) > std::log1p(margin);
}

// A group of contenders on each GPU. Only those that both measured take part, or the fields would differ.
struct Field {
  const Change* first = nullptr;
  std::array<Group, 2> on;
};

std::vector<Field> fields_of(const std::vector<Change>& cases) {
  std::vector<Field> fields;
  std::unordered_map<std::string, std::size_t> field_of;
  for (const auto& change : cases) {
    if (!change.same_work || change.b->contenders.empty()) continue;
    const auto [known, is_new] = field_of.emplace(change.b->contenders, fields.size());
    if (is_new) fields.push_back({&change, {}});
    fields[known->second].on[0].push_back(change.a);
    fields[known->second].on[1].push_back(change.b);
  }
  return fields;
}

void add_jobs(Comparison& comparison, const AboutOf& about_of) {
  for (const auto& [first, groups] : fields_of(comparison.cases)) {
    if (first->basis == Basis::headline || !about_of(first->b->benchmark).whole_job) continue;
    const Standing a = rank(groups[0], true).standings.front();
    const Standing b = rank(groups[1], true).standings.front();
    if (a.cost <= 0 || b.cost <= 0) continue;
    JobSpeed& job = comparison.jobs.emplace_back(JobSpeed{{a.row, b.row}, a.cost / b.cost, std::nullopt});
    const double clocks_a = a.measured->sm_clock_hz * comparison.a->device.sm_count;
    const double clocks_b = b.measured->sm_clock_hz * comparison.b->device.sm_count;
    if (clocks_a > 0 && clocks_b > 0) job.ratio_per_sm_per_clock = job.ratio * clocks_a / clocks_b;
  }
}

void add_duels(Comparison& comparison, double margin) {
  for (const auto& [first, groups] : fields_of(comparison.cases)) {
    const auto on_a = rank(groups[0], true, margin).against_plain;
    const auto on_b = rank(groups[1], true, margin).against_plain;
    if (!on_a || !on_b) continue;
    const Duels& duels = comparison.duels.emplace_back(Duels{{*on_a, *on_b}, winners_differ(*on_a, *on_b, margin)});
    for (const auto& topic : topics_of(*first)) {
      auto& tally = comparison.duel_tallies[topic];
      ++tally.groups;
      tally.winner_differs += duels.winner_differs ? 1 : 0;
      for (std::size_t gpu = 0; gpu < 2; ++gpu) {
        tally.texture_over_plain.at(gpu).add(duels.on.at(gpu).ratio());
        ++tally.winners.at(gpu).at(static_cast<std::size_t>(duels.on.at(gpu).winner()));
      }
    }
  }
}

}  // namespace

void GeometricMean::add(std::optional<double> ratio) {
  if (!ratio) return;
  log_sum_ += std::log(*ratio);
  ++count_;
}

std::optional<double> GeometricMean::value() const {
  return count_ == 0 ? std::nullopt : std::optional(std::exp(log_sum_ / static_cast<double>(count_)));
}

bool Comparison::has_common_case() const {
  return std::ranges::any_of(cases, [](const Change& change) { return change.a != nullptr; });
}

Comparison compare_results(const Result& a, const Result& b, const Options& options) {
  check_comparable(a, b, options);
  const double margin = options.margin_percent / 100;
  Comparison comparison;
  comparison.a = &a;
  comparison.b = &b;
  comparison.margin_percent = options.margin_percent;
  const AboutOf about_of = [&](const std::string& name) {
    if (b.benchmarks.contains(name)) return b.benchmarks.at(name);
    return a.benchmarks.contains(name) ? a.benchmarks.at(name) : options.about_at_hand(name);
  };
  for (const auto& pair : join_cases(a, b, options.default_of)) {
    const auto is_wanted = [&](const Row* row) { return row != nullptr && options.matches(row->name); };
    if (!is_wanted(pair.a) && !is_wanted(pair.b)) continue;
    if (pair.b == nullptr) {
      comparison.only_in_a.push_back(pair.a);
    } else if (pair.a == nullptr && pair.b->status() != Status::failed) {
      comparison.only_in_b.push_back(pair.b);
    } else {
      const auto& change = comparison.cases.emplace_back(change_of(pair, a, b, margin, about_of));
      ++comparison.counts.at(static_cast<std::size_t>(change.verdict));
      comparison.regressions += change.is_regression() ? 1 : 0;
      if (change.same_work && change.ratio) add_to_means(comparison, change);
    }
  }
  comparison.largest_gains = largest(comparison.cases, Trend::faster);
  comparison.largest_losses = largest(comparison.cases, Trend::slower);
  if (a.device.is_gpu && b.device.is_gpu) {
    add_jobs(comparison, about_of);
    add_duels(comparison, margin);
  }
  comparison.differences = differences_between(a, b);
  comparison.notes = notes_on(comparison);
  return comparison;
}

}  // namespace texbench::compare
