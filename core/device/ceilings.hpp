// How fast a device can read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "device/info.hpp"
#include "texbench/view.hpp"

namespace texbench {

struct Peaks {
  // Instructions' lanes per clock per SM with the data in L1, for texels of up to 4, of 8 and of 16 bytes.
  using Rates = std::array<double, 3>;

  Rates load, fetch, surface, deep_surface, point, bilinear, pitched_bilinear, trilinear, gather;
  double narrow_gather;  // channels of 8 or 16 bits, in texels of up to 4 bytes
  double layered_cube;
  double l2_bytes_per_clock_per_sm;
  double dram_bytes_per_second = 0;
  bool is_measured = false;
};

// Only of the GPUs that texbench has been tuned on, and not of a part of one. calibration.hpp measures the others'.
std::optional<Peaks> published_peaks(const DeviceInfo& device);

// What a pass of a case does.
struct Demand {
  ImageRequest request;
  std::uint64_t lookups = 0;
  std::uint64_t touched_bytes = 0;
};

struct Ceiling {
  double lookups_per_second;
  const char* part;  // that sets it: "unit", "l2" or "dram"
};

// The instructions of its path that a lookup takes. Unknown for a mipmap whose levels the kernel picks, where it
// varies.
std::optional<int> reads_per_lookup(const ImageRequest& request);

// Unknown for a mipmap.
std::optional<Ceiling> ceiling_for(const Demand& demand, const Peaks& peaks, const DeviceInfo& device,
                                   double sm_clock_hz);

// What a pass of a whole job must do.
struct Load {
  double moved_bytes = 0;
  double unit_clocks = 0;  // if one SM made all the lookups
  bool cold = false;
};

struct Floor {
  double seconds;
  const char* part;  // that sets it: "unit" or "dram"
};

// The larger of the DRAM's time and the units'. Bytes count unless they may stay in L2 from pass to pass.
std::optional<Floor> floor_for(const Load& load, const Peaks& peaks, const DeviceInfo& device, double sm_clock_hz);

// Why the hardware cannot have reached the rate, if so.
std::optional<std::string> why_impossible(const Demand& demand, const DeviceInfo& device, double sm_clock_hz,
                                          double lookups_per_second);

}  // namespace texbench
