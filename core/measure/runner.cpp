#include "measure/runner.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <utility>

#include "device/calibration.hpp"
#include "device/probe/self_check.hpp"
#include "measure/contest.hpp"

namespace texbench {

struct Runner::State {
  std::unique_ptr<Device> device;
  std::unique_ptr<Monitor> monitor;
  Bench bench;
  bool has_checked_sampler = false;
  bool has_peaks = false;
};

Runner::Runner(const RunOptions& options) {
  auto device = open_device(options.device, options.seed);
  const bool is_gpu = device->info().is_gpu;
  Bench bench{*device, options};
  auto monitor = is_gpu ? open_monitor(*device) : nullptr;
  state_ = std::make_unique<State>(State{std::move(device), std::move(monitor), std::move(bench)});
}

Runner::~Runner() = default;

const DeviceInfo& Runner::device() const { return state_->device->info(); }

void Runner::measure(std::span<const Case* const> contenders, const Witness& witness) {
  // Only now, since it takes a kernel, and those are compiled once the device is known.
  if (device().is_gpu && !state_->bench.options.force_bounded && !std::exchange(state_->has_checked_sampler, true)) {
    int ordinal = 0;
    cudaGetDevice(&ordinal);
    state_->bench.sampler_is_exact = sampler_matches_device(ordinal);
  }
  if (device().is_gpu && !std::exchange(state_->has_peaks, true))
    state_->bench.peaks = state_->bench.options.once ? published_peaks(device()) : peaks_of(*state_->device);
  run_contest(contenders, state_->bench, state_->monitor.get(), witness);
}

void Runner::shift_memory() { state_->device->shift_memory(); }

Checkup Runner::check_up() { return state_->monitor->check_up(); }

std::string toolkit_version() { return fmt::format("{}.{}", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10); }

}  // namespace texbench
