#include "config/outline.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "config/parameter.hpp"
#include "support/decode.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Kind = Node::Kind;

constexpr auto config_example = R"(A config looks like {"benchmarks": [{"name": "plugin/name"}]}.)";

Vocabulary names_of(std::span<const Benchmark> benchmarks) {
  std::vector<std::string> names;
  for (const auto& benchmark : benchmarks) names.push_back(benchmark.name);
  return Vocabulary(std::move(names));
}

std::pair<std::string, Json> parse_override(std::string_view text) {
  const auto equals = text.find('=');
  const std::string key(without_outer_blanks(text.substr(0, equals)));
  auto value = equals == std::string_view::npos ? "" : without_outer_blanks(text.substr(equals + 1));
  if (value.ends_with(',')) value.remove_suffix(1);
  if (key.empty() || value.empty()) {
    throw InputError(fmt::format("--set {}: expected KEY=VALUE, as in --set format=f32,f16.", printable(text)));
  }
  if (value.starts_with('[') || value.starts_with('{'))
    return {key, parse_loose_json(std::string(value), "--set " + key)};
  return {key, value.find(',') == std::string_view::npos ? Json(value) : Json(split(value, ','))};
}

// A key that is set twice is there twice, as in a file.
Json parse_overrides(std::span<const std::string> texts) {
  Json::object_t overrides;
  overrides.reserve(texts.size());
  for (const auto& text : texts) overrides.emplace_back(parse_override(text));
  return overrides;
}

Json parse_config(const ConfigSource& source) {
  if (source.text.starts_with("\x1f\x8b"))
    throw InputError(printable(source.file) + " is compressed. Unpack it with gunzip.");
  return parse_loose_json(to_utf8(source.text, source.file), source.file);
}

}  // namespace

const Vocabulary& root_keys() {
  static const Vocabulary keys({"benchmarks", "defaults", "description", "$schema"});
  return keys;
}

const Vocabulary& entry_keys() {
  static const Vocabulary keys({"name", "params", "description"});
  return keys;
}

Node Common::decisive(const Members& own, std::size_t param) const {
  if (overrides[param]) return overrides[param];
  return own[param] ? own[param] : defaults[param];
}

Outline::Outline(const ConfigSource& source, std::span<const Benchmark> benchmarks)
    : file_(printable(source.file)),
      benchmarks_(benchmarks),
      names_(names_of(benchmarks)),
      overrides_(std::make_shared<const Json>(parse_overrides(source.overrides))),
      config_(std::make_shared<const Json>(parse_config(source))),
      root_(members_of(Node(*config_), root_keys())) {
  check_is_config();
  each_entry([](const Entry&) {});
  pass_over_optional_params();
}

// A benchmark that gains an optional parameter must not start to take what a config gave for other benchmarks.
void Outline::pass_over_optional_params() {
  const auto is_optional = [](const texbench_param* param) { return (param->flags & TEXBENCH_PARAM_OPTIONAL) != 0; };
  std::set<std::string_view> ordinary;
  for (const auto& [order, common] : commons_) {
    for (const auto* param : params_of(*common.benchmark)) {
      if (!is_optional(param)) ordinary.insert(param->name);
    }
  }
  for (auto& [order, common] : commons_) {
    for (const auto* param : params_of(*common.benchmark)) {
      const std::size_t index = common.passed_over.size();
      std::string& given_at = common.passed_over.emplace_back();
      if (!is_optional(param) || !ordinary.contains(param->name)) continue;
      if (std::exchange(common.defaults.by_key[index], {})) given_at = place("defaults.") + param->name;
      if (std::exchange(common.overrides.by_key[index], {})) given_at = std::string("--set ") + param->name;
    }
  }
}

void Outline::check_is_config() const {
  const Node entries = root_[RootKey::benchmarks];
  for (const Node child : root_.unknown) {
    if (entries && child.key() == "context" && child.is(Kind::object)) {
      if (child.json().contains("texbench")) {
        throw InputError(place("context") +
                         ": this is a result file, not a config. Its config is under context.texbench.config.");
      }
      if (entries.is_empty() || (*entries.begin()).json().contains("real_time")) {
        throw InputError(place("context") + ": this is a result file of another program, not a config. " +
                         config_example);
      }
    }
    if (!entries && nearest(child.key(), std::vector<std::string>{"benchmarks"})) {
      throw InputError(fmt::format(R"({}: unknown key {}. Did you mean "benchmarks"?)", place(std::string(child.key())),
                                   in_quotes(child.key())));
    }
  }
  if (entries.is(Kind::list) && !entries.is_empty()) return;
  throw InputError(place("benchmarks") + ": expected a list of one benchmark or more. " + config_example);
}

Entry Outline::entry_at(Node node, std::size_t index) {
  Entry entry{index, node, members_of(node, entry_keys()), nullptr, {}};
  const Node name = entry.members[EntryKey::name];
  const auto known = name.is(Kind::string) ? names_.index_of(name.text()) : std::nullopt;
  if (!known) return entry;
  if (!commons_.contains(*known)) {
    const Vocabulary keys(param_names(benchmarks_[*known]));
    commons_.emplace(*known, Common{&benchmarks_[*known], keys, members_of(root_[RootKey::defaults], keys),
                                    members_of(overrides(), keys)});
  }
  entry.common = &commons_.at(*known);
  entry.params = members_of(entry.members[EntryKey::params], entry.common->keys);
  return entry;
}

std::string Outline::place(const std::string& path) const { return file_ + ": " + printable(path); }

std::string Outline::place(const Entry& entry) const { return fmt::format("{}: benchmarks[{}]", file_, entry.index); }

std::string Outline::place(const Entry& entry, std::size_t param, Node given) const {
  const auto key = printable(given.key());
  if (given == entry.common->overrides[param]) return "--set " + key;
  return given == entry.params[param] ? place(entry) + ".params." + key : place("defaults.") + key;
}

}  // namespace texbench
