#include "device/allocation.hpp"

#include <algorithm>
#include <bit>

#include "texbench/layout.hpp"

namespace texbench {
namespace {

// Rows start on a cache line, which also satisfies the pitch alignment of textures.
constexpr std::int64_t row_alignment_bytes = 128;

void lay_out_plain(Allocation& allocation, const ImageRequest& request) {
  const Extent extent = request.extent;
  allocation.axes = filtered_axes(request.space);
  allocation.layout = is_plain(request.path) && allocation.axes > 1 ? request.layout : Layout::row_major;
  std::int64_t texels = 0;
  if (allocation.layout == Layout::row_major) {
    const auto with_levels = [&](bool holds_them, std::int64_t side) {
      return holds_them && allocation.levels > 1 ? first_row_of_level(static_cast<int>(side), allocation.levels) : side;
    };
    const std::int64_t rows = with_levels(allocation.axes > 1, extent.y);
    allocation.row_stride =
        round_up(with_levels(allocation.axes == 1, extent.x), row_alignment_bytes / request.format.texel_bytes());
    allocation.slice_stride = allocation.row_stride * rows;
    // A clamped filter reads one texel past the end of each axis.
    const std::int64_t slack = request.space == Space::index ? 0
                                                             : 1 + (allocation.axes > 1 ? allocation.row_stride : 0) +
                                                                   (allocation.axes > 2 ? allocation.slice_stride : 0);
    texels = (allocation.slice_stride * extent.z) + slack;
  } else {
    const int shift = tile_side_log2(allocation.layout, allocation.axes);
    const auto tiles = [&](std::int64_t side) { return (side >> shift) + 1; };
    allocation.row_stride = tiles(extent.x) << (shift * allocation.axes);
    allocation.slice_stride = allocation.row_stride * tiles(extent.y);
    texels = allocation.slice_stride * (allocation.axes == 3 ? tiles(extent.z) : extent.z);
  }
  allocation.bytes = static_cast<std::uint64_t>(texels) * request.format.texel_bytes();
}

void lay_out_array(Allocation& allocation, const ImageRequest& request) {
  const Extent extent = request.extent;
  allocation.is_array = true;
  allocation.array_path = texture_path_of(request.path);
  allocation.for_surface = info(request.path).unit == Unit::surface || request.has(TEXBENCH_IMAGE_WRITABLE);
  if (allocation.mipmapped) allocation.axes = filtered_axes(request.space);
  allocation.line_layers = request.space == Space::line_layers && request.path != Path::tex2d;
  if (allocation.line_layers) allocation.stored = {extent.x, 1, extent.y};
  if (request.has(TEXBENCH_IMAGE_SEPARATE)) {
    allocation.count = static_cast<int>(allocation.stored.z);
    allocation.stored.z = 1;
  } else if (request.space == Space::image_layers && request.path == Path::tex2d) {
    allocation.atlas_columns_log2 = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(extent.z) - 1)) / 2;
    const std::int64_t columns = std::int64_t{1} << allocation.atlas_columns_log2;
    allocation.stored = {extent.x * columns, extent.y * divide_up(extent.z, columns)};
  }
  for (int level = 0; level < allocation.levels; ++level) {
    const Extent stored = stored_level(allocation, level);
    // An array is made of tiles of 64 bytes by 8 rows, even if it has only one row.
    const std::int64_t row_bytes = round_up<std::int64_t>(stored.x * request.format.texel_bytes(), 64);
    const std::int64_t rows = round_up<std::int64_t>(stored.y, 8);
    allocation.bytes += static_cast<std::uint64_t>(row_bytes * rows * stored.z * allocation.count);
  }
}

}  // namespace

bool reads_in_place(const ImageRequest& request) {
  constexpr int pitch_alignment_bytes = 32;
  if (request.path == Path::tex2d_pitch)
    return request.extent.x * request.format.texel_bytes() % pitch_alignment_bytes == 0;
  const Allocation allocation = allocation_for(request);
  return !allocation.is_array && allocation.layout == Layout::row_major && !allocation.mipmapped;
}

Extent stored_level(const Allocation& allocation, int level) {
  const auto side = [&](int axis, std::int64_t texels) {
    return side_of_level(texels, axis < allocation.axes ? level : 0);
  };
  return {side(0, allocation.stored.x), side(1, allocation.stored.y), side(2, allocation.stored.z)};
}

Path texture_path_of(Path path) {
  if (info(path).unit != Unit::surface) return path;
  for (const Path texture : {Path::tex1d, Path::tex1d_layered, Path::tex2d, Path::tex2d_layered, Path::tex3d,
                             Path::cubemap, Path::cubemap_layered}) {
    if (info(texture).space == info(path).space) return texture;
  }
  return path;
}

Allocation allocation_for(const ImageRequest& request) {
  Allocation allocation{.format = request.format, .logical = request.extent, .stored = request.extent};
  if (is_mipmapped(request.delivers)) {
    allocation.mipmapped = true;
    allocation.levels = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(detail::longest_side(request))));
  }
  if (is_plain(request.path) || request.path == Path::tex1dfetch || request.path == Path::tex2d_pitch) {
    lay_out_plain(allocation, request);
  } else {
    lay_out_array(allocation, request);
  }
  return allocation;
}

}  // namespace texbench
