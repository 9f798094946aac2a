#include "catalog/search.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/error.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;

bool is_searchable(const fs::path& folder) {
  std::error_code error;
  return fs::is_directory(folder, error) && access(folder.c_str(), R_OK | X_OK) == 0;
}

// The variable outlives the folder that it was set in, so a relative entry would load whatever lies in a later one.
std::vector<fs::path> folders_of_variable() {
  const char* value = std::getenv("TEXBENCH_PLUGIN_PATH");
  std::vector<fs::path> folders;
  for (const auto& entry : split(value != nullptr ? value : "", ':')) {
    if (entry.empty()) continue;
    if (entry.starts_with('/') && is_searchable(entry)) {
      folders.emplace_back(entry);
    } else {
      fmt::print(stderr, "texbench: warning: ignoring {} in TEXBENCH_PLUGIN_PATH: {}.\n", printable(entry),
                 entry.starts_with('/') ? "no such folder, or it cannot be read" : "give the whole path, from /");
    }
  }
  return folders;
}

void check_plugin_dir(const std::string& folder) {
  if (!is_searchable(folder)) {
    throw InputError(fmt::format(
        "--plugin-dir {}: no such folder, or it cannot be read. Name the folder that holds the plugin's .so file.",
        printable(folder)));
  }
  if (libraries_in(folder).empty()) {
    fmt::print(stderr,
               "texbench: warning: --plugin-dir {} has no .so file. Build the plugin, and name its build folder.\n",
               printable(folder));
  }
}

}  // namespace

std::vector<fs::path> plugin_files(std::span<const std::string> plugin_dirs) {
  auto folders = folders_of_variable();
  for (const auto& folder : plugin_dirs) {
    check_plugin_dir(folder);
    folders.emplace_back(folder);
  }
  std::vector<fs::path> files;
  const auto add = [&](const fs::path& given) {
    // An absolute path keeps the loader from searching, and a folder named twice from being a clash.
    const auto file = fs::weakly_canonical(fs::absolute(given));
    if (std::ranges::find(files, file) == files.end()) files.push_back(file);
  };
  for (const auto& file : shipped_plugins()) {
    if (fs::exists(file)) add(file);
  }
  for (const auto& folder : folders) {
    for (const auto& file : libraries_in(folder)) add(file);
  }
  return files;
}

}  // namespace texbench
