#include "config/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/spelling.hpp"

namespace texbench {
namespace {

constexpr int max_depth = 64;
constexpr auto nowhere = std::string_view::npos;

std::size_t string_bytes(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

// Of the comment or blank that `rest` starts with: 0 if none, and `nowhere` for a comment without an end.
std::size_t filler_bytes(std::string_view rest) {
  if (rest.starts_with('#') || rest.starts_with("//")) return std::min(rest.find_first_of("\r\n"), rest.size());
  if (rest.starts_with("/*")) {
    const auto end = rest.find("*/", 2);
    return end == nowhere ? nowhere : end + 2;
  }
  // The parser would take a zero byte for the end, and drop what follows in silence.
  return rest.starts_with('\0') ? 1 : leading_blank_bytes(rest);
}

void blank_out(std::string& text, std::size_t start, std::size_t end) {
  for (auto i = start; i < end; ++i) {
    const bool ends_line = text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    text[i] = ends_line ? '\n' : ' ';
  }
}

}  // namespace

std::string strict_syntax(std::string text, const std::string& file) {
  int depth = 0;
  char previous = ',';
  auto spare_comma = nowhere;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    const auto rest = [&] { return std::string_view(text).substr(at); };
    const bool may_be_filler = static_cast<signed char>(letter) <= ' ' || letter == '/' || letter == '#';
    if (const auto filler = may_be_filler ? filler_bytes(rest()) : 0) {
      if (filler == nowhere) throw InputError(text_place(file, text, at) + ": this comment has no end. Add */.");
      blank_out(text, at, at + filler);
      at += filler;
      continue;
    }
    if ((letter == '[' || letter == '{') && ++depth > max_depth) {
      throw InputError(fmt::format("{}: nested deeper than the limit of {} levels. Check the brackets.",
                                   text_place(file, text, at), max_depth));
    }
    if (letter == ']' || letter == '}') {
      --depth;
      if (spare_comma != nowhere) text[spare_comma] = ' ';
    }
    spare_comma = letter == ',' && previous != '[' && previous != '{' && previous != ',' ? at : nowhere;
    if (letter >= 'A' && letter <= 'Z') text[at] = static_cast<char>(letter - 'A' + 'a');
    previous = letter;
    at += letter == '"' ? string_bytes(rest()) : 1;
  }
  return text;
}

std::string text_place(const std::string& file, std::string_view text, std::size_t offset) {
  const auto before = text.substr(0, offset);
  return fmt::format("{}: line {}, column {}", file, std::ranges::count(before, '\n') + 1,
                     before.size() - (before.rfind('\n') + 1) + 1);
}

}  // namespace texbench
