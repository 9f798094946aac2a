// Reading a plugin's declaration of a parameter.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "config/case.hpp"

namespace texbench {

using Values = std::map<std::string, std::string>;

// A parameter's `only_if`.
struct Condition {
  std::string key;
  std::vector<std::string> values;

  // An ignored parameter is absent from `chosen`, so whatever depends on it is ignored too.
  [[nodiscard]] bool holds(const Values& chosen) const;
  // "path is global or ldg"
  [[nodiscard]] std::string text() const;
};

// A field that an older plugin's struct ends before is zero.
template <class Struct, class Field>
Field late_field(const Struct& declared, Field Struct::* field) {
  const auto* start = reinterpret_cast<const char*>(&declared);
  const auto* end = reinterpret_cast<const char*>(&(declared.*field) + 1);
  return end - start <= declared.size ? declared.*field : Field{};
}

std::span<const texbench_param* const> params_of(const Benchmark& benchmark);
std::vector<std::string> param_names(const Benchmark& benchmark);
const texbench_param* find_param(const Benchmark& benchmark, std::string_view name);  // null if it has none

std::vector<std::string> words_of(const texbench_param& param);
// For a person: "clamp, wrap, or 2 of them joined by +".
std::string words_text(const texbench_param& param);
bool is_word(const texbench_param& param, std::string_view text);
std::optional<Condition> condition_of(const texbench_param& param);
std::optional<Condition> parse_condition(std::string_view text);
bool is_contender(const texbench_param& param);

// Whether JSON has a type for this canonical value: a number or a boolean. All else is written as a string.
bool is_json_literal(const texbench_param& param, std::string_view value);

std::string_view type_name(const texbench_param& param);

// "plugin/name/key=value/...", keys sorted.
std::string case_name(const Benchmark& benchmark, const Values& params);

}  // namespace texbench
