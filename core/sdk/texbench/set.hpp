// Sets of paths, formats and other words, usable when compiling. Needs no CUDA.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "texbench/format.hpp"

namespace texbench {

template <class Word>
class Set {
 public:
  constexpr Set() = default;
  constexpr Set(std::initializer_list<Word> words) {
    for (const Word word : words) members_ |= std::uint64_t{1} << number_of(word);
  }

  static constexpr Set all() {
    Set set;
    set.members_ = (std::uint64_t{1} << capacity()) - 1;
    return set;
  }

  [[nodiscard]] constexpr bool empty() const { return members_ == 0; }
  [[nodiscard]] constexpr bool contains(Word word) const { return ((members_ >> number_of(word)) & 1) != 0; }
  [[nodiscard]] constexpr bool has_several() const { return (members_ & (members_ - 1)) != 0; }

  template <class Visit>
  constexpr void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < capacity(); ++i) {
      if (((members_ >> i) & 1) == 0) continue;
      if constexpr (std::is_same_v<Word, Format>) {
        visit(all_formats[i]);
      } else {
        visit(static_cast<Word>(i));
      }
    }
  }

  [[nodiscard]] std::string join(const char* separator) const {
    std::string text;
    for_each([&](Word word) { text += (text.empty() ? "" : separator) + name_of(word); });
    return text;
  }

  static std::string name_of(Word word) {
    if constexpr (std::is_same_v<Word, Format>) {
      return to_string(word);
    } else {
      return std::string(spelling(word));
    }
  }

 private:
  static constexpr std::size_t capacity() {
    if constexpr (std::is_same_v<Word, Format>) {
      return all_formats.size();
    } else {
      return Spellings<Word>::all.size();
    }
  }

  static constexpr int number_of(Word word) {
    if constexpr (std::is_same_v<Word, Format>) {
      return (static_cast<int>(word.scalar) * 3) + (word.channels / 2);
    } else {
      return static_cast<int>(word);
    }
  }

  std::uint64_t members_ = 0;
};

// Names a format in a list: `formats{format("f32"), format("unorm8x4")}`. A misspelt one doesn't compile.
constexpr Format format(std::string_view name) {
  const auto parsed = parse_format(name);
  return parsed ? *parsed : throw std::invalid_argument("unknown format");
}

}  // namespace texbench
