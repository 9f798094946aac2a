// What `warp` and `warp3d` share: filters, and the user's matrices and maps.
#pragma once

#include <texbench/convention.hpp>

#include "common/edge_settings.hpp"
#include "contenders.hpp"

enum class WarpFilter : std::uint8_t {
  point,
  linear,
  linear_software,
  cubic,
  cubic_software,
  bspline,
  bspline_software,
  area,
  area_software,
};
template <>
struct texbench::Spellings<WarpFilter> {
  static constexpr std::array<std::string_view, 9> all{"point",          "linear",  "linear_software",  "cubic",
                                                       "cubic_software", "bspline", "bspline_software", "area",
                                                       "area_software"};
};

inline Blend blend_of(WarpFilter filter) { return static_cast<Blend>((static_cast<int>(filter) + 1) / 2); }
inline bool is_software(WarpFilter filter) { return filter != WarpFilter::point && static_cast<int>(filter) % 2 == 0; }

// Kernels find a coordinate's texel by rounding, which holds so far from the origin.
inline constexpr double coordinate_reach = 4'000'000;

// Row by row. A last row of 0, ..., 0, 1 may follow an affine one.
inline std::vector<double> matrix_in(const std::string& text, std::size_t rows, std::size_t columns) {
  std::vector<double> numbers = numbers_in("matrix", text);
  const std::size_t count = rows * columns;
  if (rows < columns && numbers.size() == count + columns && numbers.back() == 1 &&
      std::all_of(
          numbers.begin() + static_cast<std::ptrdiff_t>(count), numbers.end() - 1,
          [](double one) { return one == 0; })) {
    numbers.resize(count);
  }
  need(numbers.size() == count, "matrix takes " + std::to_string(rows) + " rows of " + std::to_string(columns) +
                                    " numbers, parted by blanks or plus signs, and has " +
                                    std::to_string(numbers.size()) + " numbers");
  return numbers;
}

// The user's coordinates for each output, with texel i at i + 0.5.
struct Map {
  Extent source, output;
  std::shared_ptr<const std::vector<float>> numbers;

  // Nothing unless the case names a file. `extent` is the source's, if it was given.
  static std::optional<Map> of(const Host& host, int axes, std::optional<Extent> extent, std::optional<Extent> output) {
    const texbench_table* table = host.table("map");
    if (table == nullptr) return std::nullopt;
    const auto rows = static_cast<std::int64_t>(table->rows);
    need(table->columns == static_cast<std::uint64_t>(axes), "a map has " + std::to_string(axes) +
                                                                 " coordinates for each output, and this one has " +
                                                                 std::to_string(table->columns));
    const auto extent_of = [&](const std::int64_t* sides) {
      return Extent{sides[0], sides[1], axes == 3 ? sides[2] : 1};
    };
    need(output || table->field[0] > 0, "the map's file is a list, which doesn't tell the output's shape: set output");
    need(extent || table->extent[0] > 0, "the map's numbers don't tell the source's size: set extent");
    Map map{extent.value_or(extent_of(table->extent)), output.value_or(extent_of(table->field)), nullptr};
    need(map.output.count() == rows && (table->field[0] == 0 || map.output.x == table->field[0]),
         "an output of " + to_string(map.output, axes) + " doesn't fit the map's " + std::to_string(rows) +
             " coordinates: set output to its shape, x first, or give one map without a batch");
    need(std::max({map.source.x, map.source.y, map.source.z}) <= 65536,
         "the map's numbers lie too far out to size the source by: set extent");
    const std::array sides{map.source.x, map.source.y, map.source.z};
    const auto convention = static_cast<texbench::Convention>(table->convention);
    auto numbers = std::make_shared<std::vector<float>>(rows * axes);
    for (std::int64_t row = 0, i = 0; row < rows; ++row) {
      for (int axis = 0; axis < axes; ++axis, ++i) {
        const double texels = in_texels(table->values[i], convention, false, static_cast<double>(sides.at(axis)));
        (*numbers)[i] = static_cast<float>(std::clamp(texels, -coordinate_reach, coordinate_reach));
      }
    }
    map.numbers = std::move(numbers);
    return map;
  }

  [[nodiscard]] double reach() const {
    const auto [least, most] = std::ranges::minmax(*numbers);
    return std::max(-least, most);
  }
};

// A split makes half the output through shared memory, and half by the texture unit.
inline texbench::Param& declare_split(texbench::Params& params, bool& split) {
  return params.add("split", split, false, "Leave half the output to plain loads through shared memory")
      .contender()
      .optional();
}
inline constexpr auto split_rule = "a split sets the texture unit's own filter beside plain loads";

// The texture of a split, which holds what its loads read.
inline Form unit_beside(Form loads, Path path, const std::string& prefix = "") {
  loads.name = prefix + "unit";
  loads.path = path;
  loads.by_unit = true;
  return loads;
}

inline std::string phrase_for_split(const std::string& parts, const std::string& by_unit) {
  return by_unit + ", beside plain loads into shared memory, each on half the " + parts;
}
