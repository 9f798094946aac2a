// The room in shared memory for the texels under a tile.
#pragma once

#include <numeric>

#include "../gpu.hpp"
#include "tiles.hpp"

class StagedBox {
 public:
  StagedBox(const Plane& plane, const WarpVariant& variant, Staging staging)
      : plane_(plane),
        tile_(variant.tile),
        by_engine_(staging == Staging::tma),
        is_paired_(variant.is_paired && can_pair(plane, staging)),
        pitch_rank_(variant.pitch_rank) {
    const Point span = widest_span();
    const auto texels = [&](double length, int axis) {
      return static_cast<int>(std::min(length + (2 * slack()), 1e6)) + 1 + plane.form.sampling.taps(axis);
    };
    columns_ = texels(span.x, 0);
    rows_ = texels(span.y, 1);
    const int bytes = plane.pixel_bytes();
    pieces_ = divide_up((columns_ * bytes) + 16 - std::gcd(bytes, 16) + (skew() != 0 ? 15 : 0), 16);
    if (is_paired_) pieces_ = divide_up(columns_ + 7, 8);
    pitch_ = least_pitch() + (16 * (pitches - 1));
  }

  // Kernels of 8 bits blend in fixed point.
  static bool is_fixed_point(const Plane& plane) {
    return plane.form.format.scalar == Scalar::unorm8 && plane.form.sampling.blend == Blend::linear;
  }

  static bool can_pair(const Plane& plane, Staging staging) {
    return staging == Staging::shared && plane.is_affine() && plane.pixel_bytes() == 1 && plane.form.clamps_early() &&
           plane.form.extent.x % 16 == 0;
  }

  // Until then it is the widest of those that may be chosen.
  void choose_pitch() { pitch_ = calmest_pitch(); }
  [[nodiscard]] int pitch() const { return pitch_; }
  [[nodiscard]] int rows() const { return rows_; }
  // With room for a tap of no weight past the last row, and for the copy engine's barrier.
  [[nodiscard]] std::int64_t shared_bytes() const {
    return round_up<std::int64_t>(std::int64_t{pitch_} * (rows_ + 1), 16) + 64;
  }

  [[nodiscard]] bool fits(const Host& host) const {
    // An instruction takes a row's number as a byte, and the copy engine's boxes have at most 256 words a side.
    return shared_bytes() + 512 <= shared_bytes_limit(host) && pieces_ <= tile_.threads &&
           (!is_paired_ || rows_ * pieces_ <= 24 * tile_.threads) && rows_ <= 255 && (!by_engine_ || pitch_ <= 1024);
  }

  [[nodiscard]] Template source() const {
    const auto& [right, down, origin] = plane_.matrix;
    const double area = std::abs((double{right[0]} * down[1]) - (double{right[1]} * down[0]));
    const bool is_turned = plane_.is_affine() && area > 1e-3 &&
                           widest_span().x * widest_span().y > 1.1 * area * tile_.width * tile_.height;
    Declarations box;
    box.ints({{"box_columns", columns_}, {"box_rows", rows_}}, "the most texels under a tile");
    box.ints({{"pieces", pieces_}, {"pitch", pitch_}}, "of a row in shared memory: pieces of 16 bytes, and bytes");
    if (plane_.is_affine()) box.floats({{"slack", static_cast<float>(slack())}}, "for the rounding of coordinates");
    if (plane_.unit) {
      box.ints({{"unit_batch", std::min(tile_.count(), plane_.form.sampling.blend > Blend::linear ? 4 : 16)}},
               "pixels that the texture reads before any is stored");
    }
    Template source = plane_.source();
    set_tile(source, plane_, tile_, box);
    source.set("ENGINE", by_engine_).set("PAIRED", is_paired_).set("SKEWED", skew() != 0).set("TURNED", is_turned);
    source.set("BLOCK_LEAST")
        .set("WORD_TEXELS", plane_.pixel_bytes() >= 4 && plane_.form.format.channels != 3)
        .set("FIXED_POINT", is_fixed_point(plane_))
        .set("CLAMPS_EARLY", plane_.form.clamps_early());
    return source;
  }

 private:
  static constexpr int pitches = 8;  // that differ in their banks

  [[nodiscard]] double slack() const { return plane_.is_affine() ? (1.0 / 64) + (0x1p-21 * plane_.reach) : 0.5; }
  [[nodiscard]] int skew() const { return static_cast<int>(plane_.form.extent.x * plane_.pixel_bytes() % 16); }

  // Under a map or a perspective, that of nearly all tiles. The rest read the source where it lies.
  [[nodiscard]] Point widest_span() const {
    const auto& [right, down, origin] = plane_.matrix;
    const auto along = [&](int axis) {
      return (std::abs(double{right.at(axis)}) * (tile_.width - 1)) +
             (std::abs(double{down.at(axis)}) * (tile_.height - 1));
    };
    if (plane_.is_affine()) return {along(0), along(1)};
    std::vector<double> widths;
    std::vector<double> heights;
    plane_.survey([&](std::int64_t x, std::int64_t y) {
      std::array<double, 9> u{};
      std::array<double, 9> v{};
      for (int i = 0; i < 9; ++i) {
        const Point point = plane_.at(x + (i % 3 * (tile_.width - 1) / 2), y + (i / 3 * (tile_.height - 1) / 2));
        u.at(i) = point.x;
        v.at(i) = point.y;
      }
      widths.push_back(std::ranges::max(u) - std::ranges::min(u));
      heights.push_back(std::ranges::max(v) - std::ranges::min(v));
    });
    std::ranges::sort(widths);
    std::ranges::sort(heights);
    return {widths.at(Plane::surveyed * 31 / 32) + 1, heights.at(Plane::surveyed * 31 / 32) + 1};
  }

  // A row lies at the same place within 16 bytes as it does in the source, so that whole pieces can be copied.
  [[nodiscard]] int least_pitch() const { return (16 * pieces_) + (skew() != 0 ? 16 + skew() : 0); }

  [[nodiscard]] int calmest_pitch() const {
    const int bytes = is_paired_ ? 2 : plane_.pixel_bytes();
    std::array<std::pair<int, int>, pitches> ranked{};
    for (int i = 0; i < pitches; ++i) ranked.at(i) = {i, least_pitch() + (16 * i)};  // a wider tile must earn its room
    for (int trial = 0; trial < 24; ++trial) {
      std::array<Point, 32> points{};
      for (int lane = 0; lane < 32; ++lane) {
        points.at(lane) =
            plane_.at((plane_.output.x * (trial % 5) / 7) + trial + (std::int64_t{lane} % tile_.across * tile_.run),
                      (plane_.output.y * (trial / 5) / 7) + (lane / tile_.across));
      }
      for (auto& [turns, pitch] : ranked) {
        std::array<std::int64_t, 32> addresses{};
        for (int lane = 0; lane < 32; ++lane)
          addresses.at(lane) = (std::llround(points.at(lane).y) * pitch) + (std::llround(points.at(lane).x) * bytes);
        turns += 2 * bank_turns(addresses, plane_.form.format.channels == 3 ? 4 : bytes);
      }
    }
    std::ranges::sort(ranked);
    return ranked.at(pitch_rank_).second;
  }

  const Plane& plane_;
  Tile tile_;
  bool by_engine_, is_paired_;
  int pitch_rank_;
  int columns_ = 0, rows_ = 0, pieces_ = 0, pitch_ = 0;
};
