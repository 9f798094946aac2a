#include "commands/advise/kernel/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/kernel/benchmarks.hpp"
#include "support/error.hpp"
#include "support/spelling.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

std::string word_among(const std::vector<std::string>& words, const std::string& text, const std::string& setting) {
  if (const auto index = Vocabulary(words).index_of(without_outer_blanks(text))) return words[*index];
  throw InputError(fmt::format("--set {}: {} is not one of {}.{}", in_quotes(setting), in_quotes(text),
                               join(words, ", "), did_you_mean(text, words)));
}

bool is_allowed(const Study& study, const Limits& limits, std::size_t texture, const std::string& way) {
  const auto limit = limits.ways.find(study.launch.textures[texture].name);
  return way == as_written || limit == limits.ways.end() || limit->second.contains(way);
}

void add(std::vector<Choice>& choices, const Choice& choice) {
  if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
}

}  // namespace

Limits limits_in(std::span<const std::string> overrides, const Study& study) {
  std::vector<std::string> keys;
  keys.reserve(study.ways.size() + 1);
  for (const Texture& texture : study.launch.textures) keys.push_back(texture.name);
  keys.emplace_back("cache");
  Limits limits;
  for (const std::string& setting : overrides) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos || sign + 1 == setting.size())
      throw InputError(fmt::format("--set {}: write KEY=VALUE.", in_quotes(setting)));
    const std::string key = word_among(keys, setting.substr(0, sign), setting);
    if (key == "cache") {
      limits.cache = word_among({"warm", "cold"}, setting.substr(sign + 1), setting);
      continue;
    }
    std::vector<std::string> ways;
    for (const Way& way : study.ways[std::ranges::find(keys, key) - keys.begin()]) ways.push_back(way.name);
    for (const std::string& word : split(setting.substr(sign + 1), ','))
      limits.ways[key].insert(word_among(ways, word, setting));
  }
  return limits;
}

std::vector<Choice> first_round(const Study& study, const Limits& limits) {
  std::vector<Choice> choices{study.everywhere(as_written)};
  for (std::size_t i = 0; i < study.ways.size(); ++i) {
    for (const Way& way : study.ways[i]) {
      if (!is_allowed(study, limits, i, way.name)) continue;
      Choice alone = choices.front();
      alone[i] = way.name;
      add(choices, alone);
      // Textures that are alike and read alike need no test of the handle, so they may gain only together.
      Choice together = study.everywhere(way.name);
      for (std::size_t other = 0; other < together.size(); ++other) {
        const bool is_alike = way.name == exact_way || study.launch.textures[other].form.space == way.form.space;
        if (!is_alike || !is_allowed(study, limits, other, way.name)) together[other] = as_written;
      }
      add(choices, together);
    }
  }
  return choices;
}

bool needs_second_round(const Study& study) {
  return std::ranges::count_if(study.ways, [](const auto& ways) { return ways.size() > 1; }) > 1;
}

std::vector<Choice> second_round(const Study& study, const Result& first, const advise::Job& job,
                                 const advise::Needs& needs) {
  constexpr std::size_t most_kept = 12;
  Group rows;
  for (const Row& row : first.rows) rows.push_back(&row);
  const std::vector<advise::Contender> ranked = advise::weigh(rows, job, needs).ranked;
  // For each texture, the best way that it was changed to alone, of those that are wanted.
  const auto best_of_each = [&](const auto& is_wanted) {
    Choice best = study.everywhere(as_written);
    for (std::size_t i = 0; i < best.size(); ++i) {
      const auto found = std::ranges::find_if(ranked, [&](const advise::Contender& one) {
        Choice choice = choice_in(one.row().params);
        const Way& way = *study.plan_for(choice).ways[i];
        choice[i] = as_written;
        return choice == study.everywhere(as_written) && is_wanted(way);
      });
      if (found != ranked.end()) best[i] = choice_in(found->row().params)[i];
    }
    return best;
  };
  std::vector<Choice> choices{study.everywhere(as_written)};
  for (const bool may_narrow : {true, false}) {
    const auto fits = [&](const Way& way) { return may_narrow || !way.is_narrow; };
    add(choices, best_of_each(fits));
    add(choices, best_of_each([&](const Way& way) { return fits(way) && is_plain(way.form.path); }));
  }
  add(choices, best_of_each([](const Way& way) { return way.form.is_in_place(); }));
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    if (i < most_kept || ranked[i].row().plain || ranked[i].extra_bytes == 0.0)
      add(choices, choice_in(ranked[i].row().params));
  }
  for (const Row& row : first.rows) {
    if (row.measured() == nullptr) add(choices, choice_in(row.params));
  }
  return choices;
}

}  // namespace texbench::own
