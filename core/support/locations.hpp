// Where the files that come with the program are. All follows from the program's own place, never the current folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace texbench {

std::vector<std::filesystem::path> shipped_plugin_folders();

// The folder that holds the Python package `texbench`.
std::filesystem::path python_folder();

// `given` if there is such a file, or else the shipped one of that name. `kind` is "config" or "result".
// Throws InputError if there is neither.
std::filesystem::path find_input(const std::string& given, const std::string& kind);

// The entries of a folder in order of name; none if it cannot be read.
std::vector<std::filesystem::path> sorted_entries(const std::filesystem::path& folder);

}  // namespace texbench
