// Which build this is.
#pragma once

#include <string_view>

namespace texbench {

std::string_view version();
std::string_view commit();  // "unknown" outside a git checkout
std::string_view build_type();

}  // namespace texbench
