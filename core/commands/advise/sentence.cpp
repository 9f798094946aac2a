#include "commands/advise/sentence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace texbench::advise {
namespace {

std::string side_name(bool plain) { return plain ? "plain load" : "texture"; }

std::string way_of(const Contender& one) {
  return one.row().plain && !one.how.starts_with("plain loads") ? "plain loads (" + one.how + ")" : one.how;
}

// A failure comes first, then the causes in their order. A skip without one may be anything but meaningless.
int weight_of(const Row& row) {
  const auto* skipped = std::get_if<Skipped>(&row.result);
  return skipped == nullptr ? -1 : static_cast<int>(skipped->cause.value_or(Cause::hardware));
}

std::string absence_text(const Row& row) {
  const std::string reason = row.reason().substr(0, row.reason().find_last_not_of(". ") + 1);
  const std::string subject = row.params.contains("path") ? row.params.at("path") : row.name;
  return fmt::format("{}{}: {}", subject, row.status() == Status::failed ? " failed" : "", reason);
}

std::string why_incomplete(const Advice& advice, const Group& contenders, const Job& job) {
  if (!job.original.empty() && contenders.size() == 1)
    return "No advice, since each of the kernel's textures has to stay one.";
  const bool lacks_plain = !advice.ranked.front().row().plain;
  const Row* absent = weightiest_absence(contenders, job, lacks_plain);
  return fmt::format("No advice, since no {} could be measured ({}).", side_name(lacks_plain),
                     absent != nullptr ? absence_text(*absent) : contenders.front()->benchmark + " has none");
}

std::string why_none(const Advice& advice, const Group& contenders, const Job& job, const Needs& needs) {
  if (advice.ranked.empty()) return nothing_measured_text(contenders, job);
  const Contender& closest = *std::ranges::min_element(advice.ranked, {}, [](const Contender& one) {
    return std::pair(one.small_enough ? 0 : one.extra_bytes.value_or(0), one.error);
  });
  if (!closest.small_enough) {
    return fmt::format("No contender stays within the memory allowed: the closest, {}, takes {} more.", closest.how,
                       bytes_text(closest.extra_bytes.value_or(0)));
  }
  return fmt::format("No contender {}stays within an error of {:g}: the closest, {}, is off by up to {:.2g}.",
                     needs.max_memory_bytes ? "that is small enough " : "", needs.max_error.value_or(0), closest.how,
                     closest.error.value_or(0));
}

// "accurate enough", or nothing if the user set no limit.
std::string limits_text(const Needs& needs) {
  if (!needs.max_memory_bytes) return needs.max_error ? "accurate enough" : "";
  return needs.max_error ? "accurate and small enough" : "small enough";
}

// Continues "Use X: ".
std::string lead_text(const Choice& choice, const Contender& winner, const Needs& needs) {
  const bool plain = winner.row().plain;
  if (!choice.duel) {
    const bool has_rivals =
        std::ranges::any_of(choice.ranked, [&](const Contender& one) { return one.row().plain != plain; });
    return has_rivals ? fmt::format("no {} that was measured is {}", side_name(!plain), limits_text(needs))
                      : fmt::format("the fastest of those that you chose, among which is no {}", side_name(!plain));
  }
  const Standing& rival = plain ? choice.duel->texture : choice.duel->plain;
  return fmt::format("{:.2f} times as fast as the best {}{}{}", rival.cost / winner.standing.cost,
                     limits_text(needs).empty() ? "" : limits_text(needs) + " ", side_name(!plain),
                     needs.passes ? " over " + passes_text(*needs.passes) + " with the upload" : "");
}

// Starts with a capital, and has no full stop.
std::string answer_text(const Choice& choice, const Contender& winner, const Needs& needs) {
  if (choice.kind == Kind::no_difference) return "No real difference: use " + way_of(winner);
  if (choice.kind == Kind::unclear && choice.duel)
    return fmt::format("No clear difference, since {}: use {}", choice.duel->verdict.reason, way_of(winner));
  return fmt::format("Use {}: {}", way_of(winner), lead_text(choice, winner, needs));
}

std::string assumptions_text(const Contender& one) {
  return one.assumes.empty() ? "" : "; it assumes " + join(one.assumes, ", and ");
}

// What the winner costs, as the end of a sentence.
std::string price_of(const Contender& winner) {
  std::string text = (winner.stores_halves ? "; it stores the data in half precision" : "") + assumptions_text(winner);
  if (winner.error >= 1e-5)
    text += fmt::format("; it is off by up to {:.2g}% of the data's range", 100 * winner.error.value_or(0));
  if (winner.passes_to_repay > 0)
    text += "; its copy of the data is repaid after " + passes_text(winner.passes_to_repay.value_or(0));
  return text + ".";
}

std::string read_once_text(const Advice& advice, const Needs& needs) {
  if (!advice.read_once) return {};
  const Choice& once = *advice.read_once;
  const Contender* winner = once.chosen();
  if (winner == nullptr || &winner->row() == &advice.chosen()->row()) return {};
  std::string answer = answer_text(once, *winner, needs.with_passes({}));
  answer.front() = static_cast<char>(std::tolower(answer.front()));
  return fmt::format(
      " That is for data that is read often. If it is read only once, as a video's frame is, the upload "
      "counts, and then {}{}{}{}.",
      once.kind == Kind::texture || once.kind == Kind::plain ? "" : "there is ", answer,
      winner->stores_halves ? ", in half precision" : "", assumptions_text(*winner));
}

// A verdict is only as good as its loser.
std::string weakened_side_text(const Contender& winner, const Group& contenders, const Job& job) {
  const bool plain = !winner.row().plain;
  const Row* absent = weightiest_absence(contenders, job, plain);
  if (absent == nullptr || weight_of(*absent) > static_cast<int>(Cause::memory)) return {};
  return fmt::format(" One {} that could not be measured might be faster ({}).", side_name(plain),
                     absence_text(*absent));
}

bool times_reads_alone(const Contender& winner, const Job& job) {
  // The runner verifies only patterns, and those only read.
  return !job.about.whole_job && job.writes_param.empty() &&
         (job.about.takes_files || winner.measured().verification != "plugin");
}

std::string reads_only_text(const Advice& advice) {
  const auto ratio = advice.reads_only && advice.reads_only->duel ? advice.reads_only->duel->ratio() : std::nullopt;
  if (!ratio) return {};
  return fmt::format(
      " The kernel writes what it reads. For the reads alone, the best texture is {:.2f} times as fast as plain loads.",
      *ratio);
}

std::string original_text(const Advice& advice, const Contender& winner, const Job& job, const Needs& needs) {
  if (job.original.empty()) return {};
  const auto original =
      std::ranges::find(advice.ranked, job.original, [](const Contender& one) { return one.row().name; });
  std::string text;
  if (original != advice.ranked.end() && &*original != &winner) {
    const double ratio = original->standing.cost / winner.standing.cost;
    text = ratio > 1 + needs.margin || !original->meets_needs()
               ? fmt::format(" As written, the kernel takes {:.2f} times as long.", ratio)
               : " As written it is as fast, so you may leave it.";
  }
  return text + " Only the reads were changed: loads that are restructured around shared tiles may do better still.";
}

}  // namespace

std::string bytes_text(double bytes) {
  if (bytes == 0) return "none";
  return bytes < 0x1p20 ? fmt::format("{:.0f} KiB", std::ceil(bytes / 0x1p10))
                        : fmt::format("{:.0f} MiB", bytes / 0x1p20);
}

std::string passes_text(std::int64_t passes) { return fmt::format("{} pass{}", passes, passes == 1 ? "" : "es"); }

const Row* weightiest_absence(const Group& contenders, const Job& job, bool plain) {
  // Of equal weights, the usual way to read has the reason that the user needs, and an odd one a reason of its own.
  const auto order = [&](const Row* row) {
    const auto is_odd = [&](const auto& usual) {
      return row->params.contains(usual.first) && row->params.at(usual.first) != usual.second;
    };
    return std::pair(weight_of(*row), std::ranges::count_if(job.defaults, is_odd));
  };
  const Row* found = nullptr;
  for (const Row* row : contenders) {
    if (row->plain == plain && row->measured() == nullptr && (found == nullptr || order(row) < order(found)))
      found = row;
  }
  return found;
}

std::string nothing_measured_text(const Group& contenders, const Job& job) {
  const Row* absent = weightiest_absence(contenders, job, false);
  if (absent == nullptr) absent = weightiest_absence(contenders, job, true);
  return fmt::format("No contender could be measured{}.", absent != nullptr ? " (" + absence_text(*absent) + ")" : "");
}

std::string sentence_for(const Advice& advice, const Group& contenders, const Job& job, const Needs& needs) {
  if (advice.kind == Kind::incomplete) return why_incomplete(advice, contenders, job);
  const Contender* winner = advice.chosen();
  if (winner == nullptr) return why_none(advice, contenders, job, needs);
  return answer_text(advice, *winner, needs) + price_of(*winner) + read_once_text(advice, needs) +
         weakened_side_text(*winner, contenders, job) + reads_only_text(advice) +
         original_text(advice, *winner, job, needs) +
         (times_reads_alone(*winner, job)
              ? " Only reads were timed: in a kernel that also computes and writes, the gap is smaller."
              : "");
}

}  // namespace texbench::advise
