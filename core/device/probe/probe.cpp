#include "device/probe/probe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "texbench/maths.hpp"

namespace texbench {
namespace {

using sampler::Lookup;
using sampler::Texture;

std::uint64_t scramble(std::uint64_t value) {
  for (int round = 0; round < 3; ++round) value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93U + 1;
  return value ^ (value >> 32);
}

// The standard distributions differ from one library to the next, and a seed should mean the same everywhere.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(scramble(seed)) {}

  // Both ends included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(scramble(++state_) % static_cast<std::uint64_t>(high - low + 1));
  }
  bool one_in(int count) { return between(1, count) == 1; }
  double real(double low, double high) { return low + (high - low) * static_cast<double>(between(0, steps)) / steps; }

 private:
  static constexpr std::int64_t steps = std::int64_t{1} << 40;
  std::uint64_t state_;
};

std::uint32_t float_texel(Scalar scalar, Magnitudes magnitudes, std::uint64_t hash) {
  const int fraction_bits = scalar == Scalar::f16 ? 10 : 23;
  const std::uint32_t top = scalar == Scalar::f16 ? 31 : 255;
  const auto choice = static_cast<std::uint32_t>(hash >> 32);
  std::uint32_t fraction = static_cast<std::uint32_t>(hash) & ((1U << fraction_bits) - 1);
  std::uint32_t exponent = top / 2;
  if (magnitudes == Magnitudes::mixed) exponent += choice % 12 - 6;
  if (magnitudes == Magnitudes::any) {
    const std::array<std::uint32_t, 6> unusual{0, 0, 1, 2, top - 1, top};
    exponent = choice % 16 < unusual.size() ? unusual[choice % 16] : (choice >> 8) % top;
    if ((choice & 16) != 0) fraction = 0;
  }
  return ((choice >> 31) * (top + 1) + exponent) << fraction_bits | fraction;
}

// In texels.
double random_position(Dice& dice, std::int64_t size) {
  const auto whole = static_cast<double>(size);
  switch (dice.between(0, 7)) {
    case 0:
      return dice.real(-1.5 * whole, 2.5 * whole);
    case 1: {
      const double edge = dice.one_in(2) ? whole : 0;
      return edge + (static_cast<double>(dice.between(-1024, 1024)) / 512);
    }
    case 2:
      return static_cast<double>(dice.between(0, 512 * size)) / 512;
    case 3:
      return static_cast<double>(dice.between(-2, 2 * size + 2)) / 2;
    default:
      return dice.real(0, whole);
  }
}

std::array<float, 3> random_direction(Dice& dice, std::int64_t size) {
  const double length = dice.real(0.5, 2);
  const std::int64_t major = dice.between(0, 2);
  std::array<float, 3> direction{};
  for (int axis = 0; axis < 3; ++axis) {
    const double share = axis == major    ? 1
                         : dice.one_in(4) ? 1 - dice.real(0, 1) / static_cast<double>(size)
                                          : dice.real(0, 1);
    direction[axis] = static_cast<float>((dice.one_in(2) ? length : -length) * share);
  }
  return direction;
}

Lookup random_lookup(Dice& dice, const Texture& texture, bool use_gradients) {
  const int axes = sampler::filtered_axes(texture.path);
  const bool cube = sampler::is_cube(texture.path);
  std::array<float, 3> at = cube ? random_direction(dice, texture.extent[0]) : std::array<float, 3>{};
  for (int axis = 0; axis < axes && !cube; ++axis) {
    const std::int64_t size = texture.extent[axis];
    at[axis] = static_cast<float>(random_position(dice, size) / static_cast<double>(texture.normalized ? size : 1));
  }
  Lookup lookup{.x = at[0], .y = at[1], .z = at[2], .use_gradients = use_gradients};
  if (texture.path == Path::tex1dfetch) lookup.index = dice.between(-1, texture.extent[0]);
  if (sampler::is_layered(texture.path)) {
    lookup.layer = static_cast<int>(dice.between(-1, texture.extent[axes] / (cube ? 6 : 1)));
  }
  if (texture.levels > 1) lookup.level = static_cast<float>(dice.real(-0.5, texture.levels - 0.5));
  if (!use_gradients) return lookup;
  const double reach_texels = std::ldexp(1.0, static_cast<int>(dice.between(0, texture.levels - 1)));
  for (auto* gradient : {&lookup.dx, &lookup.dy}) {
    for (int axis = 0; axis < (cube ? 3 : axes); ++axis) {
      const double reach = reach_texels / static_cast<double>(texture.extent[cube ? 0 : axis]);
      (*gradient)[axis] = dice.one_in(4) ? 0 : static_cast<float>(dice.real(-reach, reach));
    }
  }
  return lookup;
}

}  // namespace

sampler::Bits Probe::operator()(std::int64_t x, std::int64_t y, std::int64_t z, int level) const {
  const std::uint64_t texel = scramble(seed + level) + x + texture.extent[0] * (y + texture.extent[1] * z);
  const Format format = sampler::is_compressed(texture.encoding) ? Format{Scalar::u32, 4} : texture.format;
  sampler::Bits bits{};
  for (int c = 0; c < format.channels; ++c) {
    const std::uint64_t hash = scramble(4 * texel + c);
    bits[c] = format.is_float() ? float_texel(format.scalar, magnitudes, hash)
                                : static_cast<std::uint32_t>(hash >> (64 - 8 * format.channel_bytes()));
  }
  return bits;
}

Texture random_texture(Path path, Format format, std::uint64_t seed, bool long_axis) {
  Dice dice(seed);
  const int axes = sampler::filtered_axes(path);
  const bool cube = sampler::is_cube(path);
  Texture texture{.path = path, .format = format};
  for (int axis = 0; axis < axes; ++axis) texture.extent[axis] = dice.between(1, long_axis ? 3 : 20);
  if (long_axis) texture.extent[dice.between(0, axes - 1)] = dice.between(1000, 16384);
  if (cube) texture.extent[0] = texture.extent[1] = long_axis ? dice.between(100, 300) : texture.extent[0];
  if (sampler::is_layered(path)) texture.extent[axes] = dice.between(1, 3);
  if (cube) texture.extent[2] *= 6;
  if (path == Path::tex1dfetch) return texture;

  const auto random_filter = [&] { return format.is_integer() || dice.one_in(4) ? Filter::point : Filter::linear; };
  if (path == Path::tex2d_gather) {
    texture.gather_channel = static_cast<int>(dice.between(0, format.channels - 1));
  } else {
    texture.filter = random_filter();
  }
  const std::int64_t longest = *std::max_element(texture.extent.begin(), texture.extent.begin() + axes);
  if (has_mipmaps(path) && longest > 1 && dice.one_in(2)) {
    const auto full_chain = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(longest)));
    texture.levels = static_cast<int>(dice.between(2, full_chain));
    texture.mip_filter = random_filter();
  }
  texture.normalized = cube || texture.levels > 1 || dice.one_in(2);
  texture.address = static_cast<Address>(dice.between(0, texture.normalized ? 3 : 1));
  texture.seamless = cube && dice.one_in(2);
  return texture;
}

Texture with_further_settings(Texture texture, sampler::Encoding encoding, std::uint64_t seed) {
  Dice dice(3 * seed);
  texture.encoding = encoding;
  texture.format = sampler::decoded_format(texture);
  texture.gather_channel %= texture.format.channels;
  for (int axis = 0; axis < 2 && sampler::is_compressed(encoding); ++axis)
    texture.extent[axis] = round_up<std::int64_t>(texture.extent[axis], sampler::block_side);
  if (texture.path == Path::tex1dfetch) return texture;
  for (auto* address : {&texture.address_y, &texture.address_z})
    *address = static_cast<Address>(dice.between(0, texture.normalized ? 3 : 1));
  if (dice.one_in(2)) std::ranges::generate(texture.border_color, [&] { return dice.real(-1.2, 1.2); });
  if (texture.levels == 1) return texture;
  if (dice.one_in(2)) texture.level_bias = static_cast<float>(dice.real(-2, 2));
  if (dice.one_in(3)) {
    texture.min_level = static_cast<float>(dice.real(0, texture.levels - 1));
    texture.max_level = static_cast<float>(dice.real(texture.min_level, texture.levels));
  }
  if (sampler::has_anisotropy(texture.path) && !texture.format.is_integer() && dice.one_in(2))
    texture.max_anisotropy = static_cast<int>(dice.between(2, sampler::most_anisotropy));
  return texture;
}

Probe random_probe(const Texture& texture, Magnitudes magnitudes, std::uint64_t seed, std::size_t lookup_count) {
  Dice dice(~seed);
  const bool use_gradients = texture.levels > 1 && dice.one_in(2);
  Probe probe{texture, magnitudes, seed, std::vector<Lookup>(lookup_count)};
  for (Lookup& lookup : probe.lookups) lookup = random_lookup(dice, texture, use_gradients);
  return probe;
}

std::string describe(const Texture& texture) {
  const auto address = [&](int axis) { return spelling(sampler::address_of(texture, axis)); };
  return fmt::format(
      "{} {} {} filter={} address={}+{}+{} border_color={} normalized={} seamless={} levels={} mip_filter={} "
      "level_bias={} min_level={} max_level={} max_anisotropy={}",
      spelling(texture.path), sampler::format_name(texture.format, texture.encoding), fmt::join(texture.extent, "x"),
      spelling(texture.filter), address(0), address(1), address(2), texture.border_color, texture.normalized,
      texture.seamless, texture.levels, spelling(texture.mip_filter), texture.level_bias, texture.min_level,
      texture.max_level, texture.max_anisotropy);
}

}  // namespace texbench
