// One value of a parameter: from what a user wrote to its canonical text.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "texbench/plugin.h"

namespace texbench {

// Says what is wrong with a value. Whoever catches it knows the place.
struct ValueError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// These throw ValueError.
std::int64_t parse_integer(std::string_view text);
double parse_real(std::string_view text);
std::int64_t parse_size(std::string_view text);
std::string canonical(const texbench_param& param, std::string_view text);

std::string real_text(double value);
std::string size_text(std::int64_t bytes);

// What the parameter takes, in words: "a size from 4KiB to 2GiB, or l1, l2, dram".
std::string accepted_values(const texbench_param& param);

}  // namespace texbench
