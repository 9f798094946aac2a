// What a lookup gives in double precision, and how far from it a correct read may be.
#pragma once

#include <texbench/view.hpp>

#include "field.hpp"

// The texels that a lookup blends, and their weights. The coordinate must lie between the outermost texels' centres.
class Blend {
 public:
  Blend(const texbench::ImageRequest& request, Coordinate at, bool linear) {
    const std::array<double, 3> position{at.x, at.y, at.z};
    const std::array<std::int64_t, 3> sides{request.extent.x, request.extent.y, request.extent.z};
    std::int64_t stride = request.format.channels;
    for (int a = 0; a < texbench::filtered_axes(request.space); ++a) {
      const double from_centre = position[a] - (linear ? 0.5 : 0);
      const auto whole = static_cast<std::int64_t>(from_centre);
      first_ += whole * stride;
      if (linear) split(stride, from_centre - static_cast<double>(whole));
      stride *= sides[a];
    }
    first_ += at.index * stride;
  }

  [[nodiscard]] double of(const std::vector<double>& values, int channel) const {
    double sum = 0;
    for (int i = 0; i < count_; ++i) sum += weights_[i] * values[first_ + offsets_[i] + channel];
    return sum;
  }

  // The least and the greatest of the texels.
  [[nodiscard]] std::pair<double, double> range(const std::vector<double>& values, int channel) const {
    double least = values[first_ + channel];
    double greatest = least;
    for (int i = 1; i < count_; ++i) {
      least = std::min(least, values[first_ + offsets_[i] + channel]);
      greatest = std::max(greatest, values[first_ + offsets_[i] + channel]);
    }
    return {least, greatest};
  }

 private:
  void split(std::int64_t stride, double fraction) {
    for (int i = 0; i < count_; ++i) {
      offsets_[count_ + i] = offsets_[i] + stride;
      weights_[count_ + i] = weights_[i] * fraction;
      weights_[i] *= 1 - fraction;
    }
    count_ *= 2;
  }

  std::int64_t first_ = 0;
  int count_ = 1;
  std::array<std::int64_t, 8> offsets_{};
  std::array<double, 8> weights_{1};
};

// The filter error beyond which a read is wrong, not inexact. docs/plugins/accuracy.md has the same table.
class Bound {
 public:
  // `scale` is what a delivered 1 is worth in the field's units.
  Bound(const texbench::ImageRequest& request, double scale) {
    const Format format = request.format;
    const bool texture = info(request.path).unit == texbench::Unit::texture;
    if (format.is_normalized()) absolute_ = 0x1p-20 * scale;
    // A gather returns snorm8 in steps of 1/32767.
    if (texture && format.scalar == texbench::Scalar::snorm8) absolute_ = 0x1p-15 * scale;
    if (!texture || request.filter != Filter::linear) return;

    const int axes = texbench::filtered_axes(request.space);
    of_range_ = (axes + (1 << (axes - 1))) / 256.0;
    if (format.is_normalized()) absolute_ = 0x1p-13 * scale;
    if (format.scalar == texbench::Scalar::f16) {
      of_largest_ = 0x1p-10;
      absolute_ = 0x1p-24;  // the step between denormals
    }
  }

  [[nodiscard]] double between(double least, double greatest) const {
    return (of_range_ * (greatest - least)) + (of_largest_ * std::max(-least, greatest)) + absolute_;
  }

 private:
  double of_range_ = 0;
  double of_largest_ = 0x1p-20;
  double absolute_ = 0x1p-126;  // the filter drops f32 denormals
};
