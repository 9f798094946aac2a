// What the texture unit returns, bit for bit.
#pragma once

#include "texbench/sampler/blend.hpp"
#include "texbench/sampler/footprint.hpp"
#include "texbench/sampler/mip_level.hpp"

namespace texbench::sampler {
namespace detail {

inline Bits to_words(Format format, const Bits& stored) {
  Bits words{};
  for (int c = 0; c < format.channels; ++c) words[c] = to_word(format, stored[c]);
  return words;
}

// Each value goes through the filter alone, at full weight.
inline Bits gather(const Texture& texture, const Level& level, const Place& place) {
  const Index first = texel_at(texture, level, place);
  const int channel = texture.gather_channel & 3;
  Footprint alone;
  alone[0].count = 1;
  Bits words{};
  for (int i = 0; i < 4; ++i) {
    const Bits stored = level.read(offset(first, gather_order[i]));
    alone[0].taps[0] = {256, stored};
    words[i] =
        texture.format.is_integer() ? to_word(texture.format, stored[channel]) : blend(texture.format, alone, channel);
  }
  return words;
}

}  // namespace detail

// The words that a kernel receives: float bits, or integers extended to 32 bits. Unused channels are 0.
inline Bits sample(const Texture& texture, const Texels& texels, const Lookup& lookup) {
  const detail::Place place = detail::place_of(texture, lookup);
  const int mip = detail::fixed_level(texture, lookup);
  const detail::Level level(texture, texels, mip >> 8, lookup.layer, place.face);
  if (texture.path == Path::tex1dfetch) return detail::to_words(texture.format, level.read({lookup.index, 0, 0}));
  if (texture.path == Path::tex2d_gather) return detail::gather(texture, level, place);
  if (!detail::is_filtered(texture) && !detail::blends_levels(texture)) {
    return detail::to_words(texture.format, level.read(detail::texel_at(texture, level, place)));
  }
  const int coarser_weight = mip & 255;
  detail::Footprint footprint;
  detail::add_level(texture, level, place, 256 - coarser_weight, footprint[0], footprint[1]);
  if (coarser_weight != 0) {
    const detail::Level coarser(texture, texels, level.number + 1, lookup.layer, place.face);
    detail::add_level(texture, coarser, place, coarser_weight, footprint[2], footprint[3]);
  }
  Bits words{};
  for (int c = 0; c < texture.format.channels; ++c) words[c] = detail::blend(texture.format, footprint, c);
  return words;
}

// Whether `sample` gives the H100's bits for every lookup in this mode. Gradients make no difference to that.
inline bool is_exact(const Texture& texture, [[maybe_unused]] bool use_gradients = false) {
  if (info(texture.path).unit != Unit::texture || texture.filter == Filter::linear_software) return false;
  if (texture.format.is_integer() && texture.mip_filter != Filter::point) return false;
  return !is_cube(texture.path);  // see onto_cube
}

}  // namespace texbench::sampler
