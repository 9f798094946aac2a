// Which files are loaded as plugins. Only the command line and the environment have a say, never a file's content.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace texbench {

// Absolute paths, each once. Throws InputError if one of `plugin_dirs` cannot be read.
std::vector<std::filesystem::path> plugin_files(std::span<const std::string> plugin_dirs);

}  // namespace texbench
