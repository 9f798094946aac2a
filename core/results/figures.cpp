#include "results/figures.hpp"

#include <algorithm>
#include <cmath>

namespace texbench {
namespace {

std::vector<double> sorted_times(const Measurement& measured) {
  auto times = measured.times_ns;
  std::ranges::sort(times);
  return times;
}

}  // namespace

double median_ns(const Measurement& measured) {
  const auto times = sorted_times(measured);
  return times.empty() ? 0 : (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

Interval spread_ns(const Measurement& measured) {
  const auto times = sorted_times(measured);
  if (times.empty()) return {};
  const std::size_t dropped = times.size() >= 5 ? 1 : 0;
  return {times[dropped], times[times.size() - 1 - dropped]};
}

std::optional<double> lookups_per_second(const Measurement& measured) {
  const double time_ns = median_ns(measured);
  if (measured.lookups_per_pass == 0 || time_ns <= 0) return std::nullopt;
  return static_cast<double>(measured.lookups_per_pass) * 1e9 / time_ns;
}

std::optional<double> bytes_per_second(const Measurement& measured) {
  const auto rate = lookups_per_second(measured);
  if (!rate || measured.bytes_per_lookup == 0) return std::nullopt;
  return *rate * static_cast<double>(measured.bytes_per_lookup);
}

std::optional<double> fraction_of_ceiling(const Measurement& measured) {
  const auto rate = lookups_per_second(measured);
  const double ceiling = measured.ceiling_lookups_per_second.value_or(0);
  if (!rate || ceiling <= 0) return std::nullopt;
  return *rate / ceiling;
}

std::optional<double> headline_value(const Measurement& measured) {
  const auto metric = measured.metrics.find(measured.headline);
  if (metric == measured.metrics.end()) return std::nullopt;
  const auto* value = std::get_if<double>(&metric->second);
  if (value == nullptr || !std::isfinite(*value)) return std::nullopt;
  return *value;
}

}  // namespace texbench
