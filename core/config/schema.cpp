#include "config/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "config/parameter.hpp"
#include "config/range.hpp"
#include "config/value.hpp"
#include "support/json_fwd.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Schemas = std::vector<std::string>;

constexpr auto size_pattern = R"("^[0-9]+(\\.[0-9]+)? ?(B|KiB|MiB|GiB|TiB)$")";

std::string any_of_schemas(const Schemas& choices) {
  return choices.size() == 1 ? choices.front() : R"({"anyOf": [)" + join(choices, ", ") + "]}";
}

std::string strings_json(std::vector<std::string> texts) {
  for (auto& text : texts) text = json_string(text);
  return "[" + join(texts, ", ") + "]";
}

std::string number_schema(const texbench_param& param) {
  const auto bound = [](std::string_view key, double value) {
    return std::abs(value) < 0x1p53 ? fmt::format(R"(, "{}": {})", key, value) : "";
  };
  const bool is_signed = param.type == TEXBENCH_PARAM_INTEGER || param.type == TEXBENCH_PARAM_REAL;
  return fmt::format(R"({{"type": "{}"{}{}}})", param.type == TEXBENCH_PARAM_REAL ? "number" : "integer",
                     bound("minimum", is_signed ? param.minimum : std::max(param.minimum, 0.0)),
                     bound("maximum", param.maximum));
}

// A number, or a size with its unit.
Schemas amount_schemas(const texbench_param& param, const std::string& number) {
  if (param.type != TEXBENCH_PARAM_SIZE) return {number};
  return {number, fmt::format(R"({{"type": "string", "pattern": {}}})", size_pattern)};
}

std::string range_schema(const texbench_param& param) {
  const std::string_view type = param.type == TEXBENCH_PARAM_REAL ? "number" : "integer";
  const auto step = fmt::format(R"({{"type": "{}", {}}})", type,
                                param.type == TEXBENCH_PARAM_SIZE ? R"("minimum": 1)" : R"("not": {"const": 0})");
  return fmt::format(R"({{"type": "object", "properties": {{"from": {0}, "to": {0}, "step": {1}, )"
                     R"("times": {{"type": "{2}", "exclusiveMinimum": 0, "not": {{"const": 1}}}}}}, )"
                     R"("additionalProperties": false, "required": ["from", "to"], "minProperties": 3, )"
                     R"("maxProperties": 3}})",
                     any_of_schemas(amount_schemas(param, number_schema(param))),
                     any_of_schemas(amount_schemas(param, step)), type);
}

// What may stand alone or in a sweep's list.
Schemas item_schemas(const texbench_param& param) {
  Schemas items;
  if (param.type == TEXBENCH_PARAM_EXTENT) {
    items.push_back(fmt::format(R"({{"type": "string", "pattern": "^{0}(x{0}){{{1},{2}}}$"}})",
                                param.minimum > 0 ? "[1-9][0-9]*" : "[0-9]+", param.min_dimensions - 1,
                                param.max_dimensions - 1));
    items.push_back(fmt::format(R"({{"type": "array", "items": {}, "minItems": {}, "maxItems": {}}})",
                                number_schema(param), param.min_dimensions, param.max_dimensions));
  }
  if (param.type == TEXBENCH_PARAM_BOOLEAN) items.emplace_back(R"({"type": "boolean"})");
  if (param.type == TEXBENCH_PARAM_TABLE) items.emplace_back(R"({"type": "string", "minLength": 1})");
  if (param.type == TEXBENCH_PARAM_TEXT) items.emplace_back(R"({"type": ["string", "number"], "minLength": 1})");
  if (const auto words = words_of(param); !words.empty()) items.push_back(R"({"enum": )" + strings_json(words) + "}");
  if (takes_range(param)) {
    for (auto& amount : amount_schemas(param, number_schema(param))) items.push_back(std::move(amount));
    items.push_back(range_schema(param));
  }
  return items;
}

std::string reference(const std::string& name) { return R"({"$ref": "#/definitions/)" + name + R"("})"; }

// Gives each distinct schema of a parameter's values one definition, named after the parameter.
class Definitions {
 public:
  std::string values_of(const texbench_param& param) {
    const auto item = any_of_schemas(item_schemas(param));
    const auto [known, is_new] = names_.try_emplace(std::string(param.name) + item);
    if (!is_new) return reference(known->second);
    const auto name = known->second = fmt::format("{}.{}", param.name, ++variants_[param.name]);
    const bool numbers_are_sides = param.type == TEXBENCH_PARAM_EXTENT && param.max_dimensions > 1;
    lines_.push_back(fmt::format(R"(    "{}.item": {})", name, item));
    lines_.push_back(
        fmt::format(R"(    "{0}": {{"anyOf": [{1}, {{"type": "array", "minItems": 1, "items": {1}{2}}}]}})", name,
                    reference(name + ".item"), numbers_are_sides ? R"(, "not": {"items": {"type": "number"}})" : ""));
    return reference(name);
  }

  [[nodiscard]] std::string text() const { return join(lines_, ",\n"); }

 private:
  std::map<std::string, std::string> names_;
  std::map<std::string, int> variants_;
  Schemas lines_;
};

std::string param_schema(const texbench_param& param, const std::string& values) {
  auto help = fmt::format("{}. Takes {}.", param.help, accepted_values(param));
  if (const auto condition = condition_of(param)) {
    help += fmt::format(" Applies only where {}.", condition->text());
  }
  const std::string initial = param.default_value;
  // Draft 7 ignores whatever stands beside a $ref.
  return fmt::format(R"(            {}: {{"description": {}, "default": {}, "allOf": [{}]}})", json_string(param.name),
                     json_string(help), is_json_literal(param, initial) ? initial : json_string(initial), values);
}

constexpr auto entry_template =
    R"(          {{"if": {{"properties": {{"name": {{"const": {}}}}}, "required": ["name"]}},
           "then": {{"properties": {{"params": {{"additionalProperties": false, "properties": {{
{}
          }}}}}}}}}})";

constexpr auto config_template = R"({{
  "$schema": "http://json-schema.org/draft-07/schema#",
  "$comment": "Written by `texbench list --schema`.",
  "title": "A texbench config",
  "type": "object",
  "required": ["benchmarks"],
  "additionalProperties": false,
  "properties": {{
    "$schema": {{"type": "string"}},
    "description": {{"type": "string"}},
    "defaults": {{
      "description": "Values for every entry whose benchmark has the parameter.",
      "type": "object",
      "additionalProperties": false,
      "properties": {{
{}
      }}
    }},
    "benchmarks": {{
      "description": "The benchmarks to run, each with its sweeps.",
      "type": "array",
      "minItems": 1,
      "items": {{
        "type": "object",
        "required": ["name"],
        "additionalProperties": false,
        "properties": {{
          "name": {{"anyOf": [
{}
          ]}},
          "params": {{"description": "A list or a range sweeps a parameter, and sweeps multiply.", "type": "object"}},
          "description": {{"type": "string"}}
        }},
        "allOf": [
{}
        ]
      }}
    }}
  }},
  "definitions": {{
{}
  }}
}}
)";

}  // namespace

std::string config_schema(std::span<const Benchmark> benchmarks) {
  Definitions definitions;
  std::map<std::string, std::set<std::string>> values_by_key;
  Schemas names;
  Schemas entries;
  for (const auto& benchmark : benchmarks) {
    Schemas params;
    for (const auto* param : params_of(benchmark)) {
      const auto values = definitions.values_of(*param);
      values_by_key[param->name].insert(values);
      params.push_back(param_schema(*param, values));
    }
    names.push_back(fmt::format(R"(            {{"const": {}, "description": {}}})", json_string(benchmark.name),
                                json_string(benchmark.declared->description)));
    entries.push_back(fmt::format(entry_template, json_string(benchmark.name), join(params, ",\n")));
  }
  Schemas defaults;
  for (const auto& [key, values] : values_by_key) {
    defaults.push_back(fmt::format("        {}: {}", json_string(key), any_of_schemas({values.begin(), values.end()})));
  }
  return fmt::format(config_template, join(defaults, ",\n"), join(names, ",\n"), join(entries, ",\n"),
                     definitions.text());
}

}  // namespace texbench
