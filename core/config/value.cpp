#include "config/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <vector>

#include "config/parameter.hpp"
#include "support/spelling.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

constexpr std::array<std::string_view, 5> size_units{"B", "KiB", "MiB", "GiB", "TiB"};

// Past this a double skips whole numbers, and so would a JSON reader.
constexpr double exact_limit = 0x1p53;

// Gives from_chars's error, and also one for what it would let pass: trailing text, infinity and NaN.
std::errc read_real(std::string_view text, double& value) {
  text = without_outer_blanks(text);
  constexpr std::string_view typeset_minus = "\u2212";
  const bool negated = text.starts_with(typeset_minus);
  if (negated || text.starts_with('+')) {
    text.remove_prefix(negated ? typeset_minus.size() : 1);
    if (text.starts_with('-')) return std::errc::invalid_argument;
  }
  const char* const first = text.data();
  const auto [end, error] = std::from_chars(first, first + text.size(), value);
  if (negated) value = -value;
  if (error != std::errc{}) return error;
  return end == first + text.size() && std::isfinite(value) ? std::errc{} : std::errc::invalid_argument;
}

// "1920 X 1080", "1920*1080", "[1920, 1080]" and the like become "1920x1080", blanks apart.
std::string with_plain_crosses(std::string_view text) {
  text = without_outer_blanks(text);
  const bool bracketed =
      (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
  std::string plain(bracketed ? text.substr(1, text.size() - 2) : text);
  constexpr std::string_view typeset_cross = "\u00d7";
  for (auto at = plain.find(typeset_cross); at != std::string::npos; at = plain.find(typeset_cross, at)) {
    plain.replace(at, typeset_cross.size(), "x ");
  }
  std::ranges::replace_if(
      plain, [&](char letter) { return letter == 'X' || letter == '*' || (bracketed && letter == ','); }, 'x');
  return plain;
}

std::int64_t whole(double value, std::string_view text, std::string_view what) {
  if (std::abs(value) >= exact_limit) throw ValueError(fmt::format("{} is too large.", in_quotes(text)));
  if (value != std::floor(value)) throw ValueError(fmt::format("{} is not {}.", in_quotes(text), what));
  return static_cast<std::int64_t>(value);
}

std::string bound_text(const texbench_param& param, double bound) {
  if (param.type == TEXBENCH_PARAM_REAL || std::abs(bound) >= exact_limit) return real_text(bound);
  const auto number = static_cast<std::int64_t>(bound);
  return param.type == TEXBENCH_PARAM_SIZE ? size_text(number) : std::to_string(number);
}

std::string bounds_text(const texbench_param& param) {
  const bool has_minimum = param.minimum > -exact_limit;
  const bool has_maximum = param.maximum < exact_limit;
  return (has_minimum ? " from " + bound_text(param, param.minimum) : "") +
         (has_maximum ? (has_minimum ? " to " : " up to ") + bound_text(param, param.maximum) : "");
}

template <class Number>
Number in_bounds(const texbench_param& param, Number value, std::string_view text) {
  check_bounds(param, static_cast<double>(value), text);
  return value;
}

std::string canonical_extent(const texbench_param& param, std::string_view text) {
  std::vector<std::string> sides;
  for (const auto side : parse_extent(text)) sides.push_back(std::to_string(in_bounds(param, side, text)));
  if (sides.size() < param.min_dimensions || sides.size() > param.max_dimensions) {
    throw ValueError(fmt::format("{} has {}.", in_quotes(text), counted(sides.size(), "dimension")));
  }
  return join(sides, "x");
}

std::string canonical_of_type(const texbench_param& param, std::string_view text) {
  switch (param.type) {
    case TEXBENCH_PARAM_INTEGER:
      return std::to_string(in_bounds(param, parse_integer(text), text));
    case TEXBENCH_PARAM_REAL:
      return real_text(in_bounds(param, parse_real(text), text));
    case TEXBENCH_PARAM_SIZE:
      return size_text(in_bounds(param, parse_size(text), text));
    case TEXBENCH_PARAM_EXTENT:
      return canonical_extent(param, text);
    case TEXBENCH_PARAM_TABLE:
      if (text.empty() || text.ends_with('/') || text.find('\0') != std::string_view::npos) {
        throw ValueError(in_quotes(text) + " is not the name of a file.");
      }
      return std::string(text);
    case TEXBENCH_PARAM_TEXT:
      if (text.empty() || printable(text) != text) throw ValueError(in_quotes(text) + " is empty or not printable.");
      return std::string(text);
    case TEXBENCH_PARAM_BOOLEAN:
      return parse_boolean(text) ? "true" : "false";
    default:
      throw ValueError(fmt::format("unknown {} {}.", param.name, in_quotes(text)));
  }
}

std::string extent_description(const texbench_param& param) {
  constexpr std::array<std::string_view, 4> shapes{"W", "WxH", "WxHxD", "WxHxDxN"};
  std::vector<std::string> allowed;
  for (auto count = param.min_dimensions; count <= param.max_dimensions; ++count) {
    allowed.emplace_back(shapes.at(count - 1));
  }
  const auto bounds = bounds_text(param);
  return "an extent " + join(allowed, " or ") + (bounds.empty() ? "" : " with sides" + bounds);
}

}  // namespace

bool is_number(std::string_view text) {
  double value = 0;
  return read_real(text, value) == std::errc{};
}

std::vector<std::string> parted_at_plus(std::string_view text) {
  std::vector<std::string> parts;
  for (const auto& piece : split(text, '+')) {
    if (!parts.empty() && is_number(parts.back() + "+" + piece)) {
      parts.back() += "+" + piece;
    } else {
      parts.push_back(piece);
    }
  }
  return parts;
}

double parse_real(std::string_view text) {
  double value = 0;
  const auto error = read_real(text, value);
  if (error == std::errc{}) return value;
  if (error == std::errc::result_out_of_range) throw ValueError(in_quotes(text) + " is out of range.");
  // "1,024" is a thousand to some and one to others, so it is not guessed.
  const bool has_comma = text.find(',') != std::string_view::npos;
  throw ValueError(in_quotes(text) + " is not a number." +
                   (has_comma ? " Write a point before decimals, and nothing between thousands." : ""));
}

std::int64_t parse_integer(std::string_view text) { return whole(parse_real(text), text, "a whole number"); }

bool parse_boolean(std::string_view text) {
  const auto word = folded(text);
  if (word != "true" && word != "false") throw ValueError(in_quotes(text) + " is neither true nor false.");
  return word == "true";
}

std::int64_t parse_size(std::string_view text) {
  const auto written = without_outer_blanks(text);
  auto number = written;
  while (!number.empty() && std::isalpha(static_cast<unsigned char>(number.back())) != 0) number.remove_suffix(1);
  auto unit = folded(written.substr(number.size()));
  if (unit.empty() || unit == "byte" || unit == "bytes") unit = "b";
  double count = 0;
  if (const auto error = read_real(number, count); error != std::errc{}) {
    throw ValueError(in_quotes(text) +
                     (error == std::errc::invalid_argument ? " is not a size." : " is out of range."));
  }
  if (count < 0) throw ValueError(in_quotes(text) + " is a negative size.");

  const auto* const known = std::ranges::find(size_units, unit, folded);
  if (known == size_units.end()) {
    // "MB" is a million bytes to some and 2^20 to others, so it is not guessed.
    const auto initial = std::toupper(static_cast<unsigned char>(unit.front()));
    const auto* const meant = std::ranges::find(size_units, initial, [](std::string_view name) { return name[0]; });
    throw ValueError(fmt::format("unknown unit in {}. {}", in_quotes(text),
                                 meant == size_units.end()
                                     ? "The units are B, KiB, MiB, GiB and TiB."
                                     : fmt::format("Did you mean \"{}{}\"?", without_outer_blanks(number), *meant)));
  }
  return whole(std::ldexp(count, 10 * static_cast<int>(known - size_units.begin())), text, "a whole number of bytes");
}

std::vector<std::int64_t> parse_extent(std::string_view text) {
  const auto parts = split(with_plain_crosses(text), 'x');
  if (parts.empty() || !std::ranges::all_of(parts, is_number)) throw ValueError(in_quotes(text) + " is not an extent.");
  std::vector<std::int64_t> sides;
  for (const auto& part : parts) {
    sides.push_back(parse_integer(part));
    if (sides.back() < 0) throw ValueError(in_quotes(text) + " has a negative side.");
  }
  return sides;
}

void check_bounds(const texbench_param& param, double value, std::string_view text) {
  const bool is_negative_side = param.type == TEXBENCH_PARAM_EXTENT && value < 0;
  if (value < param.minimum || value > param.maximum || is_negative_side)
    throw ValueError(in_quotes(text) + " is out of range.");
}

std::optional<std::string> word_meant(std::vector<std::string> words, std::string_view text) {
  const auto meant = Vocabulary(std::move(words)).meanings(text);
  if (meant.empty()) return std::nullopt;
  if (meant.size() == 1) return meant.front();
  throw ValueError(fmt::format(R"({} has two meanings. Write "{}" to read integers (cudaReadModeElementType), )"
                               R"(or "{}" to read fractions (cudaReadModeNormalizedFloat).)",
                               in_quotes(text), meant[0], meant[1]));
}

std::string real_text(double value) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value == 0 ? 0.0 : value);  // no -0
  return {digits.data(), written.ptr};
}

std::string size_text(std::int64_t bytes) {
  std::size_t unit = 0;
  for (; bytes != 0 && bytes % 1024 == 0 && unit + 1 < size_units.size(); ++unit) bytes /= 1024;
  return fmt::format("{}{}", bytes, size_units.at(unit));
}

std::string canonical(const texbench_param& param, std::string_view text) {
  text = without_outer_blanks(text);
  if (is_word(param, text)) return std::string(text);
  // A file's name has its letter case, and may differ from a word by no more.
  if (param.type != TEXBENCH_PARAM_TABLE && *param.words != '\0') {
    if (auto word = word_meant(words_of(param), text)) return *word;
  }
  try {
    return canonical_of_type(param, text);
  } catch (const ValueError& error) {
    auto words = words_of(param);
    if (param.type == TEXBENCH_PARAM_BOOLEAN) words.insert(words.end(), {"true", "false"});
    const bool numeric = param.type != TEXBENCH_PARAM_CHOICE && text.find_first_of("-0123456789") == 0;
    throw ValueError(error.what() + (numeric ? "" : did_you_mean(text, words)));
  }
}

std::string accepted_values(const texbench_param& param) {
  auto words = words_text(param);
  const auto or_words = words.empty() ? "" : ", or " + words;
  switch (param.type) {
    case TEXBENCH_PARAM_INTEGER:
      return "a whole number" + bounds_text(param) + or_words;
    case TEXBENCH_PARAM_REAL:
      return "a number" + bounds_text(param) + or_words;
    case TEXBENCH_PARAM_SIZE:
      return "a size" + bounds_text(param) + or_words;
    case TEXBENCH_PARAM_EXTENT:
      return extent_description(param) + or_words;
    case TEXBENCH_PARAM_BOOLEAN:
      return "true or false" + or_words;
    case TEXBENCH_PARAM_TABLE:
      return ((param.flags & TEXBENCH_PARAM_COORDINATES) != 0
                  ? "a .npy, .npz, .flo or CSV file, or one for each axis joined by +"
                  : "a .npy or CSV file") +
             or_words;
    case TEXBENCH_PARAM_TEXT:
      return "text" + or_words;
    default:
      return words;
  }
}

}  // namespace texbench
