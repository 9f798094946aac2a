#include "config/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <vector>

#include "config/parameter.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

constexpr std::array<std::string_view, 5> size_units{"B", "KiB", "MiB", "GiB", "TiB"};

// Past this a double skips whole numbers, and so would a JSON reader.
constexpr double exact_limit = 0x1p53;

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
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
  const auto real = static_cast<double>(value);
  if (real < param.minimum || real > param.maximum) throw ValueError(in_quotes(text) + " is out of range.");
  return value;
}

std::string canonical_extent(const texbench_param& param, std::string_view text) {
  auto sides = split(text, 'x');
  for (auto& side : sides) {
    std::int64_t length = 0;
    try {
      length = parse_integer(side);
    } catch (const ValueError&) {
      throw ValueError(in_quotes(text) + " is not an extent.");
    }
    if (length < 0) throw ValueError(in_quotes(text) + " has a negative side.");
    side = std::to_string(in_bounds(param, length, text));
  }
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
      return std::string(text);
    case TEXBENCH_PARAM_BOOLEAN:
      if (text == "true" || text == "false") return std::string(text);
      throw ValueError(in_quotes(text) + " is neither true nor false.");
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

double parse_real(std::string_view text) {
  const std::string digits(trimmed(text));
  const char* const last = digits.data() + digits.size();
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), last, value);
  if (error == std::errc::result_out_of_range) throw ValueError(in_quotes(text) + " is out of range.");
  if (error != std::errc{} || end != last || !std::isfinite(value)) {
    throw ValueError(in_quotes(text) + " is not a number.");
  }
  return value;
}

std::int64_t parse_integer(std::string_view text) { return whole(parse_real(text), text, "a whole number"); }

std::int64_t parse_size(std::string_view text) {
  auto number = trimmed(text);
  while (!number.empty() && std::isalpha(static_cast<unsigned char>(number.back())) != 0) number.remove_suffix(1);
  const auto unit = trimmed(text).substr(number.size());
  double count = 0;
  try {
    count = parse_real(number);
  } catch (const ValueError&) {
    throw ValueError(in_quotes(text) + " is not a size.");
  }
  if (count < 0) throw ValueError(in_quotes(text) + " is a negative size.");

  const auto* const known = std::ranges::find(size_units, unit.empty() ? "B" : unit);
  if (known == size_units.end()) {
    // "MB" is a million bytes to some and 2^20 to others, so it is not guessed.
    const auto initial = std::toupper(static_cast<unsigned char>(unit.front()));
    const auto* const meant = std::ranges::find(size_units, initial, [](std::string_view name) { return name[0]; });
    throw ValueError(fmt::format("unknown unit in {}. {}", in_quotes(text),
                                 meant == size_units.end()
                                     ? "The units are B, KiB, MiB, GiB and TiB."
                                     : fmt::format("Did you mean \"{}{}\"?", trimmed(number), *meant)));
  }
  return whole(std::ldexp(count, 10 * static_cast<int>(known - size_units.begin())), text, "a whole number of bytes");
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
  text = trimmed(text);
  if (is_word(param, text)) return std::string(text);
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
  auto words = join(words_of(param), ", ");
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
      return "a .npy or CSV file" + or_words;
    default:
      return words;
  }
}

}  // namespace texbench
