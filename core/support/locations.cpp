#include "support/locations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;

fs::path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

// A build folder has a note of its checkout, so that no path is compiled into the program.
std::optional<fs::path> checkout() {
  const auto note = program_folder() / "core/support/checkout.txt";
  if (!fs::exists(note)) return std::nullopt;
  auto folder = read_file(note, std::size_t{1} << 20U);
  if (folder.ends_with('\n')) folder.pop_back();
  return folder;
}

fs::path data_folder() { return checkout().value_or(program_folder().parent_path() / "share/texbench"); }

}  // namespace

std::vector<fs::path> sorted_entries(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), fs::directory_iterator{});
  std::ranges::sort(entries);
  return entries;
}

std::vector<fs::path> shipped_plugin_folders() {
  auto folders = checkout() ? sorted_entries(program_folder() / "plugins")
                            : std::vector{program_folder().parent_path() / "lib/texbench/plugins"};
  std::erase_if(folders, [](const fs::path& folder) { return !fs::is_directory(folder); });
  return folders;
}

fs::path python_folder() { return data_folder() / (checkout() ? "scripts/python" : "python"); }

fs::path find_input(const std::string& given, const std::string& kind) {
  std::error_code error;
  const auto status = fs::status(given, error);
  // A file that cannot be examined is left to its reader, which says why.
  if (status.type() != fs::file_type::not_found && !fs::is_directory(status)) return given;

  std::vector<std::string> names;
  for (const auto& file : sorted_entries(data_folder() / (kind + "s"))) {
    if (file.extension() != ".json" || file.stem().extension() == ".schema") continue;
    if (file.stem() == given || file.filename() == given) return file;
    names.push_back(file.stem().string());
  }
  throw InputError(fmt::format("{}: {}.{}{}", printable(given),
                               fs::is_directory(status) ? "is a folder, not a " + kind : "no such " + kind + " file",
                               did_you_mean(fs::path(given).stem().string(), names),
                               names.empty() ? "" : fmt::format(" Shipped {}s: {}.", kind, join(names, ", "))));
}

}  // namespace texbench
