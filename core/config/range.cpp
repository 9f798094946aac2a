#include "config/range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "config/value.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

// The share of a step by which rounding may miss the end.
constexpr double slack = 1e-9;

// Whole numbers are exact here, since the parsers refuse those that a double cannot hold.
struct Range {
  double from = 0;
  double to = 0;
  double by = 0;
  bool multiplies = false;
  bool whole = false;

  // How many steps away the end is; not always a whole number.
  [[nodiscard]] double steps() const { return multiplies ? std::log(to / from) / std::log(by) : (to - from) / by; }
};

void check_shape(const texbench_param& param, const Node& range) {
  const bool numeric = param.type == TEXBENCH_PARAM_INTEGER || param.type == TEXBENCH_PARAM_REAL ||
                       param.type == TEXBENCH_PARAM_SIZE ||
                       (param.type == TEXBENCH_PARAM_EXTENT && param.min_dimensions == 1);
  if (!numeric) throw ValueError("a range sweeps only numbers and sizes. Use a list of strings.");
  const std::vector<std::string> keys{"from", "to", "step", "times"};
  for (const auto& part : range.children) {
    if (std::ranges::find(keys, part.key) == keys.end()) {
      throw ValueError(fmt::format(R"(unknown key {} in a range.{} A range has "from", "to", and "step" or "times".)",
                                   in_quotes(part.key), did_you_mean(part.key, keys)));
    }
    if (!part.is_scalar())
      throw ValueError(fmt::format("\"{}\" must be a number, not {}.", part.key, part.kind_name()));
  }
  if (range.children.size() != 3 || range.find("from") == nullptr || range.find("to") == nullptr) {
    throw ValueError(R"(a range needs "from", "to", and either "step" or "times".)");
  }
}

double amount(const texbench_param& param, const std::string& text) {
  if (param.type == TEXBENCH_PARAM_REAL) return parse_real(text);
  return static_cast<double>(param.type == TEXBENCH_PARAM_SIZE ? parse_size(text) : parse_integer(text));
}

Range read_range(const texbench_param& param, const Node& node) {
  check_shape(param, node);
  Range range;
  range.whole = param.type != TEXBENCH_PARAM_REAL;
  for (const auto& part : node.children) {
    if (part.key == "from") range.from = amount(param, canonical(param, part.text));
    if (part.key == "to") range.to = amount(param, canonical(param, part.text));
    if (part.key == "step") range.by = amount(param, part.text);
    if (part.key == "times") range.by = parse_real(part.text);
  }
  range.multiplies = node.find("times") != nullptr;
  if (!range.multiplies && range.by == 0) throw ValueError(R"("step" is zero, so the range never ends.)");
  if (range.multiplies) {
    if (range.by <= 0 || range.by == 1) throw ValueError(R"("times" must be positive and not 1.)");
    if (range.whole && range.by != std::floor(range.by)) {
      throw ValueError(R"("times" must be a whole number here. List the values for a finer sweep.)");
    }
    if (range.from == 0) throw ValueError(R"("times" cannot leave 0. Start above it, or use "step".)");
  }
  if (!(range.steps() >= 0)) throw ValueError(R"(the range is empty: it leads away from "to". Check its ends.)");
  return range;
}

// How many decimal places it takes to write `value`.
int decimals_of(double value) {
  int decimals = 0;
  while (parse_real(fmt::format("{:.{}f}", value, decimals)) != value) ++decimals;
  return decimals;
}

std::vector<std::string> whole_values(const texbench_param& param, const Range& range) {
  std::vector<std::string> values;
  double value = range.from;
  while (value >= std::min(range.from, range.to) && value <= std::max(range.from, range.to)) {
    const auto number = static_cast<std::int64_t>(value);
    values.push_back(param.type == TEXBENCH_PARAM_SIZE ? size_text(number) : std::to_string(number));
    value = range.multiplies ? value * range.by : value + range.by;
  }
  return values;
}

// Each value is worked out from the start and rounded as a person would: three steps of 0.1 give 0.3.
std::vector<std::string> real_values(const Range& range) {
  const int decimals = std::max(decimals_of(range.from), decimals_of(range.by));
  const double steps = range.steps();
  std::vector<std::string> values{real_text(range.from)};
  for (int i = 1; i <= steps + slack; ++i) {
    const auto rounded = range.multiplies ? fmt::format("{:.15g}", range.from * std::pow(range.by, i))
                                          : fmt::format("{:.{}f}", range.from + (i * range.by), decimals);
    values.push_back(real_text(i >= steps - slack ? range.to : parse_real(rounded)));
  }
  return values;
}

}  // namespace

std::vector<std::string> range_values(const texbench_param& param, const Node& node) {
  const auto range = read_range(param, node);
  if (range.steps() + slack >= max_cases) {
    throw ValueError("the range has more values than the limit of a million cases. Take larger steps.");
  }
  return range.whole ? whole_values(param, range) : real_values(range);
}

}  // namespace texbench
