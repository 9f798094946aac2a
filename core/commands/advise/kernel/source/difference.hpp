#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace texbench::own {

// Floats (f), signed integers (i) or unsigned ones (u).
struct Numbers {
  std::string_view bytes;
  char kind;
  std::size_t size;

  [[nodiscard]] std::size_t count() const { return bytes.size() / size; }

  template <class T>
  [[nodiscard]] double as(std::size_t i) const {
    T number;
    std::memcpy(&number, &bytes[i * sizeof(T)], sizeof(T));
    return static_cast<double>(number);
  }

  double operator[](std::size_t i) const {
    if (kind == 'f' && size > 2) return size == 4 ? as<float>(i) : as<double>(i);
    if (kind == 'i' && size > 2) return size == 4 ? as<std::int32_t>(i) : as<std::int64_t>(i);
    if (kind == 'u' && size > 2) return size == 4 ? as<std::uint32_t>(i) : as<std::uint64_t>(i);
    if (kind == 'i') return size == 1 ? as<std::int8_t>(i) : as<std::int16_t>(i);
    if (kind == 'u') return size == 1 ? as<std::uint8_t>(i) : as<std::uint16_t>(i);
    const auto half = static_cast<int>(as<std::uint16_t>(i));
    const int exponent = half / 1024 % 32;
    const double magnitude = std::ldexp((half % 1024) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    return exponent == 31 ? NAN : half < 32768 ? magnitude : -magnitude;
  }
};

// The least and the most of the finite ones.
inline std::pair<double, double> range_of_numbers(const Numbers& numbers) {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (std::size_t i = 0; i < numbers.count(); ++i) {
    if (const double number = numbers[i]; std::isfinite(number))
      least = std::min(least, number), most = std::max(most, number);
  }
  return least <= most ? std::pair(least, most) : std::pair(0.0, 0.0);
}

// As shares of a range, up to 1. That is also what a finite number is from one that isn't.
struct Difference {
  double largest = 0, rms = 0;
};

inline Difference difference(const Numbers& one, std::string_view other_bytes, double range) {
  if (one.bytes == other_bytes) return {};
  const Numbers other{other_bytes, one.kind, one.size};
  double largest = 0;
  double squares = 0;
  for (std::size_t i = 0; i < one.count(); ++i) {
    const double a = one[i];
    const double b = other[i];
    const double apart = std::abs(a - b) / range;
    const double share = apart < 1 ? apart : std::isfinite(a) || std::isfinite(b) ? 1 : 0;
    largest = std::max(largest, share), squares += share * share;
  }
  return {largest, std::sqrt(squares / static_cast<double>(one.count()))};
}

}  // namespace texbench::own
