// The place that data goes to, which all of this plugin's benchmarks describe alike.
#pragma once

#include <memory>
#include <texbench/cuda.hpp>
#include <texbench/work.hpp>

#include "source.hpp"

using texbench::check;
using texbench::Host;
using texbench::ImageRequest;

struct Destination {
  static constexpr Set<Path> usual_paths{Path::global,      Path::ldg,           Path::tex2d,
                                         Path::tex2d_pitch, Path::tex2d_layered, Path::tex3d};
  Path path{};
  std::optional<Extent> extent;

  void declare(texbench::Params& params, Set<Path> paths = usual_paths) {
    params.add("extent", extent, "4096x4096", 3, "Of an image or a volume").range(1, 65535).min_dimensions = 2;
    params.add("path", path, Path::tex2d, "How the data will be read; global and ldg stand for plain memory", paths)
        .contender();
  }

  [[nodiscard]] ImageRequest request(Format format) const {
    const Extent sides = extent.value_or(Extent{});
    need_small_indices(sides);
    const Space own = info(path).space;
    if (own == Space::image && sides.z > 1)
      throw Skip(Cause::meaningless, std::string(spelling(path)) + " has two dimensions, and the extent three");
    const Space space = is_plain(path) ? (sides.z > 1 ? Space::volume : Space::image) : own;
    return {.space = space,
            .path = path,
            .format = format,
            .extent = space == Space::index ? Extent{sides.count()} : sides,
            .flags = TEXBENCH_IMAGE_WRITABLE | TEXBENCH_IMAGE_BLANK};
  }
};

inline cudaExtent cuda_extent(Extent extent) {
  return {static_cast<std::size_t>(extent.x), static_cast<std::size_t>(extent.y), static_cast<std::size_t>(extent.z)};
}

// What lies behind an image that isn't plain memory.
inline cudaResourceDesc resource_of(const texbench_image& image) {
  cudaResourceDesc resource{};
  check(image.texture != 0 ? cudaGetTextureObjectResourceDesc(&resource, image.texture)
                           : cudaGetSurfaceObjectResourceDesc(&resource, image.surface),
        "asking for an object's resource");
  return resource;
}

// Owns a CUDA pointer or array.
template <class T, auto release>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(release), release>>;
