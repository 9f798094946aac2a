// From a user's .cu file and its launch file to the contenders that are worth measuring.
#pragma once

#include <functional>
#include <optional>

#include "commands/advise/contest.hpp"
#include "worker/measure.hpp"

namespace texbench::own {

struct Question {
  std::filesystem::path file, launch_file;
  std::vector<std::string> include_folders, defines, overrides;
  int architecture;
  advise::Needs needs;
  bool is_dry, emits;
  RunRequest request;  // for the runs that come before the last, without their cases
  // Is shown all files that were read, before anything runs.
  std::function<void(const std::vector<std::filesystem::path>&)> check_inputs;
};

// Without a launch file, it prints one to fill in, and gives nothing. Throws InputError, or
// std::runtime_error if the kernel as written crashes or runs past the time limit.
std::optional<advise::Contest> contest_for(const Question& question);

}  // namespace texbench::own
