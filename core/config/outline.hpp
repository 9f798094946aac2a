// A config and its --set, parsed but not yet checked: which node speaks of which benchmark and parameter.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "config/members.hpp"
#include "config/sweep.hpp"

namespace texbench {

// Indices into `Members`.
struct RootKey {
  enum : std::uint8_t { benchmarks, defaults, description, schema };
};
struct EntryKey {
  enum : std::uint8_t { name, params, description };
};
const Vocabulary& root_keys();
const Vocabulary& entry_keys();

// What all entries of one benchmark have in common. Members are in the order of its parameters.
struct Common {
  const Benchmark* benchmark = nullptr;
  Vocabulary keys;
  Members defaults;
  Members overrides;
  // For each parameter, the place of a default or --set that another benchmark takes instead; usually empty.
  std::vector<std::string> passed_over{};

  // What decides a parameter's values: --set, or else the entry's `own`, or else `defaults`. Absent if none does.
  [[nodiscard]] Node decisive(const Members& own, std::size_t param) const;
};

struct Entry {
  std::size_t index = 0;
  Node node;
  Members members;
  const Common* common = nullptr;  // null unless it names a known benchmark
  Members params;
};

class Outline {
 public:
  // Throws InputError for bad syntax, a malformed --set, and a file that is no config.
  Outline(const ConfigSource& source, std::span<const Benchmark> benchmarks);
  Outline(const Outline&) = delete;  // entries point into it
  Outline& operator=(const Outline&) = delete;

  [[nodiscard]] const Members& root() const { return root_; }
  [[nodiscard]] Node overrides() const { return Node(*overrides_); }  // an object
  [[nodiscard]] const Vocabulary& benchmark_names() const { return names_; }
  // By the benchmark's index.
  [[nodiscard]] const std::map<std::size_t, Common>& commons() const { return commons_; }

  template <class Visit>
  void each_entry(Visit visit) {
    std::size_t index = 0;
    for (const Node node : root_[RootKey::benchmarks]) visit(entry_at(node, index++));
  }

  // For messages: "FILE: PATH", "FILE: benchmarks[1]", and the place of a node that gives a parameter.
  [[nodiscard]] std::string place(const std::string& path) const;
  [[nodiscard]] std::string place(const Entry& entry) const;
  [[nodiscard]] std::string place(const Entry& entry, std::size_t param, Node given) const;

 private:
  void check_is_config() const;
  void pass_over_optional_params();
  Entry entry_at(Node node, std::size_t index);

  std::string file_;
  std::span<const Benchmark> benchmarks_;
  Vocabulary names_;
  std::shared_ptr<const Json> overrides_;
  std::shared_ptr<const Json> config_;
  Members root_;
  std::map<std::size_t, Common> commons_;
};

}  // namespace texbench
