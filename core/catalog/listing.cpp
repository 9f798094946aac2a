#include "catalog/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "catalog/about.hpp"
#include "config/parameter.hpp"
#include "config/value.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

std::string param_text(const texbench_param& param) {
  const auto indent = std::string(6, ' ');
  auto takes = "Takes " + accepted_values(param) + ".";
  if (const Caption caption = caption_of(param); !caption.unit.empty())
    takes += " Unit: " + printable(caption.unit) + ".";
  if (const auto condition = condition_of(param)) {
    takes += fmt::format(" Applies where {}.", condition->text());
  }
  if (is_contender(param)) takes += " Its values are contenders.";
  return fmt::format("  {} = {}\n", param.name, param.default_value) +
         (*param.help == '\0' ? "" : wrapped(indent, param.help)) + wrapped(indent, takes);
}

std::string traits_text(const About& about) {
  std::vector<std::string> sentences;
  if (!about.title.empty()) sentences.push_back("Title: " + printable(about.title) + ".");
  if (about.whole_job) sentences.emplace_back("It times a whole job.");
  if (about.peak_rate) sentences.emplace_back("It times the best that a path can do.");
  if (about.times_setup) sentences.emplace_back("It times set-up, not reads.");
  if (about.times_host) sentences.emplace_back("Its times are the host's.");
  if (about.takes_files) sentences.emplace_back("`texbench advise FILE` runs it.");
  return sentences.empty() ? "" : wrapped("  ", join(sentences, " "));
}

Json param_json(const texbench_param& param) {
  Json json;
  json["name"] = param.name;
  json["type"] = type_name(param);
  json["help"] = param.help;
  const Caption caption = caption_of(param);
  if (!caption.title.empty()) json["title"] = caption.title;
  if (!caption.unit.empty()) json["unit"] = caption.unit;
  json["default"] =
      is_json_literal(param, param.default_value) ? parse_own_json(param.default_value) : Json(param.default_value);
  json["words"] = words_of(param);
  json["contender"] = is_contender(param);
  if (const char* plain_values = late_field(param, &texbench_param::plain_values))
    json["plain_values"] = split(plain_values, ',');
  if (param.type != TEXBENCH_PARAM_CHOICE && param.type != TEXBENCH_PARAM_BOOLEAN) {
    if (std::isfinite(param.minimum)) json["minimum"] = parse_own_json(real_text(param.minimum));
    if (std::isfinite(param.maximum)) json["maximum"] = parse_own_json(real_text(param.maximum));
  }
  if (param.type == TEXBENCH_PARAM_EXTENT) {
    json["min_dimensions"] = param.min_dimensions;
    json["max_dimensions"] = param.max_dimensions;
  }
  if (const auto condition = condition_of(param)) json["only_if"][condition->key] = condition->values;
  return json;
}

Json benchmark_json(const Benchmark& benchmark) {
  Json json;
  json["name"] = benchmark.name;
  json["plugin"] = benchmark.plugin;
  json.update(about(benchmark));
  json["revision"] = benchmark.declared->revision;
  json["params"] = Json::array();
  for (const auto* param : params_of(benchmark)) json["params"].push_back(param_json(*param));
  return json;
}

}  // namespace

std::vector<Benchmark> select_benchmarks(const Catalog& catalog, const std::string& name) {
  std::vector<Benchmark> selected;
  std::vector<std::string> known;
  for (const auto& benchmark : catalog.benchmarks) {
    if (name.empty() || name == benchmark.plugin || name == benchmark.name) selected.push_back(benchmark);
    known.insert(known.end(), {benchmark.plugin, benchmark.name});
  }
  if (selected.empty() && !name.empty()) {
    throw InputError(fmt::format("no plugin or benchmark is named {}.{} `texbench list` shows them all.",
                                 in_quotes(name), did_you_mean(name, known)));
  }
  return selected;
}

std::string overview_text(const Catalog& catalog) {
  std::size_t width = 0;
  for (const auto& benchmark : catalog.benchmarks) width = std::max(width, benchmark.name.size());
  std::string text;
  for (const auto& plugin : catalog.plugins) {
    const auto& declared = *plugin.declared;
    if (!text.empty()) text += '\n';
    text += wrapped(fmt::format("{} {}: ", declared.name, printable(declared.version)), declared.description);
    for (const auto& benchmark : select_benchmarks(catalog, declared.name)) {
      text += wrapped(fmt::format("  {:<{}}  ", benchmark.name, width), benchmark.declared->description);
    }
  }
  return text;
}

std::string details_text(const std::vector<Benchmark>& benchmarks) {
  std::string text;
  for (const auto& benchmark : benchmarks) {
    if (!text.empty()) text += '\n';
    text += wrapped(benchmark.name + ": ", benchmark.declared->description);
    text += traits_text(about(benchmark));
    for (const auto* param : params_of(benchmark)) text += param_text(*param);
  }
  return text;
}

std::string listing_json(const Catalog& catalog, const std::vector<Benchmark>& benchmarks) {
  Json json;
  json["plugins"] = Json::array();
  for (const auto& plugin : catalog.plugins) {
    if (std::ranges::find(benchmarks, plugin.declared->name, &Benchmark::plugin) == benchmarks.end()) continue;
    Json& entry = json["plugins"].emplace_back();
    entry["name"] = plugin.declared->name;
    entry["description"] = plugin.declared->description;
    entry["version"] = plugin.declared->version;
    entry["sdk_version"] = plugin.declared->sdk_version;
    entry["hash"] = plugin.hash;
  }
  json["benchmarks"] = Json::array();
  for (const auto& benchmark : benchmarks) json["benchmarks"].push_back(benchmark_json(benchmark));
  return json_text(json, 2) + '\n';
}

}  // namespace texbench
