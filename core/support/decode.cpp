#include "support/decode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>

#include "support/error.hpp"

namespace texbench {
namespace {

// The standard library's converter needs no files at run time, unlike iconv, so it works in a bundle and a container.
std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& file) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto high = static_cast<unsigned char>(bytes[(2 * i) + (big_endian ? 0 : 1)]);
    const auto low = static_cast<unsigned char>(bytes[(2 * i) + (big_endian ? 1 : 0)]);
    units[i] = static_cast<char16_t>((high << 8U) | low);
  }
  using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
  std::u8string letters(3 * units.size(), u8'\0');
  std::mbstate_t state{};
  const char16_t* const first = units.data();
  const char16_t* read = first;
  char8_t* written = letters.data();
  std::use_facet<Converter>(std::locale::classic())
      .out(state, first, first + units.size(), read, letters.data(), letters.data() + letters.size(), written);
  if (read != first + units.size() || bytes.size() % 2 != 0) {
    throw InputError(fmt::format("{}: line {}: broken UTF-16; the file may be cut short. Save it again as UTF-8.", file,
                                 std::count(first, read, u'\n') + 1));
  }
  return {letters.data(), written};
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& file) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) {
    throw InputError(file + ": UTF-32 is not read. Save the file as UTF-8.");
  }
  // Without a mark, UTF-16 shows in the zero half of its first letter, which is ASCII in every format that we read.
  const auto zero = bytes.substr(0, 2).find('\0');
  const bool big_endian = bytes.starts_with("\xfe\xff") || zero == 0;
  const bool little_endian = bytes.starts_with("\xff\xfe") || zero == 1;
  auto text = big_endian || little_endian ? from_utf16(bytes, big_endian, file) : std::string(bytes);

  // A tool that adds a mark does not always look for one first.
  constexpr auto mark = "\xef\xbb\xbf"sv;
  std::size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(mark)) start += mark.size();
  text.erase(0, start);
  return text;
}

}  // namespace texbench
