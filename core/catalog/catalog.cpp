#include "catalog/catalog.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "catalog/validate.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;

// It only has to tell builds apart, which doesn't justify a cryptographic library.
std::string fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("fnv1a64:{:016x}", hash);
}

[[noreturn]] void refuse(const fs::path& file, std::string_view cause) {
  throw InputError(fmt::format("{} is not a texbench plugin: {}. Rebuild it, or move it out of that folder.",
                               printable(file.string()), printable(cause)));
}

// The loader maps a half-copied library without complaint, and then dies on touching it.
void check_complete(const fs::path& file, std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG)) refuse(file, "it is no shared library");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.e_ident[EI_CLASS] == ELFCLASS64 && header.e_shoff > bytes.size()) refuse(file, "the file is cut short");
}

Plugin load_plugin(const fs::path& file) {
  const auto bytes = read_file(file, std::size_t{2} << 30U);
  check_complete(file, bytes);
  // Never closed: a plugin's own copy of the CUDA runtime has handlers that run at exit.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw InputError(fmt::format("cannot load the plugin {}: {}. Rebuild it on this machine.", printable(file.string()),
                                 printable(dlerror())));
  }
  const auto entry = reinterpret_cast<texbench_entry>(dlsym(library, TEXBENCH_ENTRY_NAME));
  if (entry == nullptr) refuse(file, "it does not export " TEXBENCH_ENTRY_NAME);
  const texbench_plugin* declared = entry();
  validate_plugin(declared, printable(file.string()));
  return {declared, file, fnv1a(bytes)};
}

std::vector<fs::path> plugin_files(std::span<const fs::path> folders) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const auto& folder : folders) {
    std::error_code error;
    if (!fs::is_directory(folder, error) || access(folder.c_str(), R_OK | X_OK) != 0) {
      throw InputError(
          fmt::format("--plugin-dir {}: no such folder, or it cannot be read. Name the folder that holds "
                      "the plugin's .so file.",
                      printable(folder.string())));
    }
    for (const auto& entry : sorted_entries(folder)) {
      if (entry.extension() != ".so" || fs::is_directory(entry, error)) continue;
      // An absolute path keeps the loader from searching, and a folder named twice from being a clash.
      auto file = fs::weakly_canonical(fs::absolute(entry));
      if (seen.insert(file).second) files.push_back(std::move(file));
    }
  }
  return files;
}

}  // namespace

Catalog load_catalog(std::span<const fs::path> folders) {
  Catalog catalog;
  for (const auto& file : plugin_files(folders)) catalog.plugins.push_back(load_plugin(file));

  const auto name_of = [](const Plugin& plugin) { return std::string_view(plugin.declared->name); };
  std::ranges::sort(catalog.plugins, {}, name_of);
  if (const auto twin = std::ranges::adjacent_find(catalog.plugins, {}, name_of); twin != catalog.plugins.end()) {
    throw InputError(fmt::format("duplicate plugin name \"{}\": both {} and {} have it. Rename or remove one.",
                                 name_of(*twin), printable(twin->file.string()), printable((twin + 1)->file.string())));
  }
  for (const auto& plugin : catalog.plugins) {
    for (const auto* declared : std::span(plugin.declared->benchmarks, plugin.declared->benchmark_count)) {
      catalog.benchmarks.push_back(
          {plugin.declared->name, fmt::format("{}/{}", name_of(plugin), declared->name), declared});
    }
  }
  return catalog;
}

Catalog load_shipped_and(std::span<const std::string> plugin_dirs) {
  auto folders = shipped_plugin_folders();
  folders.insert(folders.end(), plugin_dirs.begin(), plugin_dirs.end());
  return load_catalog(folders);
}

}  // namespace texbench
