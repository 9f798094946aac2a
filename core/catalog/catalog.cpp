#include "catalog/catalog.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "catalog/rehearsal.hpp"
#include "catalog/search.hpp"
#include "catalog/validate.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_plugin_bytes = std::size_t{2} << 30U;

std::string hash_of_library(std::string_view bytes) {
  return fmt::format("xxh3:{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

[[noreturn]] void refuse(const fs::path& file, std::string_view cause) {
  throw InputError(fmt::format("{} is not a texbench plugin: {}. Rebuild it, or move it out of that folder.",
                               printable(file.string()), printable(cause)));
}

Elf64_Half own_machine() {
  Dl_info program{};
  dladdr(reinterpret_cast<const void*>(&own_machine), &program);
  return static_cast<const Elf64_Ehdr*>(program.dli_fbase)->e_machine;
}

// The loader maps a half-copied library without complaint, and then dies on touching it.
void check_complete(const fs::path& file, std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG)) refuse(file, "it is no shared library");
  std::memcpy(&header, bytes.data(), sizeof header);
  // For another processor's library, the loader would say that there is no such file.
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != own_machine()) {
    refuse(file, "it was built for another kind of processor");
  }
  if (header.e_shoff > bytes.size()) refuse(file, "the file is cut short");
}

Plugin unloaded_plugin(const fs::path& file) {
  const auto bytes = read_file(file, max_plugin_bytes);
  check_complete(file, bytes);
  return {nullptr, file, hash_of_library(bytes)};
}

const texbench_plugin* load_plugin(const fs::path& file) {
  // Never closed: a plugin's own copy of the CUDA runtime has handlers that run at exit.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    const auto cause = printable(dlerror());
    // The loader gives no error number.
    const bool unmapped = cause.find("failed to map") != std::string::npos ||
                          cause.find("cannot map") != std::string::npos ||
                          cause.find("allocate memory") != std::string::npos;
    throw InputError(fmt::format(
        "cannot load the plugin {}: {}. {}", printable(file.string()), cause,
        unmapped ? "The host is out of memory, or that folder is mounted noexec." : "Rebuild it on this machine."));
  }
  const auto entry = reinterpret_cast<texbench_entry>(dlsym(library, TEXBENCH_ENTRY_NAME));
  if (entry == nullptr) refuse(file, "it does not export " TEXBENCH_ENTRY_NAME);
  const texbench_plugin* declared = entry();
  validate_plugin(declared, printable(file.string()));
  return declared;
}

// A release may ship a plugin under a name that a user's has had all along.
void leave_out_namesakes(std::vector<Plugin>& plugins) {
  const auto shipped = shipped_plugins();
  const auto is_shipped = [&](const Plugin& plugin) {
    std::error_code error;
    return std::ranges::any_of(shipped, [&](const auto& file) { return equivalent(file, plugin.file, error); });
  };
  std::map<std::string, std::string> users_files;
  for (const Plugin& plugin : plugins) {
    if (!is_shipped(plugin)) users_files[plugin.declared->name] = plugin.file.string();
  }
  std::erase_if(plugins, [&](const Plugin& plugin) {
    const auto users = users_files.find(plugin.declared->name);
    if (users == users_files.end() || !is_shipped(plugin)) return false;
    fmt::print(stderr, "texbench: warning: {} takes the place of the shipped plugin {}. Rename it to have both.\n",
               printable(users->second), users->first);
    return true;
  });
}

}  // namespace

bool is_build_of(const Plugin& plugin, std::string_view stored_hash) {
  if (!stored_hash.starts_with("hash64:")) return stored_hash == plugin.hash;
  // Version 0.1.0 stored the standard library's hash. The file is read again, and must still be the one that was
  // loaded.
  const auto bytes = read_file(plugin.file, max_plugin_bytes);
  return hash_of_library(bytes) == plugin.hash &&
         stored_hash == fmt::format("hash64:{:016x}", std::hash<std::string>{}(bytes));
}

Catalog load_shipped_and(std::span<const std::string> plugin_dirs) {
  Catalog catalog;
  for (const auto& file : plugin_files(plugin_dirs)) catalog.plugins.push_back(unloaded_plugin(file));
  const auto load = [&](std::size_t i) { catalog.plugins[i].declared = load_plugin(catalog.plugins[i].file); };
  if (const auto fatal = rehearse_and_do(catalog.plugins.size(), load)) {
    throw InputError(fmt::format("the plugin {} {} while it was loading. Fix it, or move it out of that folder.",
                                 printable(catalog.plugins[fatal->index].file.string()), fatal->how));
  }

  const auto name_of = [](const Plugin& plugin) { return std::string_view(plugin.declared->name); };
  leave_out_namesakes(catalog.plugins);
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

}  // namespace texbench
