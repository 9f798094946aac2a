// std::regex recurses once for each state that it passes, and its own limit on states is more than the stack holds.
#define _GLIBCXX_REGEX_STATE_LIMIT 10000  // NOLINT(readability-identifier-naming)

#include "config/match.hpp"

#include <fmt/format.h>

#include <regex>

#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench {

std::function<bool(const std::string&)> name_matcher(const std::string& pattern) {
  if (pattern.empty()) return [](const std::string&) { return true; };
  constexpr std::size_t longest = 4096;  // its parser recurses too
  if (pattern.size() > longest)
    throw InputError(fmt::format("--match: longer than the limit of {} characters.", longest));
  try {
    // Without backtracking, neither the stack nor the time explodes with a name's length.
    constexpr auto syntax = std::regex::ECMAScript | std::regex::nosubs | std::regex_constants::__polynomial;
    // Alone first, or the brackets below would make sense of "a)(b".
    std::regex expression(pattern, syntax);
    // A plain search starts again at every offset. This passes over the name once.
    expression.assign(R"([\s\S]*(?:)" + pattern + ")", syntax);
    return [expression](const std::string& name) {
      return std::regex_search(name, expression, std::regex_constants::match_continuous);
    };
  } catch (const std::regex_error& error) {
    const auto* cause = error.code() == std::regex_constants::error_space ? "it is too complex" : error.what();
    throw InputError(fmt::format("--match {}: not a usable regular expression ({}). For any text write .* and not *.",
                                 in_quotes(pattern), cause));
  }
}

}  // namespace texbench
