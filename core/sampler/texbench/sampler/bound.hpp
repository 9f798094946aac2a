// The bound that any correct texture unit or software filter keeps to, for where bits cannot be compared.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "texbench/sampler/ideal.hpp"
#include "texbench/sampler/mip_level.hpp"

namespace texbench::sampler {
namespace detail {

inline constexpr double fixed_point_step = 1.0 / 256;
inline constexpr double coordinate_precision = 0x1p-20;  // relative: a few roundings, and an approximate division
inline constexpr double gradient_level_error = 0.125;
inline constexpr double sharpened_level_error = 0.25;  // of a blend between levels, with anisotropy

// The values that each channel may take.
struct Range {
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  Values low{infinity, infinity, infinity, infinity};
  Values high{-infinity, -infinity, -infinity, -infinity};

  void include(const Values& values) {
    for (int c = 0; c < 4; ++c) {
      low[c] = std::isnan(values[c]) ? -infinity : std::min(low[c], values[c]);
      high[c] = std::isnan(values[c]) ? infinity : std::max(high[c], values[c]);
    }
  }
};

// The positions that a lookup may be taken for.
struct Box {
  Position low, high;
};

inline Box position_box(const Texture& texture, const Level& level, const Position& at) {
  Box box{at, at};
  if (texture.path == Path::tex1dfetch) return box;
  for (int axis = 0; axis < level.axes; ++axis) {
    const double scale = std::abs(at[axis]) + (uses_normalized(texture) ? static_cast<double>(level.extent[axis]) : 0);
    const double error = std::min(fixed_point_step + coordinate_precision * scale, 2.0);
    box.low[axis] -= error;
    box.high[axis] += error;
  }
  return box;
}

template <class Visit>
void for_each_index(const Index& low, const Index& high, Visit visit) {
  for (std::int64_t z = low[2]; z <= high[2]; ++z) {
    for (std::int64_t y = low[1]; y <= high[1]; ++y) {
      for (std::int64_t x = low[0]; x <= high[0]; ++x) visit(Index{x, y, z});
    }
  }
}

// How far rounding may move a result computed from texels no larger than `magnitude`.
inline double rounding_error(const Texture& texture, int channel, double magnitude, bool filtered) {
  const Format format = texture.format;
  if (is_srgb(texture, texture.path == Path::tex2d_gather ? texture.gather_channel : channel))
    return (filtered ? 2 : 0.5) * std::max(magnitude / 100, 0x1p-14);
  if (!filtered) {
    // A gather widens snorm8 to 16 bits, and flushes denormals.
    if (format.scalar == Scalar::snorm8) return 0x1p-15;
    if (format.scalar == Scalar::f32) return magnitude < 0x1p-126 ? magnitude : 0;
    return format.is_normalized() ? magnitude * 0x1p-22 : 0;
  }
  if (format.scalar == Scalar::f32) return magnitude * 0x1p-20 + 0x1p-125;  // denormals are flushed, in and out
  if (format.scalar == Scalar::f16) return magnitude * 0x1p-10 + 0x1p-24;
  // The least snorm value reads as -1, but may be filtered as the one step less that it stores.
  return (format.is_signed_integer() ? 1.0 / static_cast<double>(full_scale(format)) : 0) + 0x1p-14;
}

inline bool contains(const Texture& texture, const Range& range, const Bits& words) {
  for (int c = 0; c < result_channels(texture); ++c) {
    const double value = from_word(texture.format, words[c]);
    const bool unbounded = range.low[c] == -Range::infinity && range.high[c] == Range::infinity;
    if (!unbounded && !(value >= range.low[c] && value <= range.high[c])) return false;
  }
  return true;
}

// Allows for rounding in a result that was computed from `texels`, with `weight_error` of the weight misplaced.
inline Range widen(Range range, const Texture& texture, const Range& texels, double weight_error) {
  for (int c = 0; c < 4; ++c) {
    const double magnitude = std::max(std::abs(texels.low[c]), std::abs(texels.high[c]));
    const double error =
        weight_error * (texels.high[c] - texels.low[c]) + rounding_error(texture, c, magnitude, weight_error > 0);
    if (std::isfinite(error)) {
      range.low[c] -= error;
      range.high[c] += error;
    } else if (weight_error > 0) {
      range.low[c] = -Range::infinity;
      range.high[c] = Range::infinity;
    }
  }
  return range;
}

// Whether `words` are those of a texel, or a gather's footprint, that lies in the box.
inline bool matches_a_texel(const Texture& texture, const Level& level, const Box& box, const Bits& words) {
  const double centre = has_footprint(texture) ? 1 : 0.5;
  bool found = false;
  for_each_index(first_texel(texture, level, box.low), first_texel(texture, level, box.high), [&](const Index& at) {
    Position position{};
    for (int axis = 0; axis < level.axes; ++axis) position[axis] = static_cast<double>(at[axis]) + centre;
    Range texel;
    texel.include(ideal_in_level(texture, level, position));
    found = found || contains(texture, widen(texel, texture, texel, 0), words);
  });
  return found;
}

// What a level gives anywhere in the box. Adds the texels that take part to `texels`.
inline Range range_in_level(const Texture& texture, const Level& level, const Box& box, Range& texels) {
  const Index low = first_texel(texture, level, box.low);
  Index high = first_texel(texture, level, box.high);
  if (is_filtered(texture)) high = corner_of(high, (1 << level.axes) - 1);
  if (is_halved(texture)) texels.include(values_of(texture, level.border));
  Range range;
  // The filter is linear between texel centres, so its extremes are at those centres or on the box's sides.
  for_each_index(low, high, [&](const Index& at) {
    texels.include(ideal_texel(texture, level, at));
    Position position{};
    for (int axis = 0; axis < level.axes; ++axis) {
      position[axis] = std::clamp(static_cast<double>(at[axis]) + 0.5, box.low[axis], box.high[axis]);
    }
    range.include(ideal_in_level(texture, level, position));
  });
  return range;
}

// Gradients may select the ideal level, the one that the unit estimates, or any between.
inline std::array<double, 2> level_span(const Texture& texture, const Lookup& lookup) {
  if (texture.levels == 1) return {0, 0};
  const double wanted = ideal_level(texture, lookup);
  const double estimated = lookup.use_gradients ? std::log2(step_length(texture, lookup)) : wanted;
  const double error = (lookup.use_gradients ? gradient_level_error : fixed_point_step) +
                       (texture.level_bias != 0 ? fixed_point_step : 0) +
                       (texture.max_anisotropy > 1 ? sharpened_level_error : 0);
  Texture cut = texture;  // the clamps are cut to 256ths
  for (float* clamp : {&cut.min_level, &cut.max_level}) *clamp = static_cast<float>(in_256ths(*clamp)) / 256;
  return {level_in_force(cut, std::min(wanted, estimated) - error),
          level_in_force(texture, std::max(wanted, estimated) + error)};
}

// Any mean of the texels that the row of taps may reach, from the level of its squares to that of its length.
inline bool within_stretch(const Texture& texture, const Texels& texels, const Lookup& lookup, const Bits& words) {
  const Stretch stretch(texture, lookup);
  const double finest = level_in_force(texture, stretch.level - 1);
  Range reached;
  for (int number = static_cast<int>(finest); number <= std::ceil(level_span(texture, lookup)[1]); ++number) {
    const Level level(texture, texels, number, lookup.layer, 0);
    Box box = position_box(texture, level, ideal_position(texture, level, lookup, 0));
    // Taps stay a texel apart where `min_level` forces a coarser level, so the row then outgrows the gradients.
    const double row = stretch.squares * std::exp2(biased_and_clamped(texture, stretch.level) - number);
    for (int axis = 0; axis < 2; ++axis) {
      const double span = (std::abs(lookup.dx[axis]) + std::abs(lookup.dy[axis])) * level.extent[axis];
      const double longest = std::fmax(span * std::exp2(std::fmax(texture.level_bias, 0)), row);
      const double reach = 1 + std::fmin(longest, 2.0 * most_anisotropy);
      box.low[axis] -= reach;
      box.high[axis] += reach;
    }
    for_each_index(first_texel(texture, level, box.low), corner_of(first_texel(texture, level, box.high), 3),
                   [&](const Index& at) { reached.include(ideal_texel(texture, level, at)); });
  }
  return contains(texture, widen(reached, texture, reached, fixed_point_step), words);
}

inline bool within_bound_on_face(const Texture& texture, const Texels& texels, const Lookup& lookup, int face,
                                 const Bits& words) {
  const auto [finest, coarsest] = level_span(texture, lookup);
  const bool blends = blends_levels(texture);
  const double weight_error = ((1 << (filtered_axes(texture.path) - 1)) + (blends ? 4 : 0)) * fixed_point_step;

  Range texel_range;
  Range blended;
  Range finer;
  for (int number = static_cast<int>(finest); number <= static_cast<int>(std::ceil(coarsest)); ++number) {
    const Level level(texture, texels, number, lookup.layer, face);
    const Box box = position_box(texture, level, ideal_position(texture, level, lookup, face));
    if (!is_filtered(texture) && !blends) {
      if (matches_a_texel(texture, level, box, words)) return true;
      continue;
    }
    const Range range = range_in_level(texture, level, box, texel_range);
    if (!blends) {
      if (contains(texture, widen(range, texture, texel_range, weight_error), words)) return true;
      continue;
    }
    const auto blend_at = [&](double fraction) {
      for (const auto side : {&Range::low, &Range::high}) {
        Values values = range.*side;
        for (int c = 0; c < 4 && fraction < 1; ++c) values[c] += (1 - fraction) * ((finer.*side)[c] - values[c]);
        blended.include(values);
      }
    };
    if (number >= finest) {
      blend_at(std::min(coarsest - number + 1, 1.0));
      if (number - 1 < finest) blend_at(finest - number + 1);
    }
    finer = range;
  }
  return blends && contains(texture, widen(blended, texture, texel_range, weight_error), words);
}

inline bool within_bound_decoded(const Texture& texture, const Texels& texels, const Lookup& lookup,
                                 const Bits& words) {
  if (is_anisotropic(texture, lookup)) return within_stretch(texture, texels, lookup, words);
  if (!is_cube(texture.path)) return within_bound_on_face(texture, texels, lookup, 0, words);
  const std::array<double, 3> direction{lookup.x, lookup.y, lookup.z};
  const double major = std::max({std::abs(direction[0]), std::abs(direction[1]), std::abs(direction[2])});
  for (int face = 0; face < 6; ++face) {
    if (in_face_frame(face, direction)[2] < major * (1 - coordinate_precision)) continue;
    if (within_bound_on_face(texture, texels, lookup, face, words)) return true;
  }
  return false;
}

}  // namespace detail

// Whether `value` is a result that a correct GPU or software filter may give. docs/sampler.md states the bound.
inline bool within_bound(const Texture& texture, const Texels& texels, const Lookup& lookup, const Bits& value) {
  return detail::with_decoded_texels(texture, texels, [&](const Texture& decoded, const Texels& source) {
    return detail::within_bound_decoded(decoded, source, lookup, value);
  });
}

}  // namespace texbench::sampler
