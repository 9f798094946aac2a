// Texel formats: a scalar type and one, two or four channels. Needs no CUDA.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "texbench/host_device.hpp"
#include "texbench/words.hpp"

namespace texbench {

enum class Scalar : std::uint8_t { unorm8, snorm8, unorm16, snorm16, f16, f32, u8, u16, u32, s8, s16, s32 };

template <>
struct Spellings<Scalar> {
  static constexpr std::array<std::string_view, 12> all{"unorm8", "snorm8", "unorm16", "snorm16", "f16", "f32",
                                                        "u8",     "u16",    "u32",     "s8",      "s16", "s32"};
};

struct Format {
  Scalar scalar = Scalar::f32;
  int channels = 1;

  // Integer formats are read as integers, and cannot be filtered. All others are read as floats.
  [[nodiscard]] TEXBENCH_HD constexpr bool is_integer() const { return scalar >= Scalar::u8; }
  [[nodiscard]] TEXBENCH_HD constexpr bool is_normalized() const { return scalar <= Scalar::snorm16; }
  [[nodiscard]] TEXBENCH_HD constexpr bool is_float() const { return !is_integer() && !is_normalized(); }
  [[nodiscard]] TEXBENCH_HD constexpr bool is_signed_integer() const {
    return scalar == Scalar::snorm8 || scalar == Scalar::snorm16 || scalar >= Scalar::s8;
  }
  [[nodiscard]] TEXBENCH_HD constexpr int channel_bytes() const {
    if (scalar <= Scalar::snorm8 || scalar == Scalar::u8 || scalar == Scalar::s8) return 1;
    return scalar == Scalar::f32 || scalar == Scalar::u32 || scalar == Scalar::s32 ? 4 : 2;
  }
  [[nodiscard]] TEXBENCH_HD constexpr int texel_bytes() const { return channel_bytes() * channels; }

  friend constexpr bool operator==(Format, Format) = default;
};

// Every format: each scalar with one, two and four channels.
inline constexpr auto all_formats = [] {
  std::array<Format, Spellings<Scalar>::all.size() * 3> formats{};
  for (std::size_t i = 0; i < formats.size(); ++i) formats[i] = {static_cast<Scalar>(i / 3), 1 << (i % 3)};
  return formats;
}();

inline std::string to_string(Format format) {
  return std::string(spelling(format.scalar)) + (format.channels > 1 ? "x" + std::to_string(format.channels) : "");
}

constexpr std::optional<Format> parse_format(std::string_view text) {
  const int channels = text.ends_with("x2") ? 2 : text.ends_with("x4") ? 4 : 1;
  if (channels > 1) text.remove_suffix(2);
  const auto scalar = parse_word<Scalar>(text);
  if (!scalar) return std::nullopt;
  return Format{*scalar, channels};
}

}  // namespace texbench
