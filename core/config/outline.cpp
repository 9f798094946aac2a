#include "config/outline.hpp"

#include <fmt/format.h>

#include "config/parameter.hpp"
#include "support/decode.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Kind = Node::Kind;

Vocabulary names_of(std::span<const Benchmark> benchmarks) {
  std::vector<std::string> names;
  for (const auto& benchmark : benchmarks) names.push_back(benchmark.name);
  return Vocabulary(std::move(names));
}

void add_override(Document& overrides, std::string_view text) {
  const auto equals = text.find('=');
  const auto key = without_outer_blanks(text.substr(0, equals));
  auto value = equals == std::string_view::npos ? "" : without_outer_blanks(text.substr(equals + 1));
  if (value.ends_with(',')) value.remove_suffix(1);
  if (key.empty() || value.empty()) {
    throw InputError(fmt::format("--set {}: expected KEY=VALUE, as in --set format=f32,f16.", printable(text)));
  }
  overrides.set_key(key);
  if (value.starts_with('[') || value.starts_with('{')) {
    overrides.add_json(std::string(value), "--set " + printable(key));
  } else if (value.find(',') == std::string_view::npos) {
    overrides.add(Kind::string, value);
  } else {
    overrides.open(Kind::list);
    for (const auto& item : split(value, ',')) overrides.add(Kind::string, item);
    overrides.close();
  }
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
    : file_(source.file), benchmarks_(benchmarks), names_(names_of(benchmarks)) {
  overrides_.open(Kind::object);
  for (const auto& text : source.overrides) add_override(overrides_, text);
  overrides_.close();
  config_.add_json(to_utf8(source.text, file_), file_);
  root_ = members_of(config_.root(), root_keys());
  check_is_config();
}

void Outline::check_is_config() const {
  const Node entries = root_[RootKey::benchmarks];
  for (const Node child : root_.unknown) {
    if (entries && child.key() == "context") {
      throw InputError(place("context") +
                       ": this is a result file, not a config. Its config is under context.texbench.config.");
    }
    if (!entries && nearest(child.key(), std::vector<std::string>{"benchmarks"})) {
      throw InputError(fmt::format(R"({}: unknown key {}. Did you mean "benchmarks"?)", place(std::string(child.key())),
                                   in_quotes(child.key())));
    }
  }
  if (entries.is(Kind::list) && !entries.is_empty()) return;
  throw InputError(place("benchmarks") + ": expected a list of one benchmark or more. " +
                   R"(A config looks like {"benchmarks": [{"name": "plugin/name"}]}.)");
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
