// Everything that `compare` finds between two results. The text and the JSON are both made from it.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/compare/change.hpp"

namespace texbench::compare {

struct Options {
  double margin_percent = 2;
  bool allow_cpu = false;
  std::function<bool(const std::string& name)> matches;
  DefaultOf default_of;
  AboutOf about_at_hand;  // for a benchmark that neither result describes
};

class GeometricMean {
 public:
  void add(std::optional<double> ratio);
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::optional<double> value() const;

 private:
  double log_sum_ = 0;
  std::size_t count_ = 0;
};

// What may be averaged together: speeds, or one headline metric. No plugin stands for the speeds of all plugins.
struct Topic {
  std::string plugin;
  std::string metric;

  auto operator<=>(const Topic&) const = default;
};

// A size in bytes may lie in another cache on another GPU, so only the symbolic footprints have a level.
inline constexpr std::array<std::string_view, 5> level_names{"all", "l1", "l2", "dram", "other"};

struct Mean {
  GeometricMean ratio;
  GeometricMean per_sm_per_clock;
};

// In one group of contenders, the best texture or surface against the best plain load, on each GPU.
struct Duels {
  std::array<Duel, 2> on;
  bool winner_differs = false;
};

// A whole job's fastest contender on each GPU.
struct JobSpeed {
  std::array<const Row*, 2> fastest;
  double ratio;  // above 1, B is faster
  std::optional<double> ratio_per_sm_per_clock;
};

struct DuelTally {
  std::size_t groups = 0;
  std::size_t winner_differs = 0;
  std::array<GeometricMean, 2> texture_over_plain;
  std::array<std::array<std::size_t, 4>, 2> winners{};  // by GPU, then by Winner
};

struct Difference {
  std::string key;
  std::string a;
  std::string b;
};

// Points into the two results.
struct Comparison {
  const Result* a = nullptr;
  const Result* b = nullptr;
  double margin_percent = 0;
  std::vector<Difference> differences;  // of the devices, then of the builds
  std::vector<std::string> notes;

  std::vector<Change> cases;
  std::vector<const Row*> only_in_a;
  std::vector<const Row*> only_in_b;
  std::array<std::size_t, trend_names.size()> counts{};
  std::size_t regressions = 0;

  std::map<Topic, std::array<Mean, level_names.size()>> means;
  std::vector<std::size_t> largest_gains;  // into `cases`, the largest first
  std::vector<std::size_t> largest_losses;
  std::vector<JobSpeed> jobs;
  std::vector<Duels> duels;
  std::map<Topic, DuelTally> duel_tallies;

  [[nodiscard]] bool has_common_case() const;
  // Only then is a slower case called a regression.
  [[nodiscard]] bool is_of_one_model() const { return same_model(a->device, b->device); }
};

// Throws InputError if either is no measurement, or if only one is a GPU's and that wasn't allowed.
Comparison compare_results(const Result& a, const Result& b, const Options& options);

}  // namespace texbench::compare
