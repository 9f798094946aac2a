#include "device/ceilings.hpp"

#include <fmt/format.h>

#include <array>

#include "device/footprint.hpp"
#include "texbench/device/variant.hpp"

namespace texbench {
namespace {

// The round numbers just above what configs/ceilings.json measures on the H100 and the H200. They hold for neighbouring
// lanes one texel apart: lanes that share texels can pass them. L2's is the H100's.
constexpr Peaks hopper{{32, 16, 8}, {8, 8, 4},    {8, 4, 2}, {4, 4, 2}, {4, 4, 2}, {4, 2, 1},
                       {4, 2, 0.5}, {2, 2, 0.25}, {2, 2, 2}, 4,         2,         32};

double unit_rate(const Peaks& rates, const ImageRequest& request) {
  // Four single reads in place of a gather fetch one channel each.
  const bool one_channel = request.delivers == Delivers::quad && request.path != Path::tex2d_gather;
  const int size = one_channel ? 0 : request.format.texel_bytes() / 8;
  if (is_plain(request.path)) return rates.load[size];
  if (request.path == Path::surf1d || request.path == Path::surf2d) return rates.surface[size];
  if (info(request.path).unit == Unit::surface) return rates.deep_surface[size];
  if (request.path == Path::tex1dfetch) return rates.fetch[size];
  if (request.path == Path::tex2d_gather) {
    return size == 0 && request.format.channel_bytes() < 4 ? rates.narrow_gather : rates.gather[size];
  }
  if (request.path == Path::cubemap_layered) {
    return std::min(rates.layered_cube, (request.filter == Filter::linear ? rates.bilinear : rates.point)[size]);
  }
  if (request.filter != Filter::linear) return rates.point[size];
  if (request.path == Path::tex3d) return rates.trilinear[size];
  return request.path == Path::tex2d_pitch ? rates.pitched_bilinear[size] : rates.bilinear[size];
}

}  // namespace

std::optional<int> reads_per_lookup(const ImageRequest& request) {
  const Method method = variant_for(request).method;
  if (is_mipmapped(request.delivers) && method != Method::hardware) return std::nullopt;
  if (request.path == Path::tex2d_gather) return request.delivers == Delivers::quad ? 1 : request.format.channels;
  if (request.delivers == Delivers::quad) return 4;
  if (method == Method::between_layers) return 2;
  return method == Method::blend ? 1 << filtered_axes(request.space) : 1;
}

std::optional<Peaks> published_peaks(const DeviceInfo& device) {
  if (device.compute_capability != "9.0" || device.mig || device.mps) return std::nullopt;
  Peaks peaks = hopper;
  peaks.dram_bytes_per_second = device.dram_bytes_per_second;
  return peaks;
}

std::optional<Ceiling> ceiling_for(const Demand& demand, const Peaks& peaks, const DeviceInfo& device,
                                   double sm_clock_hz) {
  const auto reads = reads_per_lookup(demand.request);
  if (!reads || is_mipmapped(demand.request.delivers)) return std::nullopt;
  const double clocks_per_second = sm_clock_hz * device.sm_count;
  Ceiling ceiling{unit_rate(peaks, demand.request) * clocks_per_second / *reads, "unit"};
  // Each byte touched must cross from the first level that is clearly too small for all of them, once a pass.
  const auto limit = [&](std::uint64_t from_bytes, double bytes_per_second, const char* part) {
    if (demand.touched_bytes < from_bytes || bytes_per_second <= 0) return;
    const double rate =
        bytes_per_second * static_cast<double>(demand.lookups) / static_cast<double>(demand.touched_bytes);
    if (rate < ceiling.lookups_per_second) ceiling = {rate, part};
  };
  limit(times_l1_to_miss * device.l1_bytes, peaks.l2_bytes_per_clock_per_sm * clocks_per_second, "l2");
  limit(2 * device.l2_bytes, peaks.dram_bytes_per_second, "dram");
  return ceiling;
}

std::optional<Floor> floor_for(const Load& load, const Peaks& peaks, const DeviceInfo& device, double sm_clock_hz) {
  if (load.unit_clocks <= 0 || sm_clock_hz <= 0) return std::nullopt;
  const Floor units{load.unit_clocks / (sm_clock_hz * device.sm_count), "unit"};
  if (!load.cold && load.moved_bytes < 2.0 * static_cast<double>(device.l2_bytes)) return units;
  if (peaks.dram_bytes_per_second <= 0) return std::nullopt;
  const Floor dram{load.moved_bytes / peaks.dram_bytes_per_second, "dram"};
  return dram.seconds > units.seconds ? dram : units;
}

std::optional<std::string> why_impossible(const Demand& demand, const DeviceInfo& device, double sm_clock_hz,
                                          double lookups_per_second) {
  constexpr double tolerance = 1.15;
  constexpr int newest_published = 121;
  if (sm_clock_hz > 0 && device.architecture() <= newest_published) {
    // No GPU so far loads for more than a warp a clock, or reads textures for more than a quarter of one. One that was
    // not measured gets room to do better. A GPU that throttles may have run faster than the clock measured beside it.
    // L1 delivers 128 bytes a clock.
    const int texel_bytes = demand.request.delivers == Delivers::quad ? 4 : demand.request.format.texel_bytes();
    const double most = (is_plain(demand.request.path) ? std::min(32, 128 / texel_bytes) : 8) *
                        (device.compute_capability == "9.0" ? 1 : 2);
    const double reads = lookups_per_second * reads_per_lookup(demand.request).value_or(1) /
                         (std::max(sm_clock_hz, device.sm_clock_hz) * device.sm_count);
    if (reads > most * tolerance) {
      return fmt::format("{:.1f} reads per clock per SM is more than the hardware's {}: reads were merged or hoisted",
                         reads, most);
    }
  }
  const double bytes_per_second =
      lookups_per_second / static_cast<double>(demand.lookups) * static_cast<double>(demand.touched_bytes);
  if (demand.touched_bytes >= 8 * device.l2_bytes && device.dram_bytes_per_second > 0 &&
      bytes_per_second > device.dram_bytes_per_second * tolerance) {
    return fmt::format(
        "{:.0f} GB/s of distinct bytes is more than the memory's {:.0f} GB/s: they didn't come from DRAM",
        bytes_per_second / 1e9, device.dram_bytes_per_second / 1e9);
  }
  return std::nullopt;
}

}  // namespace texbench
