// The figures that follow from a measurement. The result file and the table both take them from here.
#pragma once

#include <optional>

#include "results/outcome.hpp"

namespace texbench {

struct Interval {
  double low = 0;
  double high = 0;
};

double median_ns(const Measurement& measured);  // 0 if nothing was timed

// From five repetitions on, the fastest and the slowest are left out: one interruption shouldn't void a verdict.
Interval spread_ns(const Measurement& measured);

std::optional<double> lookups_per_second(const Measurement& measured);
std::optional<double> bytes_per_second(const Measurement& measured);
std::optional<double> fraction_of_ceiling(const Measurement& measured);
std::optional<double> headline_value(const Measurement& measured);

}  // namespace texbench
