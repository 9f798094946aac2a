#include "results/rows.hpp"

#include <cmath>

#include "results/figures.hpp"
#include "support/json.hpp"

namespace texbench {
namespace {

void add_rates(Json& row, const Measurement& measured, const DeviceInfo& device) {
  const auto add = [&](const char* key, std::optional<double> value) {
    if (value) row[key] = *value;
  };
  const auto rate = lookups_per_second(measured);
  if (measured.lookups_per_pass > 0) row["lookups_per_pass"] = measured.lookups_per_pass;
  add("lookups_per_second", rate);
  add("bytes_per_second", bytes_per_second(measured));
  if (measured.sm_clock_hz > 0) {
    row["sm_clock_hz"] = measured.sm_clock_hz;
    if (rate && device.sm_count > 0) add("lookups_per_clock_per_sm", *rate / measured.sm_clock_hz / device.sm_count);
  }
  add("fraction_of_ceiling", fraction_of_ceiling(measured));
}

// JSON has only null for what is not finite.
double number_from(const Json& json) { return json.is_null() ? std::nan("") : json.get<double>(); }

std::vector<double> numbers_from(const Json& list) {
  std::vector<double> numbers;
  for (const Json& number : list) numbers.push_back(number_from(number));
  return numbers;
}

}  // namespace

void add_measurement(Json& row, const Measurement& measured, const DeviceInfo& device) {
  row["iterations"] = measured.passes;
  row["real_time"] = median_ns(measured);
  row["cpu_time"] = median_ns(measured);
  row["time_unit"] = "ns";
  row["times_ns"] = measured.times_ns;
  row["resolved"] = measured.resolved;
  row["verified"] = !measured.verification.empty();
  row["verification"] = measured.verification;
  row["warnings"] = measured.warnings;
  add_rates(row, measured, device);
  if (!measured.headline.empty()) row["headline"] = measured.headline;
  Json& metrics = row["metrics"] = Json::object();
  for (const auto& [name, metric] : measured.metrics) {
    metrics[name] = std::visit([](const auto& value) { return Json(value); }, metric);
  }
}

Measurement measurement_from(const Json& row) {
  Measurement measured;
  row.at("iterations").get_to(measured.passes);
  measured.times_ns = numbers_from(row.at("times_ns"));
  row.at("resolved").get_to(measured.resolved);
  row.at("verification").get_to(measured.verification);
  row.at("warnings").get_to(measured.warnings);
  measured.lookups_per_pass = row.value("lookups_per_pass", std::uint64_t{0});
  measured.sm_clock_hz = row.value("sm_clock_hz", 0.0);
  measured.headline = row.value("headline", "");
  if (const double rate = lookups_per_second(measured).value_or(0); rate > 0) {
    measured.bytes_per_lookup = std::llround(row.value("bytes_per_second", 0.0) / rate);
    const double fraction = row.value("fraction_of_ceiling", 0.0);
    if (fraction > 0) measured.ceiling_lookups_per_second = rate / fraction;
  }
  for (const auto& [name, metric] : row.at("metrics").items()) {
    measured.metrics[name] = metric.is_array() ? Metric(numbers_from(metric)) : Metric(number_from(metric));
  }
  return measured;
}

CaseResult result_from(const Json& line) {
  if (line.contains("skipped")) return Skipped{line["skipped"].get<std::string>()};
  if (line.contains("failed")) return Failed{line["failed"].get<std::string>()};
  auto measured = measurement_from(line);
  line.at("code").get_to(measured.code);
  return measured;
}

}  // namespace texbench
