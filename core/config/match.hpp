// The regular expression of --match.
#pragma once

#include <functional>
#include <string>

namespace texbench {

// Says whether `pattern` is found anywhere in a name. Throws InputError if it is no regular expression.
std::function<bool(const std::string&)> name_matcher(const std::string& pattern);

}  // namespace texbench
