#include "config/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "config/axis.hpp"
#include "config/limit.hpp"
#include "config/outline.hpp"
#include "config/parameter.hpp"
#include "config/tables.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Kind = Node::Kind;
using Names = std::vector<std::string>;

bool contains(const Names& names, const std::string& name) { return std::ranges::find(names, name) != names.end(); }

// Whether any case of the sweep, whose earlier axes are read, takes this parameter.
bool applies_in(const Sweep& sweep, const texbench_param& param) {
  const auto condition = condition_of(param);
  if (!condition) return true;
  const auto control =
      std::ranges::find(sweep.axes, condition->key, [](const Swept& axis) { return axis.param->name; });
  return std::ranges::any_of(control->values, [&](const auto& value) { return contains(condition->values, value); });
}

// Stands in for the values of a bad --set, so that --match has names to judge.
Names written_values(Node given) {
  Names texts;
  for (const Node item : given.is(Kind::list) ? given : Node()) texts.push_back(item_text(item));
  return texts.empty() ? Names{given.text()} : texts;
}

// Carries on past a mistake, so that one attempt shows them all.
class SweepReader {
 public:
  SweepReader(Outline& outline, std::filesystem::path folder) : outline_(outline), folder_(std::move(folder)) {}

  std::vector<Sweep> read() {
    const auto& root = outline_.root();
    const auto prefix = outline_.place("");
    check_keys(root, root_keys(), prefix);
    check_kind(root[RootKey::description], Kind::string, prefix);
    check_kind(root[RootKey::schema], Kind::string, prefix);
    check_kind(root[RootKey::defaults], Kind::object, prefix);
    std::size_t entries = 0;
    outline_.each_entry([&](const Entry& entry) {
      ++entries;
      if (check_entry(entry)) sweeps_.push_back(read_entry(entry));
    });
    // With an entry unread, a key that only its benchmark has would be blamed wrongly.
    if (sweeps_.size() == entries) check_shared_keys();
    if (!mistakes_.empty()) throw InputError(join(mistakes_, "\n"));
    return std::move(sweeps_);
  }

 private:
  struct Reading {
    Names values;
    std::string mistake;
  };

  void note(const std::string& mistake) {
    constexpr std::size_t most_shown = 20;
    if (mistake.empty() || contains(mistakes_, mistake)) return;
    if (mistakes_.size() == most_shown) throw InputError(join(mistakes_, "\n") + "\nThere are more mistakes.");
    mistakes_.push_back(mistake);
  }

  void check_repeats(const Members& members, const std::string& prefix) {
    for (const Node child : members.repeats) note(prefix + printable(child.key()) + ": " + repeat_mistake(child));
  }

  void check_keys(const Members& members, const Vocabulary& keys, const std::string& prefix) {
    check_repeats(members, prefix);
    for (const Node child : members.unknown) {
      note(fmt::format("{}{}: unknown key {}.{} The keys here are {}.", prefix, printable(child.key()),
                       in_quotes(child.key()), did_you_mean(child.key(), keys.words()), join(keys.words(), ", ")));
    }
  }

  void check_kind(Node member, Kind kind, const std::string& prefix) {
    if (!member || member.is(kind)) return;
    note(fmt::format("{}{}: expected {}, not {}.", prefix, printable(member.key()), kind_name(kind),
                     kind_name(member.kind())));
  }

  // Whether it names a benchmark.
  bool check_entry(const Entry& entry) {
    const auto place = outline_.place(entry);
    if (!entry.node.is(Kind::object)) {
      note(fmt::format(R"({}: expected an object such as {{"name": "plugin/name"}}, not {}.)", place,
                       kind_name(entry.node.kind())));
      return false;
    }
    const Node name = entry.members[EntryKey::name];
    check_keys(entry.members, entry_keys(), place + ".");
    check_kind(entry.members[EntryKey::description], Kind::string, place + ".");
    check_kind(entry.members[EntryKey::params], Kind::object, place + ".");
    check_kind(name, Kind::string, place + ".");
    if (!name) note(place + R"(: "name" is missing. `texbench list` shows the benchmarks.)");
    if (entry.common != nullptr) {
      check_keys(entry.params, entry.common->keys, place + ".params.");
    } else if (name.is(Kind::string)) {
      note(fmt::format("{}.name: unknown benchmark {}.{} `texbench list` shows them all; --plugin-dir adds more.",
                       place, in_quotes(name.text()), did_you_mean(name.text(), outline_.benchmark_names().words())));
    }
    return entry.common != nullptr;
  }

  Sweep read_entry(const Entry& entry) {
    const Common& common = *entry.common;
    Sweep sweep{common.benchmark, {}, {}};
    sweep.axes.reserve(common.keys.words().size());
    for (const auto* param : params_of(*common.benchmark)) {
      const auto index = sweep.axes.size();
      const Node own = entry.params[index];
      const Node given = common.decisive(entry.params, index);
      const bool applies = applies_in(sweep, *param);
      Swept axis{param, {}, {}};
      if (applies && !own) axis.passed_over = common.passed_over[index];
      if (common.overrides[index]) {
        auto [values, mistake] = reading(entry, index, given, applies);
        axis.values = applies && !mistake.empty() ? written_values(given) : std::move(values);
        axis.set_as = outline_.place(entry, index, given);
        if (!mistake.empty()) sweep.objection = mistake;
      } else if (applies && !given) {
        axis.values = {param->default_value};
        axis.is_default = true;
      }
      // What --set replaces is checked too, so that the config stays right without it.
      if (const Node in_file = own ? own : common.defaults[index]) {
        auto [values, mistake] = reading(entry, index, in_file, applies && in_file == given);
        note(mistake);
        if (in_file == given) axis.values = std::move(values);
        if (own == given) axis.asked_at = outline_.place(entry, index, own);
        if (!own) used_defaults_.insert(in_file.key());
      }
      if (param->type == TEXBENCH_PARAM_TABLE && !common.overrides[index]) axis.folder = folder_;
      sweep.axes.push_back(std::move(axis));
    }
    return sweep;
  }

  // What entries share is read once, or a long default and many entries would multiply.
  Reading reading(const Entry& entry, std::size_t index, Node given, bool is_needed) {
    const auto read_now = [&]() -> Reading {
      const auto& benchmark = *entry.common->benchmark;
      return try_axis(benchmark, *params_of(benchmark)[index], given, outline_.place(entry, index, given), is_needed);
    };
    if (given == entry.params[index]) return read_now();
    const auto [known, is_new] =
        shared_.try_emplace({entry.common, index, given == entry.common->defaults[index], is_needed});
    if (is_new) known->second = read_now();
    return known->second;
  }

  static Reading try_axis(const Benchmark& benchmark, const texbench_param& param, Node given, const std::string& place,
                          bool is_needed) {
    try {
      if (is_needed) return {axis_values(benchmark, param, given, place), {}};
      check_axis(benchmark, param, given, place);
      return {};
    } catch (const InputError& error) {
      return {{}, error.what()};
    }
  }

  // A default that every entry overrides is still a mistake if it suits none of them.
  void check_unused_default(Node value, const std::string& place) {
    std::string mistake;
    for (const auto& [order, common] : outline_.commons()) {
      const auto index = common.keys.index_of(value.key());
      if (!index) continue;
      mistake = try_axis(*common.benchmark, *params_of(*common.benchmark)[*index], value, place, false).mistake;
      if (mistake.empty()) return;
    }
    note(mistake);
  }

  bool check_known(Node value, const std::string& place) {
    std::set<std::string> distinct;
    for (const auto& [order, common] : outline_.commons()) {
      if (common.keys.index_of(value.key())) return true;
      distinct.insert(common.keys.words().begin(), common.keys.words().end());
    }
    const Names known(distinct.begin(), distinct.end());
    note(fmt::format("{}: no benchmark of this config has a parameter {}.{} They have {}.", place,
                     in_quotes(value.key()), did_you_mean(value.key(), known),
                     known.empty() ? "none" : join(known, ", ")));
    return false;
  }

  void check_shared_keys() {
    const auto prefix = outline_.place("defaults.");
    for (const auto& [order, common] : outline_.commons()) {
      check_repeats(common.defaults, prefix);
      for (const Node repeat : common.overrides.repeats) {
        note(fmt::format("--set {0}: given twice. Sweep with commas: --set {0}=A,B.", printable(repeat.key())));
      }
    }
    for (const Node value : outline_.overrides()) check_known(value, "--set " + printable(value.key()));
    const Node defaults = outline_.root()[RootKey::defaults];
    for (const Node value : defaults.is(Kind::object) ? defaults : Node()) {
      const auto place = prefix + printable(value.key());
      if (check_known(value, place) && !used_defaults_.contains(value.key())) check_unused_default(value, place);
    }
  }

  Outline& outline_;
  std::filesystem::path folder_;
  std::map<std::tuple<const Common*, std::size_t, bool, bool>, Reading> shared_;
  std::set<std::string_view> used_defaults_;
  std::vector<Sweep> sweeps_;
  Names mistakes_;
};

}  // namespace

ConfigSource read_config(const std::string& given, std::vector<std::string> overrides) {
  if (given == "-") return {"standard input", read_standard_input(max_config_bytes), std::move(overrides)};
  const auto file = find_input(given, "config");
  return {file.string(), read_file(file, max_config_bytes), std::move(overrides)};
}

std::vector<Sweep> read_sweeps(const ConfigSource& source, std::span<const Benchmark> benchmarks) {
  Outline outline(source, benchmarks);
  check_case_limit(outline);
  return SweepReader(outline, std::filesystem::path(source.file).parent_path()).read();
}

std::vector<std::filesystem::path> files_named(std::span<const Sweep> sweeps) {
  std::set<std::filesystem::path> files;
  for (const auto& sweep : sweeps) {
    for (const auto& axis : sweep.axes) {
      if (axis.param->type != TEXBENCH_PARAM_TABLE) continue;
      for (const auto& value : axis.values) {
        if (is_word(*axis.param, value)) continue;
        for (const auto& file : files_in(*axis.param, value, axis.folder)) files.insert(axis.folder / file);
      }
    }
  }
  return {files.begin(), files.end()};
}

}  // namespace texbench
