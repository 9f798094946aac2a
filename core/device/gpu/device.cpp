#include "device/device.hpp"

#include <fmt/format.h>

#include <charconv>

#include "device/gpu/driver.hpp"
#include "device/gpu/image.hpp"
#include "device/gpu/properties.hpp"
#include "device/gpu/setup_times.hpp"
#include "device/monitor.hpp"
#include "support/error.hpp"

namespace texbench {
namespace gpu {
namespace {

Stream create_stream() {
  Stream stream;
  check(cudaStreamCreate(stream.place()), "creating a stream");
  return stream;
}

class Gpu final : public Device {
 public:
  Gpu(int ordinal, std::uint32_t seed)
      : info_(select_device(ordinal)),
        own_stream_(create_stream()),
        store_(cudaStreamLegacy, seed, std::min(info_.memory_bytes / 4, std::uint64_t{16} << 30)),
        scalar_(gpu::allocate(8)) {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }
  [[nodiscard]] void* stream() const override { return stream_; }
  void use_default_stream(bool uses) override { stream_ = uses ? cudaStreamLegacy : own_stream_.get(); }

  std::unique_ptr<Image> create_image(const ImageRequest& request) override {
    return gpu::create_image(request, store_);
  }
  void clear(const Image& image) override { gpu::clear(image, store_); }
  void unpack(const Image& image, void* memory) override { gpu::unpack(image, memory, stream_); }
  std::optional<double> setup_seconds(const ImageRequest& request) override {
    return setup_times_.seconds(request, *this, store_);
  }

  Buffer allocate(std::uint64_t bytes) override {
    store_.make_room(bytes);
    auto owner = std::make_shared<Memory>(gpu::allocate(bytes));
    return {owner, owner->get()};
  }

  void fill(void* memory, std::uint8_t byte, std::uint64_t bytes) override {
    check(cudaMemsetAsync(memory, byte, bytes, stream_), "clearing memory");
  }

  void copy(void* to, const void* from, std::uint64_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "running on the GPU");
    check(cudaStreamSynchronize(stream_), "running on the GPU");
  }

  std::uint64_t count_ones(const void* memory, std::uint64_t bytes) override {
    std::uint64_t total = 0;
    fill(scalar_.get(), 0, sizeof total);
    count_bits(memory, bytes, static_cast<std::uint64_t*>(scalar_.get()), stream_);
    copy(&total, scalar_.get(), sizeof total);
    return total;
  }

  // By reading: lines that a write left dirty would be charged to the next kernel.
  void empty_caches() override {
    const std::uint64_t bytes = round_up<std::uint64_t>(4 * info_.l2_bytes, 16);
    if (!sweep_) {
      sweep_ = allocate(bytes);
      fill(sweep_.get(), 0, bytes);
    }
    count_bits(sweep_.get(), bytes, static_cast<std::uint64_t*>(scalar_.get()), stream_);
  }

  // The driver hands freed pages out again in the same order, unless some are taken meanwhile.
  void shift_memory() override {
    while (store_.drop_oldest_unused()) {
    }
    try {
      spacers_.push_back(allocate(((2 * (spacers_.size() % 4)) + 1) << 21U));
    } catch (const NoRoom&) {
      spacers_.clear();
    }
  }

  const texbench_kernel& kernel(const Program& program) override { return load_kernel(program); }
  void launch(const texbench_kernel& kernel, const texbench_kernel_launch& launch) override {
    set_carveout(kernel, carveout_percent_);
    launch_kernel(kernel, launch, stream_);
  }
  void prefer_carveout(int percent) override { carveout_percent_ = percent; }

  Timings time(std::span<const std::function<void()>> pieces) override {
    while (events_.size() <= pieces.size()) check(cudaEventCreate(events_.emplace_back().place()), "creating an event");
    const auto mark = [&](std::size_t i) { check(cudaEventRecord(events_[i].get(), stream_), "timing"); };
    measure_clock(static_cast<double*>(scalar_.get()), stream_);
    mark(0);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      pieces[i]();
      mark(i + 1);
    }
    Timings timings;
    copy(&timings.sm_clock_hz, scalar_.get(), sizeof timings.sm_clock_hz);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      float milliseconds = 0;
      check(cudaEventElapsedTime(&milliseconds, events_[i].get(), events_[i + 1].get()), "timing");
      timings.seconds.push_back(1e-3 * milliseconds);
    }
    return timings;
  }

 private:
  DeviceInfo info_;
  Stream own_stream_;  // it and the default stream wait for each other
  cudaStream_t stream_ = cudaStreamLegacy;
  Store store_;
  SetupTimes setup_times_;
  Memory scalar_;  // one number that a kernel hands back
  Buffer sweep_;
  int carveout_percent_ = -1;
  std::vector<Buffer> spacers_;
  std::vector<Event> events_;
};

}  // namespace
}  // namespace gpu

std::unique_ptr<Device> open_device(const std::string& choice, std::uint32_t seed) {
  if (choice == "cpu" || (choice == "auto" && !gpu::has_driver())) return open_cpu();
  int ordinal = 0;
  if (choice == "auto" || choice == "gpu") {
    ordinal = usable_among(list_gpus()).front().ordinal;
  } else {
    const auto [end, error] = std::from_chars(choice.data(), choice.data() + choice.size(), ordinal);
    if (error != std::errc() || end != choice.data() + choice.size() || ordinal < 0) {
      throw InputError(fmt::format("--device: unknown device \"{}\". Use auto, gpu, cpu or a GPU's number.", choice));
    }
  }
  try {
    return std::make_unique<gpu::Gpu>(ordinal, seed);
  } catch (const DeviceError&) {
    throw;
  } catch (const gpu::OutOfMemory& error) {
    throw DeviceError(fmt::format("GPU {} cannot be used: {}. Wait for that to end, or choose another with --device.",
                                  ordinal, error.what()));
  } catch (const std::runtime_error& error) {
    throw DeviceError(fmt::format("GPU {} cannot be used: {}. Check nvidia-smi.", ordinal, error.what()));
  }
}

}  // namespace texbench
