#include <fmt/format.h>
#include <fmt/ranges.h>

#include "device/allocation.hpp"
#include "device/rules.hpp"

namespace texbench {
namespace {

struct Measure {
  std::string_view what;
  std::uint64_t value;
};

// What each number of the path's limit is compared with.
std::vector<Measure> measures(Path path, const Allocation& allocation) {
  const auto x = static_cast<std::uint64_t>(allocation.stored.x);
  const auto y = static_cast<std::uint64_t>(allocation.stored.y);
  const auto z = static_cast<std::uint64_t>(allocation.stored.z);
  if (path == Path::tex2d_pitch) {
    return {{"width", x}, {"height", y}, {"pitch in bytes", static_cast<std::uint64_t>(allocation.row_stride) * allocation.format.texel_bytes()}};
  }
  switch (info(path).space) {
    case Space::image:
      return {{"width", x}, {"height", y}};
    case Space::volume:
      return {{"width", x}, {"height", y}, {"depth", z}};
    case Space::line_layers:
      return {{"width", x}, {"layer count", z}};
    case Space::image_layers:
      return {{"width", x}, {"height", y}, {"layer count", z}};
    case Space::cube_layers:
      return {{"width", x}, {"face count", z}};
    default:
      return {{"width", x}};
  }
}

std::vector<std::string> over(const std::vector<Measure>& measured, const std::string& limit, const DeviceInfo& device) {
  std::vector<std::string> passed;
  const auto found = device.limits.find(limit);
  if (found == device.limits.end()) return passed;
  for (std::size_t i = 0; i < std::min(measured.size(), found->second.size()); ++i) {
    if (measured[i].value > found->second[i]) {
      passed.push_back(fmt::format("{} {} is over the limit of {}", measured[i].what, measured[i].value, found->second[i]));
    }
  }
  return passed;
}

std::vector<std::string> passed_limits(const ImageRequest& request, const DeviceInfo& device) {
  const Allocation allocation = allocation_for(request);
  if (is_plain(request.path)) {
    const std::uint64_t texels = allocation.bytes / request.format.texel_bytes();
    if (texels <= std::uint64_t{1} << 31) return {};
    return {fmt::format("{} texels, with padding, are more than the kernels' 31-bit indices reach", texels)};
  }
  const auto measured = measures(request.path, allocation);
  if (request.path == Path::tex1dfetch) {
    return over(measured, fmt::format("tex1dfetch_{}_bytes", request.format.texel_bytes()), device);
  }
  if (allocation.levels > 1) return over(measured, "tex2d_mipmap", device);
  // A volume may fit by either of two limits.
  if (request.path == Path::tex3d && device.limits.contains("tex3d_alt") && over(measured, "tex3d_alt", device).empty()) {
    return {};
  }
  return over(measured, std::string(spelling(request.path)), device);
}

// The texture paths that would hold the same texels.
std::vector<std::string_view> alternatives(const ImageRequest& request, const DeviceInfo& device) {
  std::vector<std::string_view> fitting;
  const int axes = request.extent.z > 1 ? 3 : (request.extent.y > 1 ? 2 : 1);
  for (const Path path : {Path::tex1dfetch, Path::tex1d, Path::tex2d, Path::tex2d_pitch, Path::tex2d_layered, Path::tex3d}) {
    const ImageRequest other{.space = info(path).space, .path = path, .format = request.format, .extent = request.extent};
    if (path != request.path && stored_axes(other.space) == axes && passed_limits(other, device).empty()) {
      fitting.push_back(spelling(path));
    }
  }
  return fitting;
}

}  // namespace

std::vector<std::string> broken_limits(const ImageRequest& request, const DeviceInfo& device) {
  const std::string subject = fmt::format("{} cannot hold {} of {} on {}", spelling(request.path),
                                          to_string(request.extent, stored_axes(request.space)),
                                          to_string(request.format), device.name);
  const Extent extent = request.extent;
  // Sizes in bytes would overflow further on.
  if (static_cast<double>(extent.x) * static_cast<double>(extent.y) * static_cast<double>(extent.z) > 0x1p44) {
    return {subject + ": no device has that much memory"};
  }
  const auto passed = passed_limits(request, device);
  if (passed.empty()) return {};
  const auto fitting = alternatives(request, device);
  return {fmt::format("{}: {}{}", subject, fmt::join(passed, "; "),
                      fitting.empty() ? "" : fmt::format(". {} would fit", fmt::join(fitting, " or ")))};
}

}  // namespace texbench
