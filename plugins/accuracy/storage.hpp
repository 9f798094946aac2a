// A field rounded to a format.
#pragma once

#include <cuda_fp16.h>

#include <cstring>

#include "field.hpp"

// Floats hold the field's numbers as they are. A normalized format spreads the field's range over all of its own.
struct StoredField {
  double scale = 1, offset = 0;  // from what a read delivers to the field's units
  std::vector<std::byte> bytes;
  std::vector<double> values;  // what the bytes stand for, exactly

  StoredField() = default;
  StoredField(const Field& field, Format format) : bytes(field.values.size() * format.channel_bytes()) {
    if (format.is_normalized()) {
      scale = (field.highest - field.lowest) / (format.is_signed_integer() ? 2 : 1);
      offset = field.highest - scale;
    }
    values.reserve(field.values.size());
    for (const double value : field.values) {
      std::byte* place = &bytes[values.size() * format.channel_bytes()];
      values.push_back(decoded(store(format, (value - offset) / scale, place)));
    }
  }

  [[nodiscard]] double decoded(double delivered) const { return (delivered * scale) + offset; }

 private:
  // Writes the format's nearest number, and returns it.
  static double store(Format format, double value, std::byte* place) {
    const auto write = [&](auto stored) { std::memcpy(place, &stored, sizeof stored); };
    if (format.scalar == texbench::Scalar::f32) {
      write(static_cast<float>(value));
      return static_cast<float>(value);
    }
    if (format.scalar == texbench::Scalar::f16) {
      const __half half = __double2half(value);
      write(static_cast<__half_raw>(half).x);
      return __half2float(half);
    }
    const double top = (1 << ((8 * format.channel_bytes()) - (format.is_signed_integer() ? 1 : 0))) - 1;
    const long whole = std::lround(value * top);
    format.channel_bytes() == 1 ? write(static_cast<std::uint8_t>(whole)) : write(static_cast<std::uint16_t>(whole));
    return static_cast<double>(whole) / top;
  }
};
