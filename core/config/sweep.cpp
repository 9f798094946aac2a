#include "config/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "config/axis.hpp"
#include "config/document.hpp"
#include "config/expand.hpp"
#include "config/parameter.hpp"
#include "config/range.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Kind = Node::Kind;
using Names = std::vector<std::string>;

bool contains(const Names& names, const std::string& name) { return std::ranges::find(names, name) != names.end(); }

Values read_overrides(const Names& overrides) {
  Values by_key;
  for (const auto& text : overrides) {
    const auto equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
      throw InputError(fmt::format("--set {}: expected KEY=VALUE, as in --set format=f32,f16.", printable(text)));
    }
    const auto key = text.substr(0, equals);
    if (!by_key.emplace(key, text.substr(equals + 1)).second) {
      throw InputError(fmt::format("--set {0}: given twice. Sweep with commas: --set {0}=A,B.", printable(key)));
    }
  }
  return by_key;
}

// Carries on past a mistake, so that one attempt shows them all.
class SweepReader {
 public:
  SweepReader(const ConfigSource& source, std::span<const Benchmark> benchmarks)
      : file_(source.file), benchmarks_(benchmarks), overrides_(read_overrides(source.overrides)) {}

  std::vector<Sweep> read(const Node& root) {
    const auto& entries = entries_of(root);
    check_keys(root, "", {"benchmarks", "defaults", "description", "$schema"});
    member(root, "", "description", Kind::string);
    member(root, "", "$schema", Kind::string);
    defaults_ = member(root, "", "defaults", Kind::object);
    for (std::size_t i = 0; i < entries.size(); ++i) read_entry(entries[i], fmt::format("benchmarks[{}]", i));
    // With an entry unread, a key that only its benchmark has would be blamed wrongly.
    if (sweeps_.size() == entries.size()) check_shared_keys();
    if (!mistakes_.empty()) throw InputError(join(mistakes_, "\n"));
    return std::move(sweeps_);
  }

 private:
  [[nodiscard]] std::string at(const std::string& path) const { return file_ + ": " + printable(path); }

  void note(const std::string& mistake) {
    constexpr std::size_t most_shown = 20;
    if (contains(mistakes_, mistake)) return;
    if (mistakes_.size() == most_shown) throw InputError(join(mistakes_, "\n") + "\nThere are more mistakes.");
    mistakes_.push_back(mistake);
  }

  [[nodiscard]] const std::vector<Node>& entries_of(const Node& root) const {
    if (root.find("context") != nullptr && root.find("benchmarks") != nullptr) {
      throw InputError(file_ + ": this is a result file, not a config. Its config is under context.texbench.config.");
    }
    const Node* entries = root.find("benchmarks");
    if (entries != nullptr && entries->kind == Kind::list && !entries->children.empty()) return entries->children;
    const auto* const example = R"(A config looks like {"benchmarks": [{"name": "plugin/name"}]}.)";
    for (const auto& child : root.children) {
      if (entries != nullptr || !nearest(child.key, Names{"benchmarks"})) continue;
      throw InputError(
          fmt::format(R"({}: unknown key {}. Did you mean "benchmarks"?)", at(child.key), in_quotes(child.key)));
    }
    throw InputError(fmt::format("{}: expected a list of one benchmark or more. {}", at("benchmarks"), example));
  }

  void check_keys(const Node& object, const std::string& prefix, const Names& keys) {
    for (const auto& child : object.children) {
      if (contains(keys, child.key)) continue;
      note(fmt::format("{}: unknown key {}.{} The keys here are {}.", at(prefix + child.key), in_quotes(child.key),
                       did_you_mean(child.key, keys), join(keys, ", ")));
    }
  }

  // Null if it is absent, or of another kind, which is a mistake.
  const Node* member(const Node& object, const std::string& prefix, const std::string& key, Kind kind) {
    const Node* child = object.find(key);
    if (child == nullptr || child->kind == kind) return child;
    note(fmt::format("{}: expected {}, not {}.", at(prefix + key), Node{kind, {}, {}, {}}.kind_name(),
                     child->kind_name()));
    return nullptr;
  }

  const Benchmark* benchmark_of(const Node& entry, const std::string& path) {
    if (entry.find("name") == nullptr) note(at(path) + R"(: "name" is missing. `texbench list` shows the benchmarks.)");
    const Node* name = member(entry, path + ".", "name", Kind::string);
    if (name == nullptr) return nullptr;
    Names known;
    for (const auto& benchmark : benchmarks_) {
      if (benchmark.name == name->text) return &benchmark;
      known.push_back(benchmark.name);
    }
    note(fmt::format("{}: unknown benchmark {}.{} `texbench list` shows them all; --plugin-dir adds more.",
                     at(path + ".name"), in_quotes(name->text), did_you_mean(name->text, known)));
    return nullptr;
  }

  void read_entry(const Node& entry, const std::string& path) {
    if (entry.kind != Kind::object) {
      note(fmt::format(R"({}: expected an object such as {{"name": "plugin/name"}}, not {}.)", at(path),
                       entry.kind_name()));
      return;
    }
    check_keys(entry, path + ".", {"name", "params", "description"});
    member(entry, path + ".", "description", Kind::string);
    const Node* params = member(entry, path + ".", "params", Kind::object);
    const Benchmark* benchmark = benchmark_of(entry, path);
    if (benchmark == nullptr) return;
    if (params != nullptr) check_keys(*params, path + ".params.", param_names(*benchmark));

    Sweep sweep{benchmark, {}, {}};
    for (const auto* param : params_of(*benchmark)) {
      sweep.axes.push_back(read_axis(*benchmark, *param, params, path));
      apply_override(sweep, sweep.axes.back());
    }
    cases_ += count_cases(sweep);
    if (cases_ > max_cases) {
      throw InputError(at(path) + ": this takes the config over the limit of a million cases. Sweep fewer values.");
    }
    sweeps_.push_back(std::move(sweep));
  }

  Swept read_axis(const Benchmark& benchmark, const texbench_param& param, const Node* params,
                  const std::string& path) {
    Swept axis{&param, {param.default_value}, {}, std::filesystem::path(file_).parent_path()};
    const Node* own = params != nullptr ? params->find(param.name) : nullptr;
    const Node* shared = defaults_ != nullptr ? defaults_->find(param.name) : nullptr;
    try {
      if (own != nullptr) {
        axis.asked_at = at(path + ".params." + param.name);
        axis.values = axis_values(benchmark, param, *own, axis.asked_at);
      } else if (shared != nullptr) {
        used_defaults_.insert(param.name);
        axis.values = axis_values(benchmark, param, *shared, at("defaults." + shared->key));
      }
    } catch (const InputError& error) {
      note(error.what());
    }
    return axis;
  }

  void apply_override(Sweep& sweep, Swept& axis) const {
    const auto given = overrides_.find(axis.param->name);
    if (given == overrides_.end()) return;
    axis.asked_at.clear();
    axis.folder.clear();
    try {
      axis.values = override_values(*sweep.benchmark, *axis.param, given->second);
    } catch (const InputError& error) {
      axis.values = split(given->second, ',');
      sweep.objection = error.what();
    }
  }

  // A default that every entry overrides is still a mistake if it suits none of them.
  void check_unused_default(const Node& value) {
    std::string objection;
    for (const auto& sweep : sweeps_) {
      const auto* param = find_param(*sweep.benchmark, value.key);
      if (param == nullptr) continue;
      try {
        axis_values(*sweep.benchmark, *param, value, at("defaults." + value.key));
        return;
      } catch (const InputError& error) {
        objection = error.what();
      }
    }
    note(objection);
  }

  void check_shared_keys() {
    std::set<std::string> distinct;
    for (const auto& sweep : sweeps_) {
      for (const auto& axis : sweep.axes) distinct.insert(axis.param->name);
    }
    const Names known(distinct.begin(), distinct.end());
    const auto check_known = [&](const std::string& place, const std::string& key) {
      if (distinct.contains(key)) return true;
      note(fmt::format("{}: no benchmark of this config has a parameter {}.{} They have {}.", place, in_quotes(key),
                       did_you_mean(key, known), known.empty() ? "none" : join(known, ", ")));
      return false;
    };
    for (const auto& [key, text] : overrides_) check_known("--set " + printable(key), key);
    if (defaults_ == nullptr) return;
    for (const auto& value : defaults_->children) {
      if (check_known(at("defaults." + value.key), value.key) && !used_defaults_.contains(value.key)) {
        check_unused_default(value);
      }
    }
  }

  std::string file_;
  std::span<const Benchmark> benchmarks_;
  Values overrides_;
  const Node* defaults_ = nullptr;
  std::set<std::string> used_defaults_;
  std::vector<Sweep> sweeps_;
  std::size_t cases_ = 0;
  Names mistakes_;
};

}  // namespace

std::vector<Sweep> read_sweeps(const ConfigSource& source, std::span<const Benchmark> benchmarks) {
  return SweepReader(source, benchmarks).read(parse_document(source.text, source.file));
}

}  // namespace texbench
