#include "device/monitor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "device/gpu/handles.hpp"
#include "device/gpu/own_kernels.hpp"
#include "device/gpu/processes.hpp"
#include "device/gpu/properties.hpp"
#include "kernels/nvrtc.hpp"
#include "support/error.hpp"

namespace texbench {
namespace gpu {
namespace {

class GpuMonitor final : public Monitor {
 public:
  explicit GpuMonitor(Device& gpu)
      : gpu_(gpu), texels_(gpu.allocate(texel_bytes)), answer_(gpu.allocate(sizeof(double))) {
    gpu.fill(texels_.get(), 1, texel_bytes);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {texels_.get(), {32, 0, 0, 0, cudaChannelFormatKindUnsigned}, texel_bytes};
    const cudaTextureDesc plain{};
    check(cudaCreateTextureObject(texture_.place(), &resource, &plain, nullptr), "creating the reference texture");
  }

  std::string fault() override {
    const cudaError_t status = cudaDeviceSynchronize();
    return status == cudaSuccess ? "" : cudaGetErrorString(status);
  }

  Checkup check_up() override {
    double reference_ns = time_reference();
    // A GPU that was idle takes a while to raise its clock, which is no drift.
    for (int i = 0; i < max_warm_ups; ++i) {
      const double before = std::exchange(reference_ns, std::min(reference_ns, time_reference()));
      if (reference_ns > 0.995 * before) break;
    }
    // A single interruption, say by the desktop, is not a shared GPU.
    double share = lost_share();
    if (share > 0) share = std::min({share, lost_share(), lost_share()});
    return {reference_ns, share, count_other_processes(gpu_.info())};
  }

 private:
  static constexpr std::size_t texel_bytes = reference_texels * sizeof(std::uint32_t);
  static constexpr int max_warm_ups = 20;

  [[nodiscard]] cudaStream_t stream() const { return static_cast<cudaStream_t>(gpu_.stream()); }

  // The best of a few, so that only a lasting change shows.
  double time_reference() {
    std::uint32_t wrong = 0;
    gpu_.fill(answer_.get(), 0, sizeof wrong);
    std::array<std::function<void()>, 3> launches;
    launches.fill([&] {
      read_reference(texture_.get(), gpu_.info().sm_count, static_cast<std::uint32_t*>(answer_.get()), stream());
    });
    const double seconds = std::ranges::min(gpu_.time(launches).seconds);
    gpu_.copy(&wrong, answer_.get(), sizeof wrong);
    if (wrong != 0) throw std::runtime_error("the reference case read wrong values");
    return 1e9 * seconds;
  }

  double lost_share() {
    double share = 0;
    measure_lost_share(static_cast<double*>(answer_.get()), stream());
    gpu_.copy(&share, answer_.get(), sizeof share);
    return share;
  }

  Device& gpu_;
  Buffer texels_;
  Buffer answer_;
  Texture texture_;
};

}  // namespace
}  // namespace gpu

std::unique_ptr<Monitor> open_monitor(Device& gpu) { return std::make_unique<gpu::GpuMonitor>(gpu); }

std::vector<GpuModel> list_gpus() {
  int count = 0;
  // Selecting one fails with the cause and the remedy.
  if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) gpu::select_device(0);
  std::vector<GpuModel> gpus;
  gpus.reserve(count);
  for (int ordinal = 0; ordinal < count; ++ordinal) gpus.push_back({ordinal, gpu::architecture_of(ordinal)});
  return gpus;
}

std::vector<GpuModel> usable_among(std::vector<GpuModel> gpus) {
  const auto is_too_old = [](GpuModel gpu) { return gpu.architecture < oldest_architecture; };
  if (std::ranges::all_of(gpus, is_too_old)) throw DeviceError(gpu::too_old(gpus.front()) + " Use --device cpu.");
  for (const GpuModel gpu : gpus) {
    if (is_too_old(gpu)) fmt::print(stderr, "texbench: {} It is passed over.\n", gpu::too_old(gpu));
  }
  std::erase_if(gpus, is_too_old);
  return gpus;
}

}  // namespace texbench
