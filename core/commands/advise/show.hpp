// Advice as it is printed.
#pragma once

#include <string>

#include "commands/advise/advice.hpp"

namespace texbench::advise {

// `result` starts with the group of contenders that `advice` was weighed from.
std::string advice_text(const Advice& advice, const Job& job, const Needs& needs, const Result& result);
std::string advice_json(const Advice& advice, const Job& job, const Needs& needs, const Result& result);

}  // namespace texbench::advise
