#include "support/suggest.hpp"

#include <algorithm>
#include <cctype>
#include <limits>
#include <vector>

#include "support/spelling.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) edits[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) edits[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits[a.size()][b.size()];
}

// What people may have in mind when they mean `candidate`: either half of "plugin/name", or an alias.
std::vector<std::string> forms_of(const std::string& candidate) {
  auto forms = split(lower(candidate), '/');
  if (forms.size() > 1) forms.push_back(lower(candidate));
  for (const auto& [alias, words] : word_aliases()) {
    if (words.front() == candidate) forms.push_back(alias);
  }
  return forms;
}

}  // namespace

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 200;
  if (word.empty() || word.size() > longest_word) return std::nullopt;
  const auto given = lower(without_outer_blanks(word));
  std::optional<std::string> best;
  auto fewest = std::numeric_limits<std::size_t>::max();
  for (const auto& candidate : candidates) {
    for (const auto& form : forms_of(candidate)) {
      const auto edits = edits_between(given, form);
      const bool abbreviated = given.size() >= 3 && form.starts_with(given);
      if (edits < fewest && (abbreviated || edits <= (given.size() + 2) / 3)) {
        fewest = edits;
        best = candidate;
      }
    }
  }
  return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  const auto meant = nearest(word, candidates);
  return meant ? " Did you mean " + in_quotes(*meant) + "?" : "";
}

}  // namespace texbench
