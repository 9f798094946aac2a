// The plugins that are loaded, and their benchmarks.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "config/case.hpp"

namespace texbench {

struct Plugin {
  const texbench_plugin* declared = nullptr;  // lives as long as the process
  std::filesystem::path file;
  std::string hash;  // of the file, to tell builds apart
};

struct Catalog {
  std::vector<Plugin> plugins;        // by name
  std::vector<Benchmark> benchmarks;  // by plugin, then as declared; cases point into this
};

// The shipped plugins, and every *.so in the folders of TEXBENCH_PLUGIN_PATH and of --plugin-dir. Throws InputError for
// a missing --plugin-dir, a bad file or a name used twice.
Catalog load_shipped_and(std::span<const std::string> plugin_dirs);

}  // namespace texbench
