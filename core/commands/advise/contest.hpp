// From the name of a workload to the cases of all its contenders.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "commands/advise/advice.hpp"
#include "config/sweep.hpp"

namespace texbench::advise {

struct Contest {
  ConfigSource source;  // with which `texbench run` would measure the same
  std::vector<Case> cases;
  Job job{};
  std::vector<Case> reads_only{};     // the same without their writes, where a benchmark can leave those out
  std::vector<std::string> doubts{};  // about the user's files

  // Only for a user's own kernel, which no catalog has.
  std::span<const Plugin> plugins{};
  std::function<std::string(const Row&)> own_code{};
  std::function<std::map<std::string, std::string>(const Row&)> own_files{};
};

// `subject` is a benchmark, a whole job without its plugin's name, or files of coordinates. Throws InputError.
Contest contest_for(std::span<const std::string> subject, std::vector<std::string> overrides,
                    std::span<const Benchmark> benchmarks);

}  // namespace texbench::advise
