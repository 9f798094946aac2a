// From the bytes of a text file to UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace texbench {

// Converts UTF-16 of either order and drops a byte-order mark. Other bytes pass unchecked, so that a Latin-1 letter in
// a comment or a heading does no harm. Throws InputError, naming `file`, for broken UTF-16 and for UTF-32.
std::string to_utf8(std::string_view bytes, const std::string& file);

}  // namespace texbench
