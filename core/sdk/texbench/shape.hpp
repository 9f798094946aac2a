// The extent that stands for a footprint: the same for all contenders. Needs no CUDA.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "texbench/coordinate.hpp"

namespace texbench {

namespace detail {

// The n-th root, rounded down to a multiple of 32, or to a power of two if it is smaller.
inline std::int64_t side_for(std::int64_t texels, int n) {
  const auto root = static_cast<std::uint64_t>(std::pow(static_cast<double>(texels) + 0.5, 1.0 / n));
  return static_cast<std::int64_t>(root < 32 ? std::bit_floor(std::max<std::uint64_t>(root, 1)) : root / 32 * 32);
}

inline Extent image_for(std::int64_t texels) {
  const std::int64_t width = side_for(texels, 2);
  return {width, (texels + width - 1) / width};
}

}  // namespace detail

// Near to a square or a cube, with at least so many texels. `cubes` is the number of cubemaps.
inline Extent shape_for(Space space, std::int64_t texels, std::int64_t cubes = 1) {
  if (space == Space::index || space == Space::line) return {texels};
  if (space == Space::image) return detail::image_for(texels);
  if (space == Space::line_layers) {
    const std::int64_t width = std::clamp<std::int64_t>(texels / 32, 1, 16384);
    return {width, (texels + width - 1) / width};
  }
  if (is_cube(space)) {
    // Rounded down, so that a cubemap for `l1` stays within it.
    const auto side =
        static_cast<std::int64_t>(std::sqrt(static_cast<double>(texels) / static_cast<double>(6 * cubes)));
    return {std::max<std::int64_t>(side, 1), std::max<std::int64_t>(side, 1), 6 * cubes};
  }
  const std::int64_t depth = detail::side_for(texels, space == Space::volume ? 3 : 4);
  const Extent slice = detail::image_for((texels + depth - 1) / depth);
  return {slice.x, slice.y, depth};
}

}  // namespace texbench
