#include "support/suggest.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>
#include <vector>

#include "support/text.hpp"
#include "texbench/format.hpp"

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

struct LongNames {
  Scalar scalar;
  std::string_view numpy, cuda;
};

constexpr std::array<LongNames, 8> long_names{{
    {Scalar::f16, "float16", "half"},
    {Scalar::f32, "float32", "float"},
    {Scalar::u8, "uint8", "uchar"},
    {Scalar::u16, "uint16", "ushort"},
    {Scalar::u32, "uint32", "uint"},
    {Scalar::s8, "int8", "char"},
    {Scalar::s16, "int16", "short"},
    {Scalar::s32, "int32", "int"},
}};

// What people may have in mind when they mean `candidate`: either half of "plugin/name", or a format's long name.
std::vector<std::string> forms_of(const std::string& candidate) {
  auto forms = split(lower(candidate), '/');
  if (forms.size() > 1) forms.push_back(lower(candidate));
  if (const auto format = parse_format(candidate)) {
    const auto channels = format->channels > 1 ? std::to_string(format->channels) : "";
    for (const auto& names : long_names) {
      if (names.scalar != format->scalar) continue;
      forms.push_back(std::string(names.numpy) + (channels.empty() ? "" : "x" + channels));
      forms.push_back(std::string(names.cuda) + channels);
    }
  }
  return forms;
}

}  // namespace

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 200;
  if (word.empty() || word.size() > longest_word) return std::nullopt;
  const auto given = lower(word);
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
