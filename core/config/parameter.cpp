#include "config/parameter.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/text.hpp"

namespace texbench {
namespace {

// Takes out words such as wrap+clamp, where they are too many to read. Gives the numbers of parts that they had.
std::set<std::size_t> take_joined(std::vector<std::string>& words) {
  constexpr std::size_t most_to_read = 8;
  const auto is_joined = [&](const std::string& word) { return word.find('+') != std::string::npos; };
  if (words.size() <= most_to_read || std::ranges::all_of(words, is_joined)) return {};
  std::set<std::size_t> counts;
  for (const auto& word : words) {
    if (is_joined(word)) counts.insert(split(word, '+').size());
  }
  std::erase_if(words, is_joined);
  return counts;
}

}  // namespace

std::string Condition::text() const {
  std::vector<std::string> shown = values;
  const bool has_joined = !take_joined(shown).empty();
  return fmt::format("{} is {}{}", key, join(shown, " or "), has_joined ? ", alone or joined with others" : "");
}

bool Condition::holds(const Values& chosen) const {
  const auto control = chosen.find(key);
  return control != chosen.end() && std::ranges::find(values, control->second) != values.end();
}

std::span<const texbench_param* const> params_of(const Benchmark& benchmark) {
  return {benchmark.declared->params, benchmark.declared->param_count};
}

std::vector<std::string> param_names(const Benchmark& benchmark) {
  std::vector<std::string> names;
  for (const auto* param : params_of(benchmark)) names.emplace_back(param->name);
  return names;
}

const texbench_param* find_param(const Benchmark& benchmark, std::string_view name) {
  for (const auto* param : params_of(benchmark)) {
    if (param->name == name) return param;
  }
  return nullptr;
}

std::vector<std::string> words_of(const texbench_param& param) { return split(param.words, ','); }

std::string words_text(const texbench_param& param) {
  std::vector<std::string> words = words_of(param);
  const std::set<std::size_t> counts = take_joined(words);
  if (!counts.empty()) words.push_back(fmt::format("or {} of them joined by +", fmt::join(counts, " or ")));
  return join(words, ", ");
}

bool is_word(const texbench_param& param, std::string_view text) {
  for (std::string_view rest = param.words; !rest.empty();) {
    const auto word = rest.substr(0, rest.find(','));
    if (word == text) return true;
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return false;
}

std::optional<Condition> condition_of(const texbench_param& param) { return parse_condition(param.only_if); }

std::optional<Condition> parse_condition(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) return Condition{std::string(text), {}};
  return Condition{std::string(text.substr(0, equals)), split(text.substr(equals + 1), ',')};
}

bool is_contender(const texbench_param& param) { return (param.flags & TEXBENCH_PARAM_CONTENDER) != 0; }

bool is_json_literal(const texbench_param& param, std::string_view value) {
  const bool typed =
      param.type == TEXBENCH_PARAM_INTEGER || param.type == TEXBENCH_PARAM_REAL || param.type == TEXBENCH_PARAM_BOOLEAN;
  return typed && !is_word(param, value);
}

std::string_view type_name(const texbench_param& param) {
  constexpr std::array<std::string_view, 8> names{"integer", "real", "boolean", "choice",
                                                  "extent",  "size", "table",   "text"};
  return names.at(param.type);
}

std::string case_name(const Benchmark& benchmark, const Values& params) {
  auto name = benchmark.name;
  for (const auto& [key, value] : params) name.append("/").append(key).append("=").append(value);
  return name;
}

}  // namespace texbench
