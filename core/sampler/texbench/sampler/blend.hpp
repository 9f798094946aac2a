// The filter's multipliers and adders: from weighted texels to the word that a kernel receives.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "texbench/sampler/numbers.hpp"
#include "texbench/sampler/texture.hpp"

namespace texbench::sampler::detail {

struct Tap {
  int weight;  // in 256ths; a texel whose weight was rounded to 0 still spreads its NaN or infinity
  Bits stored;
};

// The texels that the unit blends in one step.
struct Quad {
  std::array<Tap, 4> taps;
  int count = 0;

  [[nodiscard]] const Tap* begin() const { return taps.data(); }
  [[nodiscard]] const Tap* end() const { return taps.data() + count; }
};

// The steps of one lookup: the near and far slice of the finer level, then of the coarser. Those not needed are empty.
// All their weights add up to 256.
using Footprint = std::array<Quad, 4>;

inline std::uint32_t blend_normalized(Format format, const Footprint& footprint, int channel) {
  std::int64_t sum = 0;
  for (const Quad& quad : footprint) {
    for (const Tap& tap : quad) sum += tap.weight * stored_integer(format, tap.stored[channel]);
  }
  // Every result has 16 bits. For snorm8 the unit adds the first terms of a series for 32767 / (127 * 256).
  if (format.scalar == Scalar::unorm8) sum *= 257;
  const std::int64_t steps =
      format.scalar == Scalar::snorm8 ? sum + (((sum >> 4) + (sum >> 12) + 4) >> 3) : (sum + 128) >> 8;
  const std::int64_t one = format.is_signed_integer() ? 32767 : 65535;
  return std::bit_cast<std::uint32_t>(static_cast<float>(std::max(steps, -one)) / static_cast<float>(one));
}

template <int fraction_bits, int exponent_bits, bool has_denormals>
class FloatFilter {
 public:
  // The stored bits of the result.
  static std::uint32_t blend(const Footprint& footprint, int channel) {
    bool finite = true;
    Sum total{};
    for (int near = 0; near < 4; near += 2) {
      if (footprint[near].count + footprint[near + 1].count == 0) continue;
      total = add(total, sum_quad(footprint[near], channel, finite), sum_quad(footprint[near + 1], channel, finite));
    }
    return finite && total.value != 0 ? round(total) : zero_or_not_finite(footprint, channel);
  }

 private:
  static constexpr std::uint32_t sign_bit = 1U << (fraction_bits + exponent_bits);
  static constexpr std::uint32_t fraction_mask = (1U << fraction_bits) - 1;
  static constexpr std::uint32_t nan = sign_bit - 1;
  static constexpr std::uint32_t infinity = nan - fraction_mask;
  static constexpr int guard_bits = 4;
  static constexpr int weight_bits = 8;

  // The unit of `value` lies guard_bits + weight_bits below the last bit of a float with this biased exponent.
  struct Sum {
    std::int64_t value;
    int exponent;
  };

  static int exponent_of(std::uint32_t bits) { return static_cast<int>((bits & infinity) >> fraction_bits); }

  // Texels are aligned to the largest that has any weight, and lose what falls below the guard bits.
  static Sum sum_quad(const Quad& quad, int channel, bool& finite) {
    int largest = 1;
    for (const Tap& tap : quad) {
      finite &= (tap.stored[channel] & infinity) != infinity;
      largest = std::max(largest, tap.weight != 0 ? exponent_of(tap.stored[channel]) : 0);
    }
    std::int64_t value = 0;
    for (const Tap& tap : quad) {
      const std::uint32_t bits = tap.stored[channel];
      const int exponent = exponent_of(bits);
      if (tap.weight == 0 || (exponent == 0 && !has_denormals)) continue;
      const std::int64_t significand = (bits & fraction_mask) | (exponent != 0 ? fraction_mask + 1 : 0);
      const std::int64_t aligned = significand << guard_bits >> std::min(largest - std::max(exponent, 1), 63);
      const int sign = 1 - 2 * static_cast<int>(bits / sign_bit);  // a branch here would be mispredicted
      value += aligned * sign * tap.weight;
    }
    // The accumulator shifts four bits at a time, so its exponents are multiples of four.
    return {value << (largest & 3), largest & ~3};
  }

  static Sum add(Sum a, Sum b, Sum c) {
    const int exponent = std::max({a.exponent, b.exponent, c.exponent});
    const auto aligned = [&](Sum sum) { return sum.value >> std::min(exponent - sum.exponent, 63); };
    return {aligned(a) + aligned(b) + aligned(c), exponent};
  }

  static std::uint32_t zero_or_not_finite(const Footprint& footprint, int channel) {
    bool all_minus_zero = true;
    std::uint32_t not_finite = 0;
    for (const Quad& quad : footprint) {
      for (const Tap& tap : quad) {
        const std::uint32_t bits = tap.stored[channel];
        all_minus_zero &= (has_denormals ? bits : bits & ~fraction_mask) == sign_bit;
        if ((bits & infinity) != infinity) continue;
        not_finite = (bits & fraction_mask) != 0 || (not_finite != 0 && not_finite != bits) ? nan : bits;
      }
    }
    return all_minus_zero ? sign_bit : not_finite;
  }

  // To the nearest float, halves away from zero.
  static std::uint32_t round(Sum sum) {
    const auto magnitude = static_cast<std::uint64_t>(std::abs(sum.value));
    const int scale = sum.exponent - guard_bits - weight_bits;
    int exponent = scale + static_cast<int>(std::bit_width(magnitude)) - 1 - fraction_bits;
    if (has_denormals) exponent = std::max(exponent, 1);
    const int shift = exponent - scale;
    const std::uint64_t significand = shift <= 0 ? magnitude << -shift : ((magnitude >> (shift - 1)) + 1) >> 1;
    const std::int64_t bits = (std::int64_t{exponent - 1} << fraction_bits) + static_cast<std::int64_t>(significand);
    const bool flushed = !has_denormals && bits <= fraction_mask;
    return (sum.value < 0 ? sign_bit : 0) | (flushed ? 0 : static_cast<std::uint32_t>(bits));
  }
};

inline std::uint32_t blend(Format format, const Footprint& footprint, int channel) {
  if (format.scalar == Scalar::f32) return FloatFilter<23, 8, false>::blend(footprint, channel);
  if (format.scalar == Scalar::f16) return to_word(format, FloatFilter<10, 5, true>::blend(footprint, channel));
  return blend_normalized(format, footprint, channel);
}

}  // namespace texbench::sampler::detail
