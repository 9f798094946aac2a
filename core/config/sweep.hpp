// From a config and --set to sweeps: for each entry, the checked values of every parameter.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "config/case.hpp"

namespace texbench {

struct Swept {
  const texbench_param* param = nullptr;
  std::vector<std::string> values;  // canonical and distinct; empty if no case takes the parameter
  std::string asked_at;             // the place, if the entry's own `params` gave the values
  std::filesystem::path folder{};   // where a relative file name starts: at the config, or here for --set
  std::string set_as{};             // the place, if --set gave the values
  std::string passed_over{};        // the place of a default or --set that is left to other benchmarks
  bool is_default = false;          // nothing gave them
};

struct Sweep {
  const Benchmark* benchmark = nullptr;
  std::vector<Swept> axes;  // in the order of declaration
  // Why a --set doesn't suit this benchmark. It is an error only if --match leaves one of these cases in.
  std::string objection;
};

inline constexpr std::size_t max_config_bytes = std::size_t{16} << 20U;

struct ConfigSource {
  std::string file;                    // for messages
  std::string text;                    // the bytes of the file
  std::vector<std::string> overrides;  // "KEY=VALUE", "KEY=A,B", or JSON after the "="
};

// `given` is a file, the name of a shipped config, or "-" for standard input, whose file names start here.
ConfigSource read_config(const std::string& given, std::vector<std::string> overrides);

// Throws one InputError with a line for each mistake.
std::vector<Sweep> read_sweeps(const ConfigSource& source, std::span<const Benchmark> benchmarks);

// The files of coordinates that the sweeps name, whether or not --match keeps their cases.
std::vector<std::filesystem::path> files_named(std::span<const Sweep> sweeps);

// The config as strict JSON on one line, with no path of this machine. Keys, names and values are canonical, so
// that every way to save one config gives the same text. Call it after `read_sweeps`.
std::string clean_config(const ConfigSource& source, std::span<const Benchmark> benchmarks);

// The same for --set: "KEY=VALUE" in the order of the keys.
std::vector<std::string> clean_overrides(const ConfigSource& source, std::span<const Benchmark> benchmarks);

}  // namespace texbench
