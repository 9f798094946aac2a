// What the runner needs from a GPU, or from the CPU standing in for one.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/info.hpp"
#include "kernels/program.hpp"
#include "texbench/host.hpp"

namespace texbench {

// A case that needs more memory than is free.
struct NoRoom : Skip {
  explicit NoRoom(const std::string& reason) : Skip(Cause::memory, reason) {}
};

using Buffer = std::shared_ptr<void>;

// A plugin holds the base alone, and hands it back.
struct Image : texbench_image {
  ImageRequest request;
  std::shared_ptr<void> owner;  // of the handles
};

struct Timings {
  std::vector<double> seconds;
  double sm_clock_hz = 0;  // just before them; 0 on the CPU
};

// Work is queued in order. Failures throw.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[nodiscard]] virtual const DeviceInfo& info() const = 0;
  [[nodiscard]] virtual void* stream() const = 0;
  // For all that follows. On Hopper a launch takes 0.15 us less on the default stream, where emitted programs run too.
  // But only another stream can be captured in a graph.
  virtual void use_default_stream(bool /*uses*/) {}

  // The request must break no rule and no limit.
  virtual std::unique_ptr<Image> create_image(const ImageRequest& request) = 0;
  virtual void clear(const Image& image) = 0;
  virtual void unpack(const Image& image, void* memory) = 0;
  // The time to make such an image from tight row-major device memory, or 0 if that can be read in place. Nothing if
  // there is no room to try.
  virtual std::optional<double> setup_seconds(const ImageRequest& /*request*/) { return std::nullopt; }

  virtual Buffer allocate(std::uint64_t bytes) = 0;
  virtual void fill(void* memory, std::uint8_t byte, std::uint64_t bytes) = 0;
  // Either way, and waits for it.
  virtual void copy(void* to, const void* from, std::uint64_t bytes) = 0;
  // Of bytes that are 0 or 1, a multiple of 16 of them.
  virtual std::uint64_t count_ones(const void* memory, std::uint64_t bytes) = 0;
  virtual void empty_caches() = 0;
  // Later images and buffers lie elsewhere than the earlier ones did.
  virtual void shift_memory() {}

  // The CPU has no kernels. One that does not compile throws CompileError.
  virtual const texbench_kernel& kernel(const Program& /*program*/) {
    throw Skip(Cause::hardware, "kernels need a GPU");
  }
  virtual void launch(const texbench_kernel& /*kernel*/, const texbench_kernel_launch& /*launch*/) {
    throw std::runtime_error("kernels need a GPU");
  }

  // For the launches that follow: the percentage of L1 to set aside as shared memory, or -1 for the driver's choice.
  virtual void prefer_carveout(int /*percent*/) {}

  // Runs the pieces back to back, and waits for them.
  virtual Timings time(std::span<const std::function<void()>> pieces) = 0;
};

// For a device whose images have no memory.
std::unique_ptr<Image> image_without_data(const ImageRequest& request);

// `choice` is "auto", "gpu", "cpu" or CUDA's ordinal. Throws InputError or DeviceError.
std::unique_ptr<Device> open_device(const std::string& choice, std::uint32_t seed);
std::unique_ptr<Device> open_cpu();

}  // namespace texbench
