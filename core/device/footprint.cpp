#include <algorithm>
#include <bit>

#include "device/device.hpp"

namespace texbench {

std::uint64_t footprint_bytes(const std::string& footprint, const DeviceInfo& device) {
  constexpr std::uint64_t kib = 1024;
  constexpr std::uint64_t mib = kib * kib;
  // The CPU only rehearses the pipeline, so its levels are small and say nothing about its caches.
  if (footprint == "l1") return device.is_gpu ? 32 * kib : 16 * kib;
  if (footprint == "l2") {
    if (!device.is_gpu) return 32 * kib;
    const std::uint64_t third = device.l2_bytes / 3;
    const std::uint64_t unit = third >= 4 * mib ? mib : 128 * kib;
    return std::max(third / unit, std::uint64_t{1}) * unit;
  }
  if (footprint == "dram") return device.is_gpu ? std::max(std::bit_ceil(8 * device.l2_bytes), 128 * mib) : 64 * kib;

  std::size_t digits = 0;
  const std::uint64_t number = std::stoull(footprint, &digits);
  return number << (10 * std::string_view("BKMGT").find(footprint.at(digits)));
}

}  // namespace texbench
