// The commands. main.cpp fills in their arguments, so that it alone has to compile CLI11.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "run/runner.hpp"

namespace texbench {

enum class Exit : std::uint8_t { done, failed, bad_input, no_device };

struct RunArguments {
  std::string config;
  std::string output;
  std::string match;
  std::vector<std::string> overrides;
  std::vector<std::string> plugin_dirs;
  bool force = false;
  bool dry_run = false;
  bool report = false;
  RunOptions runner;
};

struct ListArguments {
  std::string name;
  std::vector<std::string> plugin_dirs;
  bool json = false;
};

struct SampleArguments {
  std::string file;
  std::string device = "cpu";
};

struct FitArguments {
  std::string path;
  std::string format;
  std::string extent;
  std::optional<std::string> pitch;
  std::string offset = "0";
  std::string filter = "point";
  std::string address = "clamp";
  std::string mip_filter;
  bool normalized = false;
  bool seamless = false;
  std::optional<std::string> gpu;
  int device = 0;
};

struct DrawArguments {
  std::vector<std::string> results;
  std::string output;
};

Exit run_command(const RunArguments& arguments);
Exit list_command(const ListArguments& arguments);
Exit sample_command(const SampleArguments& arguments);
Exit fit_command(const FitArguments& arguments);
Exit draw_command(const std::string& command, const DrawArguments& arguments);  // "plot" or "report"

}  // namespace texbench
