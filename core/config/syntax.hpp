// From JSON as people write it to JSON as the standard has it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace texbench {

// Blanks out comments and trailing commas, and lowers True and FALSE. No byte moves, so lines and columns hold.
// Throws InputError for too deep a nesting or a comment without an end; all other faults are left to the parser.
std::string strict_syntax(std::string text, const std::string& file);

// "FILE: line 3, column 14".
std::string text_place(const std::string& file, std::string_view text, std::size_t offset);

}  // namespace texbench
