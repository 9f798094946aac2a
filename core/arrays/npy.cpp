#include "arrays/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "arrays/columns.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "texbench/device/maths.hpp"

namespace texbench {
namespace {

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VAL : NAN;
  return (bits & 0x8000U) != 0 ? -size : size;
}

double decoded(const char* element, const NpyField& field) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < field.bytes; ++i) {
    const std::size_t at = field.offset + (field.big_endian ? i : field.bytes - 1 - i);
    bits = (bits << 8U) | static_cast<unsigned char>(element[at]);
  }
  const std::size_t spare = 64 - (8 * field.bytes);
  if (field.kind == 'u') return static_cast<double>(bits);
  if (field.kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (field.bytes == 2) return from_half(bits);
  return field.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

void check_type(const NpyField& field, const std::string& file) {
  const bool sized = std::has_single_bit(field.bytes) && field.bytes <= 8;
  if (sized && (field.kind == 'i' || field.kind == 'u' || (field.kind == 'f' && field.bytes > 1))) return;
  throw InputError(fmt::format("{}: the type {} is not an integer or a float of up to 64 bits. Save {}.", file,
                               in_quotes(field.type),
                               field.kind == 'c' ? "numpy.stack([a.real, a.imag], -1)" : "a.astype('float32')"));
}

void check_bytes(const NpyHeader& header, const std::string& file) {
  double count = 1;
  for (const std::size_t side : header.shape) count *= static_cast<double>(side);
  const double needed = count * static_cast<double>(header.element_bytes);
  const auto held = static_cast<double>(header.data.size());
  if (held == needed) return;
  throw InputError(fmt::format("{} {}: shape ({}) takes {:.0f} bytes after the header, and there are {}. {}.", file,
                               held < needed ? "is cut short" : "holds more than one array",
                               fmt::join(header.shape, ", "), needed, header.data.size(),
                               held < needed ? "Copy or save it again" : "Join them with numpy.concatenate"));
}

void check_length(const NpyHeader& header, const std::string& file) {
  double count = 1;
  for (const std::size_t side : header.shape) count *= static_cast<double>(side);
  if (std::ranges::count(header.shape, 0) > 0 || header.shape.empty()) {
    throw InputError(fmt::format("{}: an array of shape ({}) has no rows. Save one row for each lookup.", file,
                                 fmt::join(header.shape, ", ")));
  }
  check_number_count(count, file);
  check_bytes(header, file);
}

std::size_t axis_asked_for(const NpyHeader& header, const std::string& file, std::int64_t axis) {
  const auto count = static_cast<std::int64_t>(header.shape.size());
  if (!header.structured && axis >= -count && axis < count) return static_cast<std::size_t>((axis + count) % count);
  throw InputError(header.structured
                       ? file + ": the coordinates are named fields, so there is no coordinate_axis. Leave that out."
                       : fmt::format("{}: shape ({}) has no axis {}. Set coordinate_axis to a number from 0 to {}.",
                                     file, fmt::join(header.shape, ", "), axis, count - 1));
}

// The axis along which a row's coordinates lie, or the number of axes if an element is a whole row.
std::size_t coordinate_axis(const NpyHeader& header, const std::string& file, const TableOptions& options) {
  const auto& shape = header.shape;
  if (options.coordinate_axis) return axis_asked_for(header, file, *options.coordinate_axis);
  if (header.structured || shape.size() == 1 || options.one_axis) return shape.size();
  // Without `columns`, an axis of 4 is too long to take, yet may as well be a float4.
  const std::size_t longest = max_table_columns + (options.columns.empty() ? 0 : 1);
  if (shape.back() <= longest) return shape.size() - 1;
  std::size_t first = 0;
  while (first + 2 < shape.size() && shape[first] == 1) ++first;
  const bool may_be_batch = first + 2 < shape.size() && shape[first + 1] > 1 && shape[first + 1] <= max_table_columns;
  if (may_be_batch && !options.any_numbers) {
    throw InputError(fmt::format(
        "{}: in shape ({}), the columns of coordinates could lie along either of the axes {} and {}. Set "
        "coordinate_axis={} for a batch of fields, as PyTorch has them, or coordinate_axis={} if there is no batch.",
        file, fmt::join(shape, ", "), first, first + 1, first + 1, first));
  }
  if (shape[first] <= longest && shape.back() > 4) return first;
  if (!options.columns.empty() && shape.back() <= shape[first]) return shape.size() - 1;
  throw InputError(fmt::format(
      "{}: in shape ({}), no axis is clearly the 1 to 3 coordinates. {}; a.ravel() lists indices.", file,
      fmt::join(shape, ", "),
      options.any_numbers ? "Save N x 1, N x 2 or N x 3: a[..., :3] drops a fourth column"
                          : "Choose some with columns=1+2, say which axis has them with coordinate_axis, or give a "
                            "file for each axis with file=map_x.npy+map_y.npy"));
}

// "column 2 [:, :, 1]"
std::string plain_column_label(const NpyHeader& header, std::size_t axis, std::size_t column) {
  if (axis == header.shape.size()) return "the array";
  std::vector<std::string> subscript(header.shape.size(), ":");
  subscript[axis] = std::to_string(column);
  return fmt::format("column {} [{}]", column + 1, join(subscript, ", "));
}

Columns choose_array_columns(Table& table, const NpyHeader& header, std::size_t axis, const std::string& file,
                             const TableOptions& options) {
  if (header.structured) {
    std::vector<std::string_view> names(header.fields.size());
    std::ranges::transform(header.fields, names.begin(), &NpyField::name);
    if (options.one_axis && names.size() > 1) {
      throw InputError(
          fmt::format("{} has the fields {}, but is to be one axis. Read it alone.", file, listed_names(names)));
    }
    Columns chosen = choose_columns(names, file, options);
    take_columns(table, chosen, column_labels(names));
    return chosen;
  }
  constexpr std::size_t most_columns = 1024;
  const std::size_t count = axis < header.shape.size() ? header.shape[axis] : 1;
  if (count > (options.columns.empty() ? max_table_columns : most_columns)) {
    throw InputError(fmt::format(
        "{}: axis {} of shape ({}) is too long to be the coordinates. Set another coordinate_axis{}.", file, axis,
        fmt::join(header.shape, ", "), count > most_columns ? "" : ", or choose some with columns=1+2"));
  }
  Columns chosen = options.columns.empty() ? every_column(count)
                                           : columns_asked_for(std::vector<std::string_view>(count), file, options);
  std::vector<std::string> labels(count);
  for (std::size_t i = 0; i < count; ++i) labels[i] = plain_column_label(header, axis, i);
  take_columns(table, chosen, labels);
  return chosen;
}

// Visits the rows in NumPy's logical order, last axis fastest, however the file stores them.
class Cursor {
 public:
  Cursor(const NpyHeader& header, std::size_t held_axis)
      : shape_(header.shape), strides_(shape_.size()), index_(shape_.size()), held_axis_(held_axis) {
    std::size_t stride = header.element_bytes;
    for (std::size_t i = 0; i < shape_.size(); ++i) {
      const std::size_t axis = header.fortran_order ? i : shape_.size() - 1 - i;
      strides_[axis] = stride;
      stride *= shape_[axis];
    }
  }

  [[nodiscard]] std::size_t offset(std::size_t column) const {
    return offset_ + (held_axis_ < shape_.size() ? column * strides_[held_axis_] : 0);
  }

  [[nodiscard]] std::string subscript(std::size_t column) const {
    auto index = index_;
    if (held_axis_ < index.size()) index[held_axis_] = column;
    return fmt::format("[{}]", fmt::join(index, ", "));
  }

  void advance() {
    for (std::size_t axis = shape_.size(); axis-- > 0;) {
      if (axis == held_axis_) continue;
      offset_ += strides_[axis];
      if (++index_[axis] < shape_[axis]) return;
      offset_ -= strides_[axis] * shape_[axis];
      index_[axis] = 0;
    }
  }

 private:
  std::vector<std::size_t> shape_, strides_, index_;
  std::size_t held_axis_;
  std::size_t offset_ = 0;
};

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

Table parse_npy(std::string_view bytes, const std::string& file, const TableOptions& options) {
  if (!is_npy(bytes)) {
    throw InputError(file + " lacks the header of a .npy file. Save it with numpy.save, not tofile; name text .csv.");
  }
  return table_of_array(parse_npy_header(bytes, file), file, options);
}

Table table_of_array(const NpyHeader& header, const std::string& file, const TableOptions& options) {
  check_length(header, file);
  const std::size_t axis = coordinate_axis(header, file, options);
  Table table;
  const Columns chosen = choose_array_columns(table, header, axis, file, options);
  const auto field_at = [&](std::size_t position) -> auto& { return header.fields[header.structured ? position : 0]; };
  for (const std::size_t position : chosen.positions) check_type(field_at(position), file);
  table.rows = 1;
  for (std::size_t i = 0; i < header.shape.size(); ++i) {
    if (i != axis) table.rows *= table.shape.emplace_back(header.shape[i]);
  }
  table.axis_by_axis = axis + 1 < header.shape.size();
  check_number_count(static_cast<double>(table.rows * table.columns), file);

  table.values.reserve(table.rows * table.columns);
  Cursor cursor(header, axis);
  for (std::size_t row = 0; row < table.rows; ++row, cursor.advance()) {
    for (const std::size_t column : chosen.positions) {
      const double value = decoded(header.data.data() + cursor.offset(column), field_at(column));
      if (!std::isfinite(value)) {
        throw InputError(fmt::format("{}: row {}, at {}: {} is not a finite number. Remove or mend that row.", file,
                                     row + 1, cursor.subscript(column), std::isnan(value) ? "NaN" : "infinity"));
      }
      table.values.push_back(value);
    }
  }
  return table;
}

std::string bytes_of_array(const NpyHeader& header, const std::string& file) {
  check_bytes(header, file);
  std::string bytes(header.data);
  const bool swaps = std::ranges::any_of(header.fields, &NpyField::big_endian);
  Cursor cursor(header, header.shape.size());
  for (std::size_t at = 0; at < bytes.size() && (swaps || header.fortran_order);
       at += header.element_bytes, cursor.advance()) {
    header.data.copy(&bytes[at], header.element_bytes, cursor.offset(0));
    for (const NpyField& field : header.fields) {
      if (field.big_endian) std::ranges::reverse(std::span(&bytes[at + field.offset], field.bytes));
    }
  }
  return bytes;
}

std::string numbers_of_array(const NpyHeader& header, const std::string& file, char kind, std::size_t bytes) {
  if (header.structured)
    throw InputError(file + " has named fields, where plain numbers are wanted. Save it with numpy.stack.");
  NpyField field = header.fields.front();
  if (field.kind == 'b') field.kind = 'u';
  check_type(field, file);
  if (field.kind == 'f' && kind != 'f') {
    throw InputError(fmt::format(
        "{} holds floats, but this format stores whole numbers. Save it as {}int{}, or name a float format.", file,
        kind == 'u' ? "u" : "", 8 * bytes));
  }
  std::string given = bytes_of_array(header, file);
  if (field.kind == kind && field.bytes == bytes) return given;
  field.big_endian = false;
  const double span = std::ldexp(1, static_cast<int>(8 * bytes));
  const double least = kind == 'i' ? -span / 2 : 0;
  const double most_float = bytes == 2 ? 65504 : bytes == 4 ? FLT_MAX : DBL_MAX;
  std::string numbers(given.size() / field.bytes * bytes, '\0');
  for (std::size_t i = 0; i * bytes < numbers.size(); ++i) {
    const double value = decoded(&given[i * field.bytes], field);
    if (kind == 'f' ? std::isfinite(value) && std::abs(value) > most_float : value < least || value >= least + span)
      throw InputError(
          fmt::format("{}: number {} is {}, which this format cannot hold. Name a wider one.", file, i, value));
    const std::uint64_t bits = bits_of_number(value, kind, bytes);
    std::memcpy(&numbers[i * bytes], &bits, bytes);
  }
  return numbers;
}

std::uint64_t bits_of_number(double value, char kind, std::size_t bytes) {
  if (kind != 'f') return value < 0 ? static_cast<std::int64_t>(value) : static_cast<std::uint64_t>(value);
  if (bytes == 8) return std::bit_cast<std::uint64_t>(value);
  if (bytes == 4) return bits_of(static_cast<float>(value));
  if (std::abs(value) < 65520) return half_bits_of(static_cast<float>(value));
  return std::isnan(value) ? 0x7e00 : value < 0 ? 0xfc00 : 0x7c00;
}

}  // namespace texbench
