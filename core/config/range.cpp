#include "config/range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "config/members.hpp"
#include "config/value.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

// The share of a step by which rounding may miss the end.
constexpr double slack = 1e-9;

struct RangeKey {
  enum : std::uint8_t { from, to, step, times };
};

Members range_members(Node object) {
  static const Vocabulary keys({"from", "to", "step", "times"});
  auto parts = members_of(object, keys);
  if (!parts.unknown.empty()) {
    const auto key = parts.unknown.front().key();
    throw ValueError(fmt::format(R"(unknown key {} in a range.{} A range has "from", "to", and "step" or "times".)",
                                 in_quotes(key), did_you_mean(key, keys.words())));
  }
  if (!parts.repeats.empty()) throw ValueError(repeat_mistake(parts.repeats.front()));
  for (const Node part : object) {
    if (part.is_scalar()) continue;
    throw ValueError(fmt::format("{} must be a number, not {}.", in_quotes(part.key()), kind_name(part.kind())));
  }
  if (!parts[RangeKey::from] || !parts[RangeKey::to] || !parts[RangeKey::step] == !parts[RangeKey::times]) {
    throw ValueError(R"(a range needs "from", "to", and either "step" or "times".)");
  }
  return parts;
}

double amount(const texbench_param& param, Node node) {
  if (param.type == TEXBENCH_PARAM_REAL) return parse_real(node.text());
  return static_cast<double>(param.type == TEXBENCH_PARAM_SIZE ? parse_size(node.text()) : parse_integer(node.text()));
}

double range_end(const texbench_param& param, Node node) {
  const double value = amount(param, node);
  check_bounds(param, value, node.text());
  return value;
}

// How many decimal places it takes to write `value`.
int decimals_of(double value) {
  const auto text = real_text(value);
  const auto mark = std::min(text.find('e'), text.size());
  const auto point = text.find('.');
  const int exponent = mark < text.size() ? std::stoi(text.substr(mark + 1)) : 0;
  return std::max((point == std::string::npos ? 0 : static_cast<int>(mark - point - 1)) - exponent, 0);
}

}  // namespace

bool takes_range(const texbench_param& param) {
  return param.type == TEXBENCH_PARAM_INTEGER || param.type == TEXBENCH_PARAM_REAL ||
         param.type == TEXBENCH_PARAM_SIZE || (param.type == TEXBENCH_PARAM_EXTENT && param.min_dimensions == 1);
}

Range::Range(const texbench_param& param, Node object) : param_(&param) {
  if (!takes_range(param)) throw ValueError("a range sweeps only numbers and sizes. Use a list of strings.");
  const auto parts = range_members(object);
  from_ = range_end(param, parts[RangeKey::from]);
  to_ = range_end(param, parts[RangeKey::to]);
  multiplies_ = !parts[RangeKey::step];
  by_ = multiplies_ ? parse_real(parts[RangeKey::times].text()) : amount(param, parts[RangeKey::step]);
  if (!multiplies_ && by_ == 0) throw ValueError(R"("step" is zero, so the range never ends.)");
  if (multiplies_) {
    if (by_ <= 0 || by_ == 1) throw ValueError(R"("times" must be positive and not 1.)");
    if (is_whole() && by_ != std::floor(by_)) {
      throw ValueError(R"("times" must be a whole number here. List the values for a finer sweep.)");
    }
    if (from_ == 0) throw ValueError(R"("times" cannot leave 0. Start above it, or use "step".)");
  }
  if (!(steps() >= 0)) throw ValueError(R"(the range is empty: it leads away from "to". Check its ends.)");
}

// How many steps away the end is; not always a whole number.
double Range::steps() const { return multiplies_ ? std::log(to_ / from_) / std::log(by_) : (to_ - from_) / by_; }

double Range::size() const {
  if (!is_whole()) return std::floor(steps() + slack) + 1;
  if (multiplies_) return static_cast<double>(whole_values().size());  // 53 at most
  const auto whole_steps =
      (static_cast<std::int64_t>(to_) - static_cast<std::int64_t>(from_)) / static_cast<std::int64_t>(by_);
  return static_cast<double>(whole_steps + 1);
}

std::string Range::text_of(double value) const {
  if (!is_whole()) return real_text(value);
  const auto number = static_cast<std::int64_t>(value);
  return param_->type == TEXBENCH_PARAM_SIZE ? size_text(number) : std::to_string(number);
}

std::vector<double> Range::whole_values() const {
  std::vector<double> values;
  for (double value = from_; value >= std::min(from_, to_) && value <= std::max(from_, to_);) {
    values.push_back(value);
    value = multiplies_ ? value * by_ : value + by_;
  }
  return values;
}

// Each value is worked out from the start and rounded as a person would: three steps of 0.1 give 0.3.
std::vector<double> Range::real_values() const {
  const int decimals = std::max(decimals_of(from_), decimals_of(by_));
  const double last = steps();
  std::vector<double> values{from_};
  for (int i = 1; i <= last + slack; ++i) {
    const auto rounded = multiplies_ ? fmt::format("{:.15g}", from_ * std::pow(by_, i))
                                     : fmt::format("{:.{}f}", from_ + (i * by_), decimals);
    values.push_back(i >= last - slack ? to_
                                       : std::clamp(parse_real(rounded), std::min(from_, to_), std::max(from_, to_)));
  }
  return values;
}

std::vector<std::string> Range::values() const {
  std::vector<std::string> texts;
  for (const double value : is_whole() ? whole_values() : real_values()) texts.push_back(text_of(value));
  return texts;
}

std::string Range::json() const {
  const auto written = [&](double value) {
    return param_->type == TEXBENCH_PARAM_SIZE ? json_string(text_of(value)) : text_of(value);
  };
  return fmt::format(R"({{"from":{},"to":{},"{}":{}}})", written(from_), written(to_), multiplies_ ? "times" : "step",
                     multiplies_ ? real_text(by_) : written(by_));
}

}  // namespace texbench
