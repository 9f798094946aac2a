// The rows to replay, and what they say about the data that they read.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <texbench/host.hpp>

#include "trace/example.hpp"

// What the columns mean. After `automatic`, in the order of `spaces`.
enum class Columns : std::uint8_t { automatic, index, line, image, volume, image_layers };
template <>
struct texbench::Spellings<Columns> {
  static constexpr std::array<std::string_view, 6> all{"auto", "index", "line", "image", "volume", "image_layers"};
};

class Trace {
 public:
  struct Options {
    Columns columns = Columns::automatic;
    std::optional<Extent> extent;
    bool normalized = false;
    Address address = Address::clamp;
  };

  // Looks at no more than it takes to know the space, so that a case on the wrong path costs nothing.
  Trace(const texbench::Host& host, const Options& options)
      : host_(host), options_(options), table_(host.table("file")) {
    if (options.columns != Columns::automatic) space_ = spaces[static_cast<int>(options.columns) - 1];
    if (table_ == nullptr) return;
    values_ = table_->values;
    rows_ = table_->rows;
    if (options.columns == Columns::automatic) {
      space_ = spaces[table_->columns];
      if (table_->layered != 0) space_ = Space::image_layers;
      if (space_ == Space::line && !options.normalized && first_fraction(0) == rows_) space_ = Space::index;
    }
    if (static_cast<std::uint64_t>(columns()) != table_->columns) {
      throw texbench::Skip("space=" + space_name() + " takes rows of " + std::to_string(columns()) +
                           ", and the file's have " + std::to_string(table_->columns) + ": use space=auto");
    }
  }

  // Finds the extent, and checks the rows against it. Throws Skip.
  void load() {
    if (space_ == Space::index && options_.normalized) throw texbench::Skip("an index cannot be normalized");
    if (options_.extent) check_given_extent();
    if (table_ == nullptr) {
      const int side = example_side(host_.is_gpu());
      options_.extent = options_.extent.value_or(example_extent(space_, side));
      example_ = example_values(space_, *options_.extent, options_.normalized, side);
      values_ = example_.data();
      rows_ = example_.size() / columns();
    }
    for (int c = 0; c < columns(); ++c) {
      low_[c] = high_[c] = value(0, c);
      for (std::size_t row = 1; row < rows_; ++row) {
        low_[c] = std::min(low_[c], value(row, c));
        high_[c] = std::max(high_[c], value(row, c));
      }
    }
    extent_ = options_.extent ? *options_.extent : enclosing_extent();
    if (space_ == Space::index || has_layers(space_)) check_whole(columns() - 1);
    if (has_layers(space_) && !is_within(2)) {
      throw texbench::Skip(farthest_row(2) + " names a layer outside 0 to " + std::to_string(extent_.z - 1));
    }
    if (table_ != nullptr) warn_of_likely_mistakes();
  }

  // Throws Skip unless kernels can take the rows as floats.
  void check_reach() const {
    for (int c = 0; c < filtered_axes(space_); ++c) {
      const bool repeats = options_.address == Address::wrap || options_.address == Address::mirror;
      const bool too_long = static_cast<double>(side(c)) >= reach;
      if (!too_long && !(repeats && std::max(-low_[c], high_[c]) * scale(c) > reach)) continue;
      throw texbench::Skip("kernels address float coordinates within " + std::to_string(static_cast<int>(reach)) +
                           " texels of the origin, and " + (too_long ? "the extent" : farthest_row(c)) +
                           " goes beyond. Only indices that are all in range may go farther");
    }
  }

  // Whether every row is an index that needs no address mode.
  [[nodiscard]] bool has_valid_indices() const { return space_ == Space::index && is_within(0); }

  // As a kernel that reads in the space `as` gets it.
  [[nodiscard]] Coordinate at(std::size_t row, Space as) const {
    if (as == Space::index) return {.index = static_cast<int>(value(row, 0))};
    // Under clamp and border, all that lies far outside reads the same.
    const auto axis = [&](int c) {
      const double limit = reach / scale(c);
      return c < filtered_axes(as) ? static_cast<float>(std::clamp(value(row, c), -limit, limit)) : 0.0F;
    };
    return {axis(0), axis(1), axis(2), has_layers(as) ? static_cast<int>(value(row, 2)) : 0};
  }

  [[nodiscard]] Space space() const { return space_; }
  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }

  [[nodiscard]] std::string space_name() const {
    return std::string(texbench::spelling(static_cast<Columns>(std::ranges::find(spaces, space_) - spaces + 1)));
  }

  // "row 7, with -1,"
  [[nodiscard]] std::string farthest_row(int column) const {
    const double over = high_[column] - (static_cast<double>(side(column)) / scale(column));
    const double wanted = low_[column] < 0 && -low_[column] > over ? low_[column] : high_[column];
    std::size_t row = 0;
    while (value(row, column) != wanted) ++row;
    return describe(row, column);
  }

 private:
  static constexpr Space spaces[] = {Space::index, Space::line, Space::image, Space::volume, Space::image_layers};
  // Just within what texbench/addressing.hpp can floor.
  static constexpr double reach = 4'194'000;

  [[nodiscard]] int columns() const { return stored_axes(space_); }
  [[nodiscard]] double value(std::size_t row, int column) const { return values_[(row * columns()) + column]; }
  [[nodiscard]] std::int64_t side(int c) const { return c == 0 ? extent_.x : (c == 1 ? extent_.y : extent_.z); }
  [[nodiscard]] bool is_within(int c) const { return low_[c] >= 0 && high_[c] < static_cast<double>(side(c)); }

  [[nodiscard]] double scale(int c) const {
    return options_.normalized && c < filtered_axes(space_) ? static_cast<double>(side(c)) : 1;
  }

  [[nodiscard]] std::size_t first_fraction(int column) const {
    std::size_t row = 0;
    while (row < rows_ && std::floor(value(row, column)) == value(row, column)) ++row;
    return row;
  }

  [[nodiscard]] std::string describe(std::size_t row, int column) const {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, value(row, column));
    return "row " + std::to_string(row + 1) + ", with " + digits.data() + ",";
  }

  void check_whole(int column) const {
    const std::size_t row = first_fraction(column);
    if (row < rows_) throw texbench::Skip(describe(row, column) + " has no whole number for its index or layer");
  }

  void check_given_extent() const {
    const std::string given = host_.param("extent");
    if (std::ranges::count(given, 'x') + 1 == columns()) return;
    throw texbench::Skip("the extent " + given + " needs one side for each of the trace's " +
                         std::to_string(columns()) + " columns");
  }

  [[nodiscard]] Extent enclosing_extent() const {
    if (options_.normalized) throw texbench::Skip("normalized coordinates don't tell the data's size: set extent");
    std::int64_t sides[] = {1, 1, 1};
    for (int c = 0; c < columns(); ++c) {
      if (high_[c] >= (space_ == Space::index ? 0x1p31 : reach - 1)) {
        throw texbench::Skip(farthest_row(c) + " lies too far out to size the data by: set extent");
      }
      sides[c] = static_cast<std::int64_t>(std::max(high_[c], 0.0)) + 1;
    }
    return {sides[0], sides[1], sides[2]};
  }

  void warn_of_likely_mistakes() const {
    const int axes = filtered_axes(space_);
    if (!options_.normalized && first_fraction(0) < rows_ && *std::max_element(high_, high_ + axes) <= 1) {
      host_.warn("no coordinate is above 1 texel: if they run from 0 to 1, set normalized=true and an extent");
    }
    std::size_t outside = 0;
    std::size_t counting = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      bool inside = true;
      for (int c = 0; c < axes; ++c) {
        inside = inside && value(row, c) >= 0 && value(row, c) * scale(c) <= static_cast<double>(side(c));
      }
      outside += inside ? 0 : 1;
      counting += value(row, 0) == static_cast<double>(row) ? 1 : 0;
    }
    if (2 * outside > rows_ && (options_.address == Address::clamp || options_.address == Address::border)) {
      host_.warn("most rows lie outside the data, so mostly its edge is read: check extent and normalized");
    }
    if (columns() > 1 && rows_ >= 8 && counting == rows_) {
      host_.warn("x counts the rows: if that column is no coordinate, name the others x and y in a header");
    }
    if (options_.columns == Columns::automatic && space_ == Space::volume && first_fraction(2) == rows_ &&
        first_fraction(0) < rows_) {
      host_.warn("the third column holds only whole numbers, and is read as z: for layers, set space=image_layers");
    }
  }

  texbench::Host host_;
  Options options_;
  const texbench_table* table_;
  Space space_ = Space::image;
  std::vector<double> example_;
  const double* values_ = nullptr;
  std::size_t rows_ = 0;
  double low_[3] = {}, high_[3] = {};
  Extent extent_;
};
