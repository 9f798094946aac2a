#include "device/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "device/footprint.hpp"
#include "device/gpu/own_kernels.hpp"
#include "device/own_kernels/calibration.hpp"
#include "support/process.hpp"

namespace texbench {
namespace {

using gpu::Calibration;

constexpr unsigned calibration_threads = Calibration::side * Calibration::rows;

// Units work in powers of two a clock, and no kernel quite keeps one busy.
double rounded_rate(double rate) {
  const double power = std::exp2(std::round(std::log2(rate)));
  return rate > 0.85 * power && rate < 1.1 * power ? power : rate;
}

class Calibrator {
 public:
  explicit Calibrator(Device& device)
      : device_(device), kernel_(device.kernel(gpu::calibration_program())), never_(device.allocate(sizeof(float))) {}

  double lanes_a_clock(Path path, Format format, Filter filter = Filter::point) {
    constexpr std::int64_t side = std::int64_t{2} * Calibration::side;
    const Space space = is_plain(path) ? Space::index : space_of(path);
    const Extent extent = space == Space::index ? Extent{side * side}
                                                : Extent{side, side,
                                                         is_cube(space)            ? 6
                                                         : stored_axes(space) == 3 ? 2
                                                                                   : 1};
    const auto image =
        device_.create_image({.space = space,
                              .path = path,
                              .format = format,
                              .extent = extent,
                              .filter = filter,
                              .delivers = path == Path::tex2d_gather ? Delivers::quad : Delivers::value});
    const int rounds = is_plain(path) ? 256 : 32;
    const unsigned blocks = 24 * device_.info().sm_count;
    const Timings timed =
        time({path, format.channels, rounds, 0, image->texture | image->surface, image->memory, 0, nullptr}, blocks);
    return rounded_rate(
        per_clock_per_sm(1.0 * blocks * calibration_threads * rounds * Calibration::reads_a_round, timed));
  }

  Peaks::Rates rates(Path path, Filter filter = Filter::point) {
    const auto rate = [&](int channels) { return lanes_a_clock(path, {Scalar::f32, channels}, filter); };
    return {rate(1), rate(2), rate(4)};
  }

  // Gives the bytes that were read, too.
  std::pair<double, Timings> stream(const char* level) {
    constexpr std::uint64_t block_bytes = std::uint64_t{64} * calibration_threads;
    const std::uint64_t bytes = footprint_bytes(level, device_.info());
    const std::uint64_t blocks =
        std::max<std::uint64_t>(bytes / block_bytes, std::uint64_t{1000} * device_.info().sm_count);
    const Buffer memory = device_.allocate(bytes);
    device_.fill(memory.get(), 1, bytes);
    return {static_cast<double>(blocks * block_bytes),
            time({Path::ldg, 4, 1, 0, 0, memory.get(), bytes / 16, nullptr}, blocks)};
  }

  [[nodiscard]] double per_clock_per_sm(double count, const Timings& timed) const {
    return count / (std::ranges::min(timed.seconds) * timed.sm_clock_hz * device_.info().sm_count);
  }

 private:
  Timings time(Calibration job, std::uint64_t blocks) {
    job.never = static_cast<float*>(never_.get());
    const void* argument = &job;
    const std::uint32_t bytes = sizeof job;
    const std::function<void()> pass = [&] {
      device_.launch(kernel_, {sizeof(texbench_kernel_launch),
                               {static_cast<std::uint32_t>(blocks), 1, 1},
                               {Calibration::side, Calibration::rows, 1},
                               0,
                               &argument,
                               &bytes,
                               1});
    };
    return device_.time(std::vector(3, pass));
  }

  Device& device_;
  const texbench_kernel& kernel_;
  Buffer never_;
};

}  // namespace

Peaks measured_peaks(Device& device) {
  using enum Path;
  Calibrator on(device);
  const auto [l2_bytes, l2] = on.stream("l2");
  Peaks peaks{on.rates(ldg),
              on.rates(tex1dfetch),
              on.rates(surf2d),
              on.rates(surf3d),
              on.rates(tex2d),
              on.rates(tex2d, Filter::linear),
              on.rates(tex2d_pitch, Filter::linear),
              on.rates(tex3d, Filter::linear),
              on.rates(tex2d_gather),
              on.lanes_a_clock(tex2d_gather, {Scalar::unorm8}),
              on.lanes_a_clock(cubemap_layered, {}),
              rounded_rate(on.per_clock_per_sm(l2_bytes, l2)),
              device.info().dram_bytes_per_second,
              true};
  // A part of a GPU has only a part of its pins.
  if (peaks.dram_bytes_per_second <= 0 || device.info().mig) {
    const auto [bytes, dram] = on.stream("dram");
    peaks.dram_bytes_per_second = bytes / std::ranges::min(dram.seconds);
  }
  return peaks;
}

std::optional<Peaks> peaks_of(Device& device) {
  if (auto published = published_peaks(device.info()); published && variable("TEXBENCH_CEILINGS") != "measured")
    return published;
  try {
    return measured_peaks(device);
  } catch (const Skip&) {
    return std::nullopt;
  }
}

}  // namespace texbench
