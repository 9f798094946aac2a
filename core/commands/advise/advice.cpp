#include "commands/advise/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "commands/advise/sentence.hpp"
#include "results/labels.hpp"
#include "support/error.hpp"
#include "support/spelling.hpp"
#include "support/text.hpp"

namespace texbench::advise {
namespace {

bool stores_halves(const Row& row) {
  const auto& resolved = row.measured()->resolved;
  if (resolved.contains("stored_format")) return resolved.at("stored_format").starts_with("f16");
  return row.params.contains("format") && row.params.at("format").starts_with("f16");
}

std::vector<std::string> assumptions_of(const Measurement& measured) {
  auto phrases = split(measured.resolved.contains("assumes") ? measured.resolved.at("assumes") : "", ';');
  for (auto& phrase : phrases) phrase = std::string(without_outer_blanks(phrase));
  return phrases;
}

// `work` turns the standing's cost into the time of a pass.
Contender contender_of(const Standing& standing, double work, const std::string& label, const Needs& needs) {
  const Measurement& measured = *standing.measured;
  Contender one;
  one.label = label;
  one.how = measured.resolved.contains("how") ? measured.resolved.at("how") : label;
  one.error = metric_of(measured, "max_error");
  one.setup_ns = metric_of(measured, "setup_ns");
  one.extra_bytes = metric_of(measured, "extra_bytes");
  const auto need = [&](bool asked, bool known, const char* flag, const char* metric) {
    if (asked && !known)
      throw InputError(fmt::format("{} doesn't report {}. Leave {} out.", standing.row->benchmark, metric, flag));
  };
  need(needs.max_error.has_value(), one.error.has_value(), "--max-error", "its error");
  need(needs.passes.has_value(), one.setup_ns.has_value(), "--passes", "the time of its upload");
  need(needs.max_memory_bytes.has_value(), one.extra_bytes.has_value(), "--max-memory", "the memory that it takes");
  one.accurate_enough = !needs.max_error || one.error <= needs.max_error;
  one.small_enough = !needs.max_memory_bytes || one.extra_bytes <= static_cast<double>(*needs.max_memory_bytes);
  one.stores_halves = stores_halves(*standing.row);
  one.assumes = assumptions_of(measured);
  one.time_ns = standing.cost * work;
  one.standing = standing.charged(needs.passes ? one.setup_ns.value_or(0) : 0,
                                  static_cast<double>(needs.passes.value_or(1)) * work);
  return one;
}

std::vector<Contender> ranked_contenders(const Group& contenders, const Needs& needs) {
  const std::array rankings{rank(contenders, true, needs.margin)};
  const auto& standings = rankings[0].standings;
  std::vector<Contender> ranked;
  if (standings.empty()) return ranked;
  if (rankings[0].basis == Basis::headline)
    throw InputError(standings[0].row->benchmark +
                     " answers with a figure of its own, not a time. Measure it with `texbench run`.");
  const double work =
      rankings[0].basis == Basis::rate ? static_cast<double>(standings[0].measured->lookups_per_pass) : 1;
  const Labels labels = label(rankings);
  for (std::size_t i = 0; i < standings.size(); ++i)
    ranked.push_back(contender_of(standings[i], work, labels.contenders[0][i], needs));
  std::ranges::stable_sort(ranked, {},
                           [](const Contender& one) { return std::pair(!one.meets_needs(), one.standing.cost); });
  return ranked;
}

std::optional<std::int64_t> repaid_after(const Contender& one, std::span<const Contender> all, double margin) {
  if (!one.setup_ns) return std::nullopt;
  if (*one.setup_ns == 0) return 0;
  std::optional<std::int64_t> passes;
  for (const Contender& plain : all) {
    if (!plain.row().plain || !plain.meets_needs() || &plain == &one) continue;
    if (plain.time_ns <= one.time_ns * (1 + margin)) return std::nullopt;
    const double needed = (*one.setup_ns - plain.setup_ns.value_or(0)) / (plain.time_ns - one.time_ns);
    passes = std::max(passes.value_or(1), static_cast<std::int64_t>(std::ceil(needed)));
  }
  return passes;
}

void set_ratio(Contender& one, const Contender& plain) {
  const auto doubt = [](const Standing& of) { return (of.spread.high - of.spread.low) / (2 * of.cost); };
  one.ratio = plain.standing.cost / one.standing.cost;
  one.ratio_uncertainty = &one == &plain ? 0 : *one.ratio * (doubt(one.standing) + doubt(plain.standing));
}

// The fastest of the plain loads, or of the others, that meets the needs.
const Contender* best_of(std::span<const Contender> ranked, bool plain) {
  const auto found =
      std::ranges::find_if(ranked, [&](const Contender& one) { return one.meets_needs() && one.row().plain == plain; });
  return found == ranked.end() ? nullptr : &*found;
}

std::optional<Duel> duel_of(const Contender* plain, const Contender* texture, double margin) {
  if (plain == nullptr || texture == nullptr) return std::nullopt;
  return duel(std::array{plain->standing, texture->standing}, margin);
}

// Of its side and in a tie with `best`: one that needs no copy, then one that assumes less, then one that is far
// more accurate.
const Contender* simplest_equal(std::span<const Contender> ranked, const Contender* best, double margin) {
  const auto drawbacks = [&](const Contender& one) {
    return std::tuple(one.setup_ns > 0, one.assumes.size() + (one.stores_halves ? 1 : 0),
                      one.error >= best->error.value_or(0) / 10);
  };
  const Contender* chosen = best;
  for (const Contender& one : ranked) {
    const bool equal = one.meets_needs() && one.row().plain == best->row().plain &&
                       judge(std::array{best->standing, one.standing}, margin).kind == Verdict::Kind::tie;
    if (equal && drawbacks(one) < drawbacks(*chosen)) chosen = &one;
  }
  return chosen;
}

// Nothing of that side was measured, and not because the user left it out.
bool lacks_side(const Group& contenders, const Job& job, bool plain) {
  const auto is_of_side = [&](const Row* row) { return row->plain == plain; };
  if (std::ranges::none_of(contenders, is_of_side)) return !job.user_chose_ways;
  return std::ranges::none_of(contenders,
                              [&](const Row* row) { return is_of_side(row) && row->measured() != nullptr; });
}

Choice choose(const Group& contenders, const Job& job, const Needs& needs) {
  Choice choice;
  auto& ranked = choice.ranked = ranked_contenders(contenders, needs);
  const Contender* plain = best_of(ranked, true);
  const Contender* texture = best_of(ranked, false);
  for (Contender& one : ranked) {
    if (plain != nullptr) set_ratio(one, *plain);
    one.passes_to_repay = repaid_after(one, ranked, needs.margin);
  }
  if (!ranked.empty() && (lacks_side(contenders, job, true) || lacks_side(contenders, job, false))) {
    choice.kind = Kind::incomplete;
    return choice;
  }
  if (plain == nullptr && texture == nullptr) return choice;

  choice.duel = duel_of(plain, texture, needs.margin);
  constexpr std::array by_winner{Kind::texture, Kind::plain, Kind::no_difference, Kind::unclear};
  const Kind unopposed = plain != nullptr ? Kind::plain : Kind::texture;
  choice.kind = choice.duel ? by_winner.at(static_cast<std::size_t>(choice.duel->winner())) : unopposed;
  const Contender* winner = simplest_equal(ranked, choice.kind == Kind::texture ? texture : plain, needs.margin);
  // A simpler one may be a little slower. A texture must still be worth it, and a plain load must not lose.
  if (choice.kind == Kind::texture) {
    const auto simpler = duel_of(plain, winner, needs.margin);
    if (simpler && simpler->winner() != Winner::texture) winner = texture;
  } else if (const auto simpler = duel_of(winner, texture, needs.margin)) {
    if (simpler->winner() == Winner::texture) winner = plain;
  }
  choice.winner = winner - ranked.data();
  return choice;
}

void add_reads_only(Advice& advice, Choice reading, const Job& job) {
  if (reading.ranked.empty()) return;
  for (Contender& one : advice.ranked) {
    Values params = one.row().params;
    params.erase(job.writes_param);
    const auto twin =
        std::ranges::find(reading.ranked, params, [](const Contender& other) { return other.row().params; });
    if (twin != reading.ranked.end()) one.reads_only_ratio = twin->ratio;
  }
  advice.reads_only = std::move(reading);
}

}  // namespace

const Contender* Choice::best_without_copy() const {
  const auto found = std::ranges::find(ranked, 0.0, &Contender::extra_bytes);
  return found == ranked.end() ? nullptr : &*found;
}

Advice weigh(const Group& contenders, const Job& job, const Needs& needs, const Group& reads_only) {
  Advice advice{choose(contenders, job, needs), {}, {}, {}, {}};
  add_reads_only(advice, choose(reads_only, job, needs.with_passes({})), job);
  const auto knows_upload = [](const Contender& one) { return one.setup_ns.has_value(); };
  if (!needs.passes && advice.winner && std::ranges::all_of(advice.ranked, knows_upload))
    advice.read_once = choose(contenders, job, needs.with_passes(1));
  advice.sentence = sentence_for(advice, contenders, job, needs);
  return advice;
}

bool is_near_margin(const Group& contenders, const Job& job, const Needs& needs) {
  // How far one allocation may be off, until there are enough of them to tell.
  constexpr double assumed_scatter = 0.015;
  constexpr std::uint64_t enough_to_tell = 5;
  constexpr std::uint64_t most_allocations = 24;
  Choice choice;
  try {
    choice = choose(contenders, job, needs);
  } catch (const InputError&) {
    return false;  // `weigh` says so, once the measurements are saved
  }
  if (!choice.duel) return false;
  const auto& [plain, texture, verdict] = *choice.duel;
  const std::uint64_t allocations = plain.measured->allocations;
  const double best = std::min(plain.cost, texture.cost);
  if (allocations >= most_allocations || best <= 0) return false;
  if (verdict.kind == Verdict::Kind::unclear) return true;
  const double scatter = choice.duel->slack() / 2;
  const double from_edge = std::abs((std::abs(plain.cost - texture.cost) / best) - needs.margin - choice.duel->slack());
  return from_edge < 3 * (allocations < enough_to_tell ? std::max(scatter, assumed_scatter) : scatter);
}

}  // namespace texbench::advise
