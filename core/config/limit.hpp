// The limit on cases, held before any value is made.
#pragma once

#include "config/outline.hpp"

namespace texbench {

// Counts values as written, repeats and mistakes included. Throws InputError at the entry that passes the limit.
void check_case_limit(Outline& outline, std::size_t max_cases = 1'000'000);

}  // namespace texbench
