// The rows to replay, and what they say about the data that they read.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <texbench/convention.hpp>
#include <texbench/host.hpp>

#include "common/words.hpp"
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
    std::vector<Address> modes;  // one for all axes, or one for each
  };

  // Looks at no more than it takes to know the space, so that a case on the wrong path costs nothing. Rows past
  // `most_rows` are left out, though the extent is still that of them all.
  Trace(const texbench::Host& host, const Options& options, std::size_t most_rows = SIZE_MAX)
      : host_(host), options_(options), table_(host.table("file")), rows_(most_rows) {
    if (options.columns != Columns::automatic) space_ = spaces[static_cast<int>(options.columns) - 1];
    if (table_ == nullptr) return;
    values_ = table_->values;
    rows_ = std::min<std::size_t>(rows_, table_->rows);
    convention_ = static_cast<Convention>(table_->convention);
    if (options.columns == Columns::automatic) {
      space_ = spaces[table_->columns];
      if (table_->layered != 0) space_ = Space::image_layers;
      if (space_ == Space::line && may_be_indices() && first_fraction(0) == rows_) space_ = Space::index;
    }
    if (static_cast<std::uint64_t>(columns()) != table_->columns) {
      throw Skip(Cause::meaningless, "space=" + space_name() + " takes rows of " + std::to_string(columns()) +
                                         ", and the file's have " + std::to_string(table_->columns) +
                                         ": use space=auto");
    }
  }

  // Finds the extent, and checks the rows against it. Throws Skip.
  void load() {
    if (space_ == Space::index && options_.normalized) throw Skip(Cause::meaningless, "an index cannot be normalized");
    if (space_ == Space::index && !may_be_indices())
      throw Skip(Cause::meaningless, "a grid from -1 to 1 holds no indices");
    if (options_.extent) check_given_extent();
    if (table_ == nullptr) {
      const int side = example_side(host_.is_gpu());
      options_.extent = options_.extent.value_or(example_extent(space_, side));
      rows_ = std::min(rows_, static_cast<std::size_t>(side) * side);
      example_ = example_values(space_, *options_.extent, options_.normalized, side, static_cast<int>(rows_));
      values_ = example_.data();
    }
    for (int c = 0; c < columns(); ++c) {
      low_[c] = high_[c] = number(0, c);
      for (std::size_t row = 1; row < rows_; ++row) {
        low_[c] = std::min(low_[c], number(row, c));
        high_[c] = std::max(high_[c], number(row, c));
      }
    }
    extent_ = options_.extent ? *options_.extent : implied_extent();
    if (space_ == Space::index || has_layers(space_)) check_whole(columns() - 1);
    if (has_layers(space_) && !is_within(2)) {
      throw Skip(Cause::meaningless, farthest_row(2) + " names a layer outside 0 to " + std::to_string(extent_.z - 1));
    }
    if (table_ != nullptr) warn_of_likely_mistakes();
  }

  // Throws Skip unless kernels can take the rows as floats.
  void check_reach() const {
    for (int c = 0; c < filtered_axes(space_); ++c) {
      const bool too_long = static_cast<double>(side(c)) >= reach;
      if (!too_long && !(repeats(c) && std::max(-texels(low_[c], c), texels(high_[c], c)) > reach)) continue;
      throw Skip(Cause::unsupported, "kernels address float coordinates within " +
                                         std::to_string(static_cast<int>(reach)) + " texels of the origin, and " +
                                         (too_long ? "the extent" : farthest_row(c)) +
                                         " goes beyond. Only indices that are all in range may go farther");
    }
  }

  // Whether every row is an index that needs no address mode.
  [[nodiscard]] bool has_valid_indices() const { return space_ == Space::index && is_within(0); }

  // From now on `at` gives normalized coordinates, whatever the rows hold.
  void normalize() { divides_by_side_ = !options_.normalized; }

  // As a kernel that reads in the space `as` gets it.
  [[nodiscard]] Coordinate at(std::size_t row, Space as) const {
    if (as == Space::index) return {.index = static_cast<int>(number(row, 0))};
    // Under clamp and border, all that lies far outside reads the same.
    const auto axis = [&](int c) {
      if (c >= filtered_axes(as)) return 0.0F;
      const auto length = static_cast<double>(side(c));
      const double limit = options_.normalized || divides_by_side_ ? reach / length : reach;
      const double given = texbench::for_kernel(number(row, c), convention_, options_.normalized, length);
      return static_cast<float>(std::clamp(divides_by_side_ ? given / length : given, -limit, limit));
    };
    return {axis(0), axis(1), axis(2), has_layers(as) ? static_cast<int>(number(row, 2)) : 0};
  }

  [[nodiscard]] Space space() const { return space_; }
  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  // In texels from the origin, of the rows that an edge doesn't stop.
  [[nodiscard]] double farthest() const {
    double most = 0;
    for (int c = 0; c < columns(); ++c)
      most = std::max(
          {most, static_cast<double>(side(c)), repeats(c) ? std::max(-texels(low_[c], c), texels(high_[c], c)) : 0});
    return most;
  }
  [[nodiscard]] bool is_part_of_a_file() const { return table_ != nullptr && rows_ < table_->rows; }

  [[nodiscard]] std::string space_name() const {
    return std::string(texbench::spelling(static_cast<Columns>(std::ranges::find(spaces, space_) - spaces + 1)));
  }

  // "row 7, with -1,"
  [[nodiscard]] std::string farthest_row(int column) const {
    const double under = -texels(low_[column], column);
    const double over = texels(high_[column], column) - static_cast<double>(side(column));
    const double wanted = under > 0 && under > over ? low_[column] : high_[column];
    std::size_t row = 0;
    while (number(row, column) != wanted) ++row;
    return describe(row, column);
  }

 private:
  using Convention = texbench::Convention;

  static constexpr Space spaces[] = {Space::index, Space::line, Space::image, Space::volume, Space::image_layers};
  // Just within what texbench/device/addressing.hpp can floor.
  static constexpr double reach = 4'194'000;

  [[nodiscard]] int columns() const { return stored_axes(space_); }
  [[nodiscard]] bool repeats(int c) const {
    const Address mode = options_.modes.at(std::min<std::size_t>(c, options_.modes.size() - 1));
    return mode == Address::wrap || mode == Address::mirror;
  }
  // As the table has it.
  [[nodiscard]] double number(std::size_t row, int column) const { return values_[(row * columns()) + column]; }
  [[nodiscard]] std::int64_t side(int c) const { return c == 0 ? extent_.x : (c == 1 ? extent_.y : extent_.z); }
  [[nodiscard]] bool is_within(int c) const { return low_[c] >= 0 && high_[c] < static_cast<double>(side(c)); }

  // A layer is a whole number under every convention.
  [[nodiscard]] double texels(double given, int c) const {
    if (has_layers(space_) && c == columns() - 1) return given;
    return texbench::in_texels(given, convention_, options_.normalized, static_cast<double>(side(c)));
  }

  [[nodiscard]] bool may_be_indices() const { return !options_.normalized && !is_relative(convention_, false); }

  [[nodiscard]] std::size_t first_fraction(int column) const {
    std::size_t row = 0;
    while (row < rows_ && std::floor(number(row, column)) == number(row, column)) ++row;
    return row;
  }

  [[nodiscard]] std::string describe(std::size_t row, int column) const {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, number(row, column));
    return "row " + std::to_string(row + 1) + ", with " + digits.data() + ",";
  }

  void check_whole(int column) const {
    const std::size_t row = first_fraction(column);
    if (row < rows_)
      throw Skip(Cause::meaningless, describe(row, column) + " has no whole number for its index or layer");
  }

  void check_given_extent() const {
    const std::string given = host_.param("extent");
    if (std::ranges::count(given, 'x') + 1 == columns()) return;
    throw Skip(Cause::meaningless, "the extent " + given + " needs one side for each of the trace's " +
                                       std::to_string(columns()) + " columns");
  }

  [[nodiscard]] Extent implied_extent() const {
    if (table_->extent[0] == 0)
      throw Skip(Cause::meaningless, "normalized coordinates don't tell the data's size: set extent");
    std::int64_t sides[] = {1, 1, 1};
    for (int c = 0; c < columns(); ++c) {
      sides[c] = table_->extent[c];
      if (static_cast<double>(sides[c]) > (space_ == Space::index ? 0x1p31 : reach - 1)) {
        throw Skip(Cause::meaningless, farthest_row(c) + " lies too far out to size the data by: set extent");
      }
    }
    return {sides[0], sides[1], sides[2]};
  }

  // The runner warns of what the file alone shows.
  void warn_of_likely_mistakes() const {
    std::size_t outside = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      bool inside = true;
      for (int c = 0; c < filtered_axes(space_); ++c) {
        const double place = texels(number(row, c), c);
        inside = inside && (repeats(c) || (place >= 0 && place <= static_cast<double>(side(c))));
      }
      outside += inside ? 0 : 1;
    }
    if (2 * outside > rows_) {
      host_.warn("most rows lie outside the data, so mostly its edge is read: check extent, normalized and convention");
    }
    if (options_.columns == Columns::automatic && space_ == Space::volume && first_fraction(2) == rows_ &&
        first_fraction(0) < rows_) {
      host_.warn("the third column holds only whole numbers, and is read as z: for layers, set space=image_layers");
    }
  }

  texbench::Host host_;
  Options options_;
  const texbench_table* table_;
  std::size_t rows_;
  Space space_ = Space::image;
  Convention convention_ = Convention::cuda;
  std::vector<double> example_;
  const double* values_ = nullptr;
  double low_[3] = {}, high_[3] = {};
  Extent extent_;
  bool divides_by_side_ = false;
};
