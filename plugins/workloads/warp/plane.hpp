// One plane of a warp: its source, and the way from an output pixel to it.
#pragma once

#include "../resampling.hpp"

struct Point {
  double x, y;
};

// As the kernel's constants have it. The third of each is the divisor's, under perspective.
struct Matrix {
  std::array<float, 3> right{1, 0, 0}, down{0, 1, 0}, origin{0, 0, 1};

  [[nodiscard]] bool has_perspective() const { return right[2] != 0 || down[2] != 0 || origin[2] != 1; }
  [[nodiscard]] bool is_shift() const { return right == Matrix().right && down == Matrix().down && origin[2] == 1; }
  [[nodiscard]] double row(int i, double x, double y) const {
    return origin.at(i) + (x * right.at(i)) + (y * down.at(i));
  }
  [[nodiscard]] Point operator()(double x, double y) const {
    return {row(0, x, y) / row(2, x, y), row(1, x, y) / row(2, x, y)};
  }
};

struct Plane {
  std::string name{};  // "luma" or "chroma"; empty if it is the only one
  Form form{};
  std::optional<Form> unit{};  // the texture that serves half of a split's tiles
  Extent output{};
  Matrix matrix{};
  // A remap follows the user's map, or else bends the matrix as a lens does: by so much per square texel from the
  // centre.
  bool is_mapped = false;
  std::optional<Map> map{};
  float distortion = 0;
  int map_step = 1;  // 2 for chroma, which takes every other of the luma's coordinates
  double reach = 0;  // of all coordinates

  [[nodiscard]] std::string prefix(const char* joint = "_") const { return name.empty() ? "" : name + joint; }
  // The one that names the contender, and errs the most.
  [[nodiscard]] const Form& leading_form() const { return unit ? *unit : form; }
  [[nodiscard]] bool is_affine() const { return !is_mapped && !matrix.has_perspective(); }
  [[nodiscard]] int pixel_bytes() const { return form.format.texel_bytes(); }
  [[nodiscard]] Point centre() const {
    return {static_cast<double>(form.extent.x * map_step) / 2, static_cast<double>(form.extent.y * map_step) / 2};
  }
  [[nodiscard]] float mip_level() const { return std::log2(std::ranges::max(form.sampling.box)); }

  // Near enough to plan by.
  [[nodiscard]] Point at(std::int64_t x, std::int64_t y) const {
    x = std::min(x, output.x - 1) * map_step;
    y = std::min(y, output.y - 1) * map_step;
    Point point = matrix(static_cast<double>(x), static_cast<double>(y));
    if (map) {
      const float* found = &(*map->numbers)[2 * ((y * map->output.x) + x)];
      point = {found[0], found[1]};
    }
    const double u = point.x - centre().x;
    const double v = point.y - centre().y;
    const double stretch = distortion * ((u * u) + (v * v));
    return {(point.x + (u * stretch)) / map_step, (point.y + (v * stretch)) / map_step};
  }

  // Calls `visit(x, y)` at places spread over the output.
  template <class Visit>
  void survey(const Visit& visit) const {
    for (int i = 0; i < surveyed; ++i) visit(output.x * (i % 16 * 2 + 1) / 32, output.y * (i / 16 * 2 + 1) / 32);
  }
  static constexpr int surveyed = 256;

  [[nodiscard]] double touched_texels() const {
    const double most_each = form.sampling.taps(0) * form.sampling.taps(1);
    double sum = 0;
    survey([&](std::int64_t x, std::int64_t y) {
      const Point here = at(x, y);
      const Point right = at(x + 1, y);
      const Point down = at(x, y + 1);
      const bool inside = std::abs(here.x - (centre().x / map_step)) <= centre().x / map_step &&
                          std::abs(here.y - (centre().y / map_step)) <= centre().y / map_step;
      const double area = std::abs(((right.x - here.x) * (down.y - here.y)) - ((right.y - here.y) * (down.x - here.x)));
      sum += inside ? std::min(area, most_each) : 0;
    });
    return std::min(sum / surveyed * static_cast<double>(output.count()), static_cast<double>(form.extent.count()));
  }

  // With the switches and macros of kernels/warp that don't depend on a variant.
  [[nodiscard]] Template source() const {
    Template source = kernel_template();
    recipe::set_encoding(source, form.format, form.sampling);
    source.set("MAPPED", is_mapped).set("CHROMA", map_step > 1).set("PERSPECTIVE", matrix.has_perspective());
    source.set("AFFINE", is_affine()).set("MIPMAP", form.is_mipmap()).set("SHIFT", form.own_taps);
    source.set("SPLIT", unit.has_value());
    const auto mode = static_cast<std::size_t>(form.sampling.along(0));
    source.set(form.mixes_modes() ? "MIXED" : std::array{"CLAMP", "BORDER", "WRAP", "MIRROR"}.at(mode));
    source.define("AND_MAP_PARAMETER", is_mapped ? ", const float2* __restrict__ map" : "");
    return source.define("AND_MAP", is_mapped ? ", map" : "");
  }

  [[nodiscard]] Declarations matrix_constants() const {
    Declarations constants;
    constants.line("// From an output pixel to the source, where texel i lies at i + 0.5.");
    for (int i = 0; i < (matrix.has_perspective() ? 3 : 2); ++i) {
      const std::string axis = std::array{"_x", "_y", "_w"}.at(i);
      constants.floats({{"right" + axis, matrix.right.at(i)},
                        {"down" + axis, matrix.down.at(i)},
                        {"origin" + axis, matrix.origin.at(i)}});
    }
    return constants;
  }

  [[nodiscard]] std::string job() const {
    Declarations constants;
    constants.ints({{"output_width", output.x}, {"output_height", output.y}, {"channels", form.format.channels}});
    constants.type("Channel", recipe::type_of({form.format.scalar}));
    Template text = source();
    text.provide("constants", constants.text() + (is_mapped ? "" : matrix_constants().text()));
    return recipe::in_namespace(name, text.expand("warp/coordinates.cuh"));
  }
};
