// Finds what a misspelt word was meant to be.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace texbench {

// Nothing if no candidate is close enough to be a likely intention.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);

// ` Did you mean "f32"?`, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

}  // namespace texbench
