// Everything that a run found out, from which the result file and the table are made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "device/info.hpp"
#include "results/conditions.hpp"
#include "results/outcome.hpp"

namespace texbench {

struct PluginBuild {
  std::string name;
  std::string version;
  std::string sdk_version;
  std::string hash;
};

struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
};

struct RunRecord {
  DeviceInfo device;
  std::string toolkit;
  std::vector<PluginBuild> plugins;  // those that the cases of any shard use
  std::string config;                // as `clean_config` gives it
  std::vector<std::string> overrides;
  std::string match;
  std::uint32_t seed = 0;
  bool once = false;
  bool force_bounded = false;
  std::optional<Shard> shard;
  std::size_t planned_cases = 0;  // of this shard
  bool complete = false;
  std::time_t started = 0;
  double wall_seconds = 0;
  Conditions conditions;
  std::vector<std::string> notes;            // warnings about the whole run, besides those of its conditions
  std::vector<std::vector<Outcome>> groups;  // of contenders; none is empty
  std::vector<std::size_t> positions;        // in a shard: the place of each group in the whole run

  [[nodiscard]] std::vector<std::string> warnings() const {
    auto all = warnings_about(conditions);
    all.insert(all.end(), notes.begin(), notes.end());
    return all;
  }

  // Neither the CPU nor a single launch under a profiler says which path is faster.
  [[nodiscard]] bool is_judged() const { return device.is_gpu && !once; }

  // Of Measurement, Skipped or Failed.
  template <class Kind>
  [[nodiscard]] std::size_t count() const {
    std::size_t found = 0;
    for (const auto& group : groups) {
      for (const auto& outcome : group) found += std::holds_alternative<Kind>(outcome.result) ? 1 : 0;
    }
    return found;
  }

  [[nodiscard]] std::size_t tried() const { return count<Measurement>() + count<Skipped>() + count<Failed>(); }
};

}  // namespace texbench
