// From the bits that a channel stores to the number that they stand for.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "texbench/format.hpp"

namespace texbench::sampler {

inline float half_to_float(std::uint32_t bits) {
  const std::uint32_t sign = (bits & 0x8000U) << 16;
  const std::uint32_t magnitude = bits & 0x7fffU;
  if (magnitude >= 0x7c00U) return std::bit_cast<float>(sign | 0x7f800000U | magnitude << 13);
  if (magnitude >= 0x0400U) return std::bit_cast<float>(sign | ((magnitude << 13) + (112U << 23)));
  return std::bit_cast<float>(sign | std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F));
}

// The integer in a channel of an integer or normalized format.
constexpr std::int64_t stored_integer(Format format, std::uint32_t bits) {
  if (!format.is_signed_integer()) return bits;
  const int spare_bits = 32 - 8 * format.channel_bytes();
  return static_cast<std::int32_t>(bits << spare_bits) >> spare_bits;
}

// The stored integer that a normalized format reads as 1.
constexpr std::int64_t full_scale(Format format) {
  return (std::int64_t{1} << (8 * format.channel_bytes() - (format.is_signed_integer() ? 1 : 0))) - 1;
}

// The number that a channel's stored bits stand for.
inline double decode(Format format, std::uint32_t bits) {
  if (format.scalar == Scalar::f32) return std::bit_cast<float>(bits);
  if (format.scalar == Scalar::f16) return half_to_float(bits);
  const auto integer = static_cast<double>(stored_integer(format, bits));
  return format.is_integer() ? integer : std::max(integer / static_cast<double>(full_scale(format)), -1.0);
}

// The word that a kernel receives for a channel that is not filtered.
inline std::uint32_t to_word(Format format, std::uint32_t bits) {
  if (format.scalar == Scalar::f32) return bits;
  if (format.scalar == Scalar::f16) return std::bit_cast<std::uint32_t>(half_to_float(bits));
  if (format.is_integer()) return static_cast<std::uint32_t>(stored_integer(format, bits));
  return std::bit_cast<std::uint32_t>(static_cast<float>(decode(format, bits)));
}

// The number in a word that a kernel received.
inline double from_word(Format format, std::uint32_t word) {
  if (!format.is_integer()) return std::bit_cast<float>(word);
  return format.is_signed_integer() ? static_cast<double>(static_cast<std::int32_t>(word)) : word;
}

}  // namespace texbench::sampler
