// Anisotropic filtering: a row of ordinary lookups along the longer gradient. The unit's own weights are not known to
// the bit.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "texbench/sampler/level.hpp"
#include "texbench/sampler/texture.hpp"

namespace texbench::sampler::detail {

inline bool is_anisotropic(const Texture& texture, const Lookup& lookup) {
  return texture.max_anisotropy > 1 && lookup.use_gradients && texture.levels > 1 && has_anisotropy(texture.path) &&
         !texture.format.is_integer();
}

// The patch that a lookup's gradients span, as a row of squares.
struct Stretch {
  Stretch(const Texture& texture, const Lookup& lookup) {
    const auto in_texels = [&](const std::array<float, 3>& gradient) {
      std::array<double, 2> step{};
      for (int axis = 0; axis < 2; ++axis) {
        const double normalized = std::isnan(gradient[axis]) ? 0 : std::clamp(gradient[axis], -0x1p30F, 0x1p30F);
        step[axis] = normalized * static_cast<double>(texture.extent[axis]);
      }
      return step;
    };
    const auto dx = in_texels(lookup.dx);
    const auto dy = in_texels(lookup.dy);
    const auto longer = std::hypot(dx[0], dx[1]) >= std::hypot(dy[0], dy[1]) ? dx : dy;
    const double length = std::hypot(longer[0], longer[1]);
    if (length == 0) return;
    const double area = std::abs(dx[0] * dy[1] - dx[1] * dy[0]);
    const double side = std::max(area / length, length / anisotropy_in_force(texture.max_anisotropy));
    level = std::log2(side);
    squares = std::max(length / std::max(side, 1.0), 1.0);
    for (int axis = 0; axis < 2; ++axis)
      direction[axis] = longer[axis] / length / static_cast<double>(texture.extent[axis]);
  }

  // Calls `visit(lookup, weight)` for an even number of taps, a texel of the level `read` apart. The outer two take
  // the weight that the others leave.
  template <class Visit>
  void for_each_tap(const Lookup& centre, double read, const Visit& visit) const {
    const int taps = 2 * static_cast<int>(std::ceil(squares / 2));
    const double spacing = std::exp2(read) * std::min(2 - 2 / squares, 1.0);
    for (int tap = 0; tap < taps; ++tap) {
      const double along = (tap - (taps - 1) / 2.0) * spacing;
      visit(Lookup{.x = static_cast<float>(centre.x + along * direction[0]),
                   .y = static_cast<float>(centre.y + along * direction[1]),
                   .layer = centre.layer,
                   .level = static_cast<float>(level)},
            tap == 0 || tap == taps - 1 ? (squares - taps + 2) / (2 * squares) : 1 / squares);
    }
  }

  double level = -64;                 // at which a square is one texel
  double squares = 1;                 // how many there are, of a texel or more
  std::array<double, 2> direction{};  // one texel of the first level, in normalized coordinates
};

// The weighted mean of `read(lookup)`, four doubles, over the taps.
template <class Read>
std::array<double, 4> mean_along_stretch(const Texture& texture, const Lookup& lookup, const Read& read) {
  const Stretch stretch(texture, lookup);
  std::array<double, 4> mean{};
  stretch.for_each_tap(lookup, biased_and_clamped(texture, stretch.level), [&](const Lookup& tap, double weight) {
    const std::array<double, 4> values = read(tap);
    for (int c = 0; c < 4; ++c) mean[c] += weight * values[c];
  });
  return mean;
}

}  // namespace texbench::sampler::detail
