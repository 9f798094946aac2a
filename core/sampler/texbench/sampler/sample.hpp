// The texture unit's own arithmetic.
#pragma once

#include <bit>
#include <cmath>

#include "texbench/sampler/ideal.hpp"

namespace texbench::sampler {
namespace detail {

inline std::uint32_t round_sum(Format format, double sum) {
  if (format.is_normalized()) {
    const double top = format.is_signed_integer() ? 32767 : 65535;
    const double steps = std::floor(sum * top / static_cast<double>(full_scale(format)) + 0.5);
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::max(steps, -top) / top));
  }
  int exponent = 0;
  std::frexp(sum, &exponent);
  const int last = format.scalar == Scalar::f32 ? std::max(exponent - 24, -149) : std::max(exponent - 11, -24);
  return std::bit_cast<std::uint32_t>(static_cast<float>(std::ldexp(std::round(std::ldexp(sum, -last)), last)));
}

}  // namespace detail

// The words that a kernel receives. Unused channels are 0.
inline Bits sample(const Texture& texture, const Texels& texels, const Lookup& lookup) {
  using namespace detail;
  const Format format = texture.format;
  const int face = face_of(texture, lookup);
  const double lod = level_in_force(texture, ideal_level(texture, lookup));
  const Level level(texture, texels, static_cast<int>(lod), lookup.layer, face);
  const Position at = ideal_position(texture, level, lookup, face);
  Bits words{};
  if (!has_footprint(texture) && lod == level.number) {
    const Bits bits = level.read(first_texel(texture, level, at));
    for (int c = 0; c < format.channels; ++c) words[c] = to_word(format, bits[c]);
    return words;
  }
  Index first{};
  Index fraction{};
  for (int axis = 0; axis < level.axes; ++axis) {
    auto fixed = static_cast<std::int64_t>(std::floor(at[axis] * 256 - 127.5));
    if (level.address == Address::clamp && !level.seamless && is_filtered(texture)) {
      fixed = std::clamp<std::int64_t>(fixed, 0, (level.extent[axis] - 1) * 256);
    }
    first[axis] = fixed >> 8;
    fraction[axis] = fixed & 255;
  }
  if (texture.path == Path::tex2d_gather) {
    for (int i = 0; i < 4; ++i) {
      words[i] = to_word(format, level.read(offset(first, gather_order[i]))[texture.gather_channel & 3]);
    }
    return words;
  }
  if (lod != level.number || level.seamless) {
    const Values values = ideal(texture, texels, lookup);
    for (int c = 0; c < format.channels; ++c) words[c] = std::bit_cast<std::uint32_t>(static_cast<float>(values[c]));
    return words;
  }
  if (is_halved(texture)) fraction[1] = 128;
  Values sums{};
  for (int corner = 0; corner < 1 << level.axes; ++corner) {
    const std::int64_t slice = (corner & 4) != 0 ? fraction[2] : 256 - fraction[2];
    const std::int64_t right = (slice * fraction[0] + 128) >> 8;
    const std::int64_t column = (corner & 1) != 0 ? right : slice - right;
    const std::int64_t lower = (column * fraction[1] + 127 + (corner & 1)) >> 8;
    const std::int64_t weight = (corner & 2) != 0 || is_halved(texture) ? lower : column - lower;
    const Bits bits = level.read(corner_of(first, corner));
    for (int c = 0; c < format.channels; ++c) {
      const double texel =
          format.is_float() ? decode(format, bits[c]) : static_cast<double>(stored_integer(format, bits[c]));
      sums[c] += texel * static_cast<double>(weight) / 256;
    }
  }
  for (int c = 0; c < format.channels; ++c) words[c] = round_sum(format, sums[c]);
  return words;
}

// Whether `sample` gives the H100's bits for every lookup in this mode.
inline bool is_exact(const Texture& texture, bool use_gradients = false) {
  return !use_gradients && !detail::has_footprint(texture) && !detail::uses_normalized(texture);
}

}  // namespace texbench::sampler
