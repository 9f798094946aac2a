// Parallel rays through a volume, as kernels/raymarch/rays.cuh has them.
#pragma once

#include "../contenders.hpp"
#include "common/device/vector.hpp"

class Camera {
 public:
  Camera() = default;
  // Without an image or steps, the rays cover the volume.
  Camera(Extent volume, float azimuth, float elevation, std::optional<Extent> given_image, int given_steps)
      : forward_(turned({1, 0, 0}, azimuth, elevation)),
        right_(turned({0, 1, 0}, azimuth, elevation)),
        down_(turned({0, 0, 1}, azimuth, elevation)),
        sides_{static_cast<float>(volume.x), static_cast<float>(volume.y), static_cast<float>(volume.z)} {
    // An image's rows may as well run along the volume's.
    if (std::abs(down_.x) > std::abs(right_.x)) std::swap(right_, down_);
    const auto across = [&](Vector v) {
      return static_cast<int>(
          std::ceil((std::abs(v.x) * sides_.x) + (std::abs(v.y) * sides_.y) + (std::abs(v.z) * sides_.z)));
    };
    image = given_image.value_or(Extent{across(right_), across(down_)});
    steps = given_steps == 0 ? across(forward_) : given_steps;
    const auto back = [](std::int64_t count) { return off_grid - (static_cast<float>(count) / 2); };
    origin_ = moved(moved(moved(moved({}, 0.5F, sides_), back(image.x), right_), back(image.y), down_), back(steps),
                    forward_);
  }

  Extent image;
  int steps = 0;

  // Of all rays, within the volume.
  [[nodiscard]] std::int64_t count_steps() const {
    std::int64_t count = 0;
    for (int y = 0; y < image.y; ++y) {
      for (int x = 0; x < image.x; ++x) {
        const Vector from = moved(moved(origin_, static_cast<float>(x), right_), static_cast<float>(y), down_);
        std::pair<float, float> span(0, steps - 1);
        clip(span, from.x, forward_.x, sides_.x);
        clip(span, from.y, forward_.y, sides_.y);
        clip(span, from.z, forward_.z, sides_.z);
        count += static_cast<std::int64_t>(std::max(span.second - span.first + 1, 0.0F));
      }
    }
    return count;
  }

  [[nodiscard]] Declarations constants() const {
    Declarations constants;
    constants.ints({{"image_width", image.x}, {"image_height", image.y}, {"steps", steps}});
    constants.floats({{"side_x", sides_.x}, {"side_y", sides_.y}, {"side_z", sides_.z}}, "of the volume");
    constants.line(
        "// The first ray's first step, and the way to the next ray of its row, the next row and the next step.");
    for (const auto& [name, v] :
         {std::pair{"origin", origin_}, {"right", right_}, {"down", down_}, {"forward", forward_}})
      constants.floats(
          {{name + std::string("_x"), v.x}, {name + std::string("_y"), v.y}, {name + std::string("_z"), v.z}});
    return constants;
  }

 private:
  static void clip(std::pair<float, float>& span, float from, float along, float side) {
    const float low = 0.53125F - from;
    const float high = side - 0.53125F - from;
    if (along == 0) {
      if (low > 0 || high < 0) span.second = -1;
      return;
    }
    span.first = std::max(span.first, std::ceil((along > 0 ? low : high) / along));
    span.second = std::min(span.second, std::floor((along > 0 ? high : low) / along));
  }

  Vector origin_, forward_, right_, down_, sides_;
};
