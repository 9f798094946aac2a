// NVML comes with the driver, not with the toolkit, so it is loaded at run time and declared here.
#include "device/gpu/processes.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "device/gpu/handles.hpp"

namespace texbench::gpu {
namespace {

constexpr int nvml_success = 0;
constexpr int nvml_list_too_short = 7;

// Every function of NVML gives a status; -1 stands for one that is missing.
template <class... Arguments>
int call_nvml(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  return function == nullptr ? -1 : reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

// By UUID, since NVML and CUDA number the GPUs differently. Null if it cannot be found.
void* nvml_handle(bool mig) {
  int ordinal = 0;
  cudaDeviceProp properties{};
  check(cudaGetDevice(&ordinal), "asking for the current GPU");
  check(cudaGetDeviceProperties(&properties, ordinal), "asking for the GPU's properties");
  std::string uuid = mig ? "MIG" : "GPU";
  for (int i = 0; i < 16; ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) uuid += '-';
    uuid += fmt::format("{:02x}", static_cast<unsigned char>(properties.uuid.bytes[i]));
  }
  void* handle = nullptr;
  const bool found = call_nvml("nvmlInit_v2") == nvml_success &&
                     call_nvml("nvmlDeviceGetHandleByUUID", uuid.c_str(), &handle) == nvml_success;
  return found ? handle : nullptr;
}

}  // namespace

int count_other_processes(const DeviceInfo& gpu) {
  static void* const handle = nvml_handle(gpu.mig);
  if (handle == nullptr) return 0;
  const char* list = gpu.mps ? "nvmlDeviceGetMPSComputeRunningProcesses_v2" : "nvmlDeviceGetComputeRunningProcesses_v2";
  unsigned count = 0;
  if (call_nvml(list, handle, &count, static_cast<void*>(nullptr)) != nvml_list_too_short) return 0;
  // One of them is this process. Its id would not say which, since ids differ inside a container.
  return std::max(static_cast<int>(count) - 1, 0);
}

}  // namespace texbench::gpu
