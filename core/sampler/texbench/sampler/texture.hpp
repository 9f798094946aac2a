// What the model is asked: a texture with its sampler settings, its texels, and one lookup.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "texbench/format.hpp"
#include "texbench/sampler/encoding.hpp"
#include "texbench/words.hpp"

namespace texbench::sampler {

// A texel's position, or a texture's size.
using Index = std::array<std::int64_t, 3>;

// One 32-bit word a channel.
using Bits = std::array<std::uint32_t, 4>;

inline constexpr int most_anisotropy = 16;

// The unit has 1, 2, 4, 6, 8, 10, 12 and 16, and takes the next below what was asked for.
constexpr int anisotropy_in_force(int asked) {
  return asked >= most_anisotropy ? most_anisotropy : asked >= 12 ? 12 : asked >= 2 ? asked / 2 * 2 : 1;
}

struct Texture {
  Path path = Path::tex2d;
  Format format{};
  Filter filter = Filter::point;
  Address address = Address::clamp;  // of x, and of the other axes unless they have their own
  bool normalized = false;
  // Layers are the last axis used: {w, layers, 1}, {w, h, layers}. A cubemap is {n, n, 6 * layers}.
  Index extent{1, 1, 1};
  bool seamless = false;
  int levels = 1;
  Filter mip_filter = Filter::point;
  int gather_channel = 0;
  std::optional<Address> address_y{}, address_z{};
  std::array<float, 4> border_color{};
  Encoding encoding = Encoding::none;  // any other takes the place of `format`
  int max_anisotropy = 1;
  float level_bias = 0;
  float min_level = 0, max_level = 1000;  // after the bias
};

struct Lookup {
  float x = 0, y = 0, z = 0;  // a position, or a cubemap's direction
  std::int64_t index = 0;     // for tex1dfetch
  int layer = 0;
  float level = 0;
  bool use_gradients = false;  // choose the level from dx and dy
  std::array<float, 3> dx{}, dy{};
};

// A view of any callable (x, y, z, level) -> Bits that gives the stored bits of each channel, zero-extended.
// It is asked only for texels that exist. Of a compressed texture it is asked for blocks, and gives their bytes as
// little-endian words. Like a string_view, it must not outlive what it refers to.
class Texels {
 public:
  template <class Source>
    requires(!std::is_same_v<Source, Texels> &&
             std::is_invocable_r_v<Bits, const Source&, std::int64_t, std::int64_t, std::int64_t, int>)
  Texels(const Source& source) {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_function_v<Source>) {
      source_.function = reinterpret_cast<void (*)()>(&source);
      read_ = [](Pointer from, const Index& at, int level) -> Bits {
        return reinterpret_cast<Source*>(from.function)(at[0], at[1], at[2], level);
      };
    } else {
      source_.object = &source;
      read_ = [](Pointer from, const Index& at, int level) -> Bits {
        return (*static_cast<const Source*>(from.object))(at[0], at[1], at[2], level);
      };
    }
  }

  [[nodiscard]] Bits at(const Index& index, int level) const { return read_(source_, index, level); }

 private:
  union Pointer {
    const void* object;
    void (*function)();
  };
  Pointer source_{};
  Bits (*read_)(Pointer, const Index&, int);
};

constexpr bool is_cube(Path path) { return info(path).space == Space::cube || info(path).space == Space::cube_layers; }

constexpr bool is_layered(Path path) {
  const Space space = info(path).space;
  return space == Space::line_layers || space == Space::image_layers || space == Space::cube_layers;
}

// The axes along which a path filters and its mipmaps shrink. Layers and faces are not among them.
constexpr int filtered_axes(Path path) {
  const Space space = info(path).space;
  if (space == Space::volume) return 3;
  return space == Space::index || space == Space::line || space == Space::line_layers ? 1 : 2;
}

// The paths on which the model filters along the longer gradient.
constexpr bool has_anisotropy(Path path) { return path == Path::tex2d || path == Path::tex2d_layered; }

// x is axis 0.
constexpr Address address_of(const Texture& texture, int axis) {
  return axis == 0 ? texture.address : (axis == 1 ? texture.address_y : texture.address_z).value_or(texture.address);
}

constexpr bool has_border_color(const Texture& texture) { return std::bit_cast<Bits>(texture.border_color) != Bits{}; }

// The format of the texels that are filtered.
constexpr Format decoded_format(const Texture& texture) {
  return texture.encoding == Encoding::none ? texture.format : encoding_info(texture.encoding).decoded;
}

// How many words of a result carry a value.
constexpr int result_channels(const Texture& texture) {
  return texture.path == Path::tex2d_gather ? 4 : decoded_format(texture).channels;
}

constexpr Index level_extent(const Texture& texture, int level) {
  Index extent = texture.extent;
  for (int axis = 0; axis < filtered_axes(texture.path); ++axis) {
    extent[axis] = std::max<std::int64_t>(extent[axis] >> level, 1);
  }
  return extent;
}

// The same in what Texels gives: blocks, if the texture is compressed.
constexpr Index stored_extent(const Texture& texture, int level) {
  Index extent = level_extent(texture, level);
  for (int axis = 0; axis < 2 && is_compressed(texture.encoding); ++axis)
    extent[axis] = (extent[axis] + block_side - 1) / block_side;
  return extent;
}

}  // namespace texbench::sampler
