// Everything that a run found out, from which the result file and the table are made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <string>
#include <variant>
#include <vector>

#include "device/info.hpp"
#include "results/outcome.hpp"

namespace texbench {

struct PluginBuild {
  std::string name;
  std::string version;
  std::string sdk_version;
  std::string hash;
};

struct RunRecord {
  DeviceInfo device;
  std::string toolkit;
  std::vector<PluginBuild> plugins;  // those that the cases use
  std::string config;                // valid JSON
  std::vector<std::string> overrides;
  std::string match;
  std::uint32_t seed = 0;
  bool once = false;
  bool complete = false;
  std::time_t started = 0;
  double wall_seconds = 0;
  std::vector<std::vector<Outcome>> groups;  // of contenders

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
};

}  // namespace texbench
