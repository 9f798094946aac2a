#include "kernels/nvrtc.hpp"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <filesystem>

#include "support/error.hpp"
#include "support/locations.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;

constexpr int oldest_major = 12;  // the first that knows C++20
constexpr int own_major = CUDART_VERSION / 1000;
constexpr int compilation_error = 6;

// Every function of nvrtc.h returns a status and takes only pointers and ints, so the build needs no such header.
template <class... Arguments>
int call(void* library, const char* name, Arguments... arguments) {
  void* function = dlsym(library, name);
  if (function == nullptr) throw DeviceError(fmt::format("it has no function {}", name));
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

// The version that the program was built with comes first, since the driver is known to run that.
void add_libraries(std::vector<fs::path>& libraries, const fs::path& folder) {
  for (const int major : {own_major, own_major == 12 ? 13 : 12})
    libraries.push_back(folder / fmt::format("libnvrtc.so.{}", major));
}

std::vector<fs::path> libraries_to_try() {
  std::vector<fs::path> libraries;
  if (const fs::path given = variable("TEXBENCH_NVRTC"); !given.empty()) {
    if (given == "none") return libraries;
    if (std::error_code error; !fs::is_directory(given, error)) return {given};
    add_libraries(libraries, given);
    return libraries;
  }
  add_libraries(libraries, nvrtc_folder());
  add_libraries(libraries, "");  // wherever the loader looks
  for (const std::string& toolkit : {variable("CUDA_HOME"), variable("CUDA_PATH"), std::string("/usr/local/cuda")}) {
    if (!toolkit.empty()) add_libraries(libraries, fs::path(toolkit) / "lib64");
  }
  return libraries;
}

// Throws DeviceError, with a phrase, if it is no NVRTC or too old a one.
std::string version_of(void* library) {
  int major = 0;
  int minor = 0;
  call(library, "nvrtcVersion", &major, &minor);
  auto version = fmt::format("{}.{}", major, minor);
  if (major < oldest_major) throw DeviceError(fmt::format("it is NVRTC {}, which is too old", version));

  link_map* loaded = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) return version;
  std::error_code error;
  const fs::path file = fs::canonical(loaded->l_name, error);
  // NVRTC asks the loader for this by name, and so would miss one in a folder that is not searched.
  dlopen((file.parent_path() / ("libnvrtc-builtins.so." + version)).c_str(), RTLD_NOW | RTLD_LOCAL);
  // Only the file's name has the third number.
  const std::string name = file.filename();
  const auto at = name.find(".so." + version + ".");
  return at == std::string::npos ? version : name.substr(at + 4);
}

bool has_driver_cache(const std::string& version) {
  return std::pair(std::stoi(version), std::stoi(version.substr(version.find('.') + 1))) >= std::pair(12, 9);
}

// The line of the first error, or all of a log that has none.
std::string first_message(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    if (line.find("error") != std::string::npos) return line;
  }
  return log.substr(0, log.find('\n'));
}

}  // namespace

std::unique_ptr<const Nvrtc> Nvrtc::find(int architecture) {
  std::string fault = variable("TEXBENCH_NVRTC") == "none" ? "TEXBENCH_NVRTC is none" : "libnvrtc was not found";
  for (const fs::path& file : libraries_to_try()) {
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
      if (std::error_code error; fs::exists(file, error) || file == variable("TEXBENCH_NVRTC")) fault = dlerror();
      continue;
    }
    try {
      auto nvrtc = std::make_unique<const Nvrtc>(library, version_of(library));
      if (!nvrtc->target_for(architecture).empty()) return nvrtc;
      fault = fmt::format("NVRTC {} no longer builds for sm_{}, as 12.9 does", nvrtc->version(), architecture);
    } catch (const DeviceError& error) {
      fault = fmt::format("{} will not do: {}", file.string(), error.what());
    }
  }
  throw DeviceError(
      fmt::format("kernels are compiled by NVRTC {} or later, but {}. Install it (the CUDA Toolkit, conda-forge's "
                  "cuda-nvrtc or PyPI's nvidia-cuda-nvrtc), and set TEXBENCH_NVRTC to its folder.",
                  oldest_major, fault));
}

Nvrtc::Nvrtc(void* library, std::string version) : library_(library), version_(std::move(version)) {
  int count = 0;
  call(library_, "nvrtcGetNumSupportedArchs", &count);
  architectures_.resize(count);
  call(library_, "nvrtcGetSupportedArchs", architectures_.data());
  std::ranges::sort(architectures_);
}

// Machine code also runs on later cards of its generation, and PTX on later generations.
std::string Nvrtc::target_for(int architecture) const {
  const auto later = std::ranges::upper_bound(architectures_, architecture);
  if (later == architectures_.begin()) return {};
  const int nearest = *std::prev(later);
  return fmt::format("{}_{}", nearest / 10 == architecture / 10 ? "sm" : "compute", nearest);
}

MachineCode Nvrtc::compile(const Program& program, int architecture) const {
  std::vector<std::string> options(compiler_options.begin(), compiler_options.end());
  // Without this, a file in the current folder could stand in for a header, and the cache would never know.
  options.emplace_back("--no-source-include");
  try {
    return translate(program, options, architecture).code;
  } catch (const CompileError& error) {
    throw CompileError(first_message(error.what()));
  }
}

Translation Nvrtc::translate(const Program& program, std::span<const std::string> options, int architecture) const {
  const auto need = [&](const char* name, auto... arguments) {
    if (const int status = call(library_, name, arguments...); status != 0)
      throw CompileError(fmt::format("{} failed with status {}", name, status));
  };
  const auto fetch = [&](void* unit, const std::string& what) {
    std::size_t bytes = 0;
    need(("nvrtcGet" + what + "Size").c_str(), unit, &bytes);
    std::string content(bytes, '\0');
    need(("nvrtcGet" + what).c_str(), unit, content.data());
    return content;
  };

  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& file : program.sources->files()) {
    names.push_back(file.name.c_str());
    texts.push_back(file.text.c_str());
  }
  void* unit = nullptr;
  need("nvrtcCreateProgram", &unit, program.text.c_str(), "kernel.cu", static_cast<int>(names.size()), texts.data(),
       names.data());
  const auto destroy = [this](void* owned) { call(library_, "nvrtcDestroyProgram", &owned); };
  const std::unique_ptr<void, decltype(destroy)> owner(unit, destroy);
  if (!program.name.empty()) need("nvrtcAddNameExpression", unit, program.name.c_str());

  const std::string target = "-arch=" + target_for(architecture);
  std::vector all{target.c_str()};
  // The driver would keep a second copy of every kernel, which takes time and pushes out other programs' kernels.
  if (has_driver_cache(version_)) all.push_back("--no-cache");
  for (const std::string& option : options) all.push_back(option.c_str());
  if (const int status = call(library_, "nvrtcCompileProgram", unit, static_cast<int>(all.size()), all.data())) {
    const std::string log = fetch(unit, "ProgramLog").c_str();  // NOLINT(*-cstr): drops the final zero
    throw CompileError(status == compilation_error ? log : fmt::format("NVRTC's status {}: {}", status, log));
  }
  const char* symbol = "";
  if (!program.name.empty()) need("nvrtcGetLoweredName", unit, program.name.c_str(), &symbol);
  return {{symbol, fetch(unit, target.starts_with("-arch=sm") ? "CUBIN" : "PTX")}, fetch(unit, "PTX")};
}

}  // namespace texbench
