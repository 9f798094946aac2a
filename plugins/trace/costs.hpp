// What a contender costs besides its time, under the names that `texbench advise` reads.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <texbench/host.hpp>

// `stored` is the form in which the kernel reads its data, and `how` a phrase for a person. `setup_seconds` is the time
// to make that form from tight row-major device memory, and 0 if the kernel reads such memory as it is.
inline void report_costs(const texbench::Host& host, const texbench::ImageRequest& stored, const std::string& how,
                         double setup_seconds) {
  host.resolve("how", how);
  host.resolve("stored_format", to_string(stored.format));
  host.resolve("stored_extent", to_string(stored.extent, stored_axes(stored.space)));
  host.metric("setup_ns", 1e9 * setup_seconds);
  const auto bytes = static_cast<double>(stored.extent.count() * stored.format.texel_bytes());
  host.metric("extra_bytes", setup_seconds > 0 ? bytes : 0);
}

// Differences from exact arithmetic, as shares of the data's range.
class Errors {
 public:
  void add(double error) {
    largest_ = std::max(largest_, std::abs(error));
    squares_ += error * error;
    ++count_;
  }

  void report(const texbench::Host& host) const {
    host.metric("max_error", largest_);
    host.metric("rms_error", std::sqrt(squares_ / std::max(count_, 1.0)));
  }

 private:
  double largest_ = 0, squares_ = 0, count_ = 0;
};
