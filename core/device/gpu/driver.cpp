#include "device/gpu/driver.hpp"

#include <cuda.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "device/gpu/handles.hpp"
#include "device/gpu/properties.hpp"
#include "kernels/supply.hpp"
#include "support/error.hpp"

namespace texbench::gpu {
namespace {

// Null if the driver is too old to have it.
template <class Function>
Function* driver_function(const char* name) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw DeviceError("libcuda.so.1 cannot be loaded. Install the driver, or use --device cpu.");
  return reinterpret_cast<Function*>(dlsym(library, name));
}

void check_driver(CUresult status, const char* doing) {
  if (status == CUDA_SUCCESS) return;
  const char* text = "unknown error";
  driver_function<decltype(cuGetErrorString)>("cuGetErrorString")(status, &text);
  const bool is_too_new = status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION || status == CUDA_ERROR_INVALID_IMAGE;
  throw std::runtime_error(fmt::format(
      "{}: {}{}", doing, text != nullptr ? text : "unknown error",
      is_too_new ? ". NVRTC may be newer than the driver: set TEXBENCH_NVRTC to the folder of an older one" : ""));
}

struct Loaded : texbench_kernel {
  std::string name;
  std::optional<std::vector<std::uint32_t>> parameter_bytes;  // if the driver can tell
  mutable int carveout_percent = -1;
};

std::optional<std::vector<std::uint32_t>> parameter_bytes_of(CUfunction function) {
  auto* const ask =
      driver_function<CUresult(CUfunction, std::size_t, std::size_t*, std::size_t*)>("cuFuncGetParamInfo");
  if (ask == nullptr) return std::nullopt;
  std::vector<std::uint32_t> sizes;
  std::size_t offset = 0;
  std::size_t bytes = 0;
  while (ask(function, sizes.size(), &offset, &bytes) == CUDA_SUCCESS) sizes.push_back(bytes);
  return sizes;
}

CUmodule load_module(const std::string& image) {
  int ordinal = 0;
  check(cudaGetDevice(&ordinal), "asking for the current GPU");
  check(cudaSetDevice(ordinal), "selecting the GPU");  // makes its context the driver's current one
  CUmodule module = nullptr;
  check_driver(driver_function<decltype(cuModuleLoadData)>("cuModuleLoadData")(&module, image.c_str()),
               "loading a kernel");
  return module;
}

Loaded kernel_in(CUmodule module, const MachineCode& code, const std::string& name) {
  CUfunction function = nullptr;
  int most_threads = 0;
  check_driver(
      driver_function<decltype(cuModuleGetFunction)>("cuModuleGetFunction")(&function, module, code.symbol.c_str()),
      "finding a kernel");
  check_driver(driver_function<decltype(cuFuncGetAttribute)>("cuFuncGetAttribute")(
                   &most_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function),
               "asking about a kernel");
  return {{sizeof(texbench_kernel), code.is_ptx() ? 1U : 0U, static_cast<std::uint32_t>(most_threads), function},
          name,
          parameter_bytes_of(function)};
}

Loaded load(const Program& program, int ordinal) {
  const MachineCode code = Supply::of(architecture_of(ordinal)).code_for(program);
  return kernel_in(load_module(code.image), code, program.name);
}

}  // namespace

Module::Module(const MachineCode& code, const std::string& name)
    : module_(load_module(code.image),
              [](CUmodule module) { driver_function<decltype(cuModuleUnload)>("cuModuleUnload")(module); }),
      kernel_(std::make_shared<Loaded>(kernel_in(static_cast<CUmodule>(module_.get()), code, name))) {}

void* Module::variable(const std::string& symbol) const {
  CUdeviceptr address = 0;
  check_driver(driver_function<decltype(cuModuleGetGlobal)>("cuModuleGetGlobal_v2")(
                   &address, nullptr, static_cast<CUmodule>(module_.get()), symbol.c_str()),
               "finding a variable");
  return std::bit_cast<void*>(address);
}

const texbench_kernel& load_kernel(const Program& program) {
  static std::map<std::tuple<int, const Sources*, std::string, std::string>, Loaded> loaded;
  int ordinal = 0;
  check(cudaGetDevice(&ordinal), "asking for the current GPU");
  const std::tuple key{ordinal, program.sources.get(), program.text, program.name};
  const auto found = loaded.find(key);
  return found != loaded.end() ? found->second : loaded.emplace(key, load(program, ordinal)).first->second;
}

void set_carveout(const texbench_kernel& kernel, int percent) {
  if (std::exchange(static_cast<const Loaded&>(kernel).carveout_percent, percent) == percent) return;
  check_driver(
      driver_function<decltype(cuFuncSetAttribute)>("cuFuncSetAttribute")(
          static_cast<CUfunction>(kernel.function), CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, percent),
      "setting the carve-out");
}

void launch_kernel(const texbench_kernel& kernel, const texbench_kernel_launch& launch, cudaStream_t stream) {
  static auto* const queue = driver_function<decltype(cuLaunchKernel)>("cuLaunchKernel");
  const auto& loaded = static_cast<const Loaded&>(kernel);
  // No compiler has seen both the kernel and its launch.
  const std::span given(launch.argument_bytes, launch.argument_count);
  if (loaded.parameter_bytes && !std::ranges::equal(*loaded.parameter_bytes, given)) {
    throw std::runtime_error(fmt::format("{} takes arguments of [{}] bytes, but is launched with [{}]", loaded.name,
                                         fmt::join(*loaded.parameter_bytes, ", "), fmt::join(given, ", ")));
  }
  auto* const function = static_cast<CUfunction>(kernel.function);
  constexpr std::uint32_t shared_bytes_unasked = 48 << 10;
  if (launch.shared_bytes > shared_bytes_unasked) {
    static auto* const set = driver_function<decltype(cuFuncSetAttribute)>("cuFuncSetAttribute");
    check_driver(set(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, static_cast<int>(launch.shared_bytes)),
                 "asking for shared memory");
  }
  check_driver(queue(function, launch.grid[0], launch.grid[1], launch.grid[2], launch.block[0], launch.block[1],
                     launch.block[2], launch.shared_bytes, stream, const_cast<void**>(launch.arguments), nullptr),
               "launching a kernel");
}

}  // namespace texbench::gpu
