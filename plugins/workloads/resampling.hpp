// What `warp` and `warp3d` share: filters, edges, and the user's matrices and maps.
#pragma once

#include <charconv>
#include <texbench/convention.hpp>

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

// A parameter's numbers, parted by blanks, plus signs, semicolons or commas, in any brackets.
inline std::vector<double> numbers_in(const char* name, std::string_view text) {
  constexpr std::string_view between = " +;,[]()";
  std::vector<double> numbers;
  for (auto at = text.find_first_not_of(between); at != std::string_view::npos;
       at = text.find_first_not_of(between, at)) {
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
    const std::string word(text.substr(at, text.find_first_of(between, at) - at));
    at = end - text.data();
    const bool is_whole = at == text.size() || between.find(text[at]) != std::string_view::npos;
    need(error == std::errc() && is_whole && std::abs(numbers.back()) < 1e30,
         std::string(name) + " has \"" + word + "\", which is no finite number");
  }
  return numbers;
}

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

class Edges {
 public:
  void declare(texbench::Params& params, int axes) {
    std::vector<std::string> words;
    for (const int count : {1, axes}) {
      for (int choice = 0; choice < 1 << (2 * count); ++choice) {
        std::vector<std::string> parts;
        for (int axis = count; axis-- > 0;)
          parts.emplace_back(spelling(static_cast<Address>((choice >> (2 * axis)) & 3)));
        words.push_back(recipe::joined(parts, "+"));
      }
    }
    texbench::Param& address =
        params.add_text("address", address_, "clamp", "What lies beyond an edge: one mode, or one for each axis");
    address.optional().type = TEXBENCH_PARAM_CHOICE;
    address.words = recipe::joined(words, ",");
    std::erase_if(words, [](const std::string& word) { return word.find("border") == std::string::npos; });
    params.add_text("border_color", border_, "0", "A number, or one for each channel: 1+0.5+0")
        .only_if("address=" + recipe::joined(words, ","))
        .optional();
  }

  // A number for each channel, or for all.
  [[nodiscard]] std::vector<double> border(Scalar scalar, std::size_t channels) const {
    std::vector<double> numbers = numbers_in("border_color", border_);
    need(numbers.size() == 1 || numbers.size() == channels, "border_color takes one number, or one for each channel");
    const Format format{scalar};
    const double most = format.is_normalized() ? 1 : scalar == Scalar::f16 ? 65504 : 1e30;
    const double least = format.is_normalized() && !format.is_signed_integer() ? 0 : -most;
    need(std::ranges::min(numbers) >= least && std::ranges::max(numbers) <= most,
         "border_color is a value as the kernel reads it, which for " + to_string(format) + " runs from " +
             literal(least) + " to " + literal(most));
    return numbers;
  }

  // From `first` on among the border's numbers.
  [[nodiscard]] recipe::Sampling sampling(Blend blend, Format format, const std::vector<double>& border,
                                          std::size_t first = 0) const {
    std::array<Address, 3> modes{};
    std::istringstream words(address_);
    std::string word;
    for (Address& mode : modes)
      mode = std::getline(words, word, '+') ? texbench::parse_word<Address>(word).value_or(Address::clamp) : modes[0];
    recipe::Sampling sampling{blend, modes[0]};
    if (std::ranges::count(modes, modes[0]) < 3) sampling.each = modes;
    for (int c = 0; c < format.channels && sampling.has(Address::border); ++c) {
      const double value = border.at(std::min(first + c, border.size() - 1));
      sampling.border.at(c) = recipe::representable(format.scalar, static_cast<float>(value));
    }
    return sampling;
  }

 private:
  std::string address_, border_;
};

// Of floats, whose noise runs from 0 to 1, a border may widen it.
inline double range_with_border(const Form& form) {
  if (!form.format.is_float()) return recipe::range_of(form.format.scalar);
  const auto [least, most] = std::ranges::minmax(form.sampling.border);
  return std::max(most, 1.0F) - std::min(least, 0.0F);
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
