// What became of one case.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "config/case.hpp"

namespace texbench {

using Metric = std::variant<double, std::vector<double>>;

// A field reaches the result, and comes back from a worker or a stopped run, only through rows.cpp.
struct Measurement {
  std::vector<double> times_ns;        // per pass, one for each repetition
  std::uint64_t passes = 1;            // in each repetition
  std::string verification;            // "exact", "bounded", or "plugin" where the plugin checks its own output
  double sm_clock_hz = 0;              // the median of those measured beside the repetitions; 0 on the CPU
  std::uint64_t lookups_per_pass = 0;  // 0 where lookups don't apply
  std::uint64_t bytes_per_lookup = 0;
  std::optional<double> ceiling_lookups_per_second;
  std::string headline;  // the metric that answers the case's question, lower being better; empty if the rate does
  std::string code;      // "native" or "jit": what the GPU ran; empty on the CPU
  std::map<std::string, std::string> resolved;
  std::map<std::string, Metric> metrics;
  std::vector<std::string> warnings;
};

struct Skipped {
  std::string reason;
};
struct Failed {
  std::string reason;
};

using CaseResult = std::variant<Measurement, Skipped, Failed>;

struct Outcome {
  Case subject;
  CaseResult result;
};

}  // namespace texbench
