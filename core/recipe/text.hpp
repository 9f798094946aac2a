// Makes CUDA source for one job from files that serve many.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "texbench/plugin.h"

namespace texbench::recipe {

// As C++ writes them, to the last bit.
std::string literal(std::int64_t number);
std::string literal(float number);
std::string literal(double number);
inline std::string literal(int number) { return literal(std::int64_t{number}); }

std::string joined(const std::vector<std::string>& parts, std::string_view between = ", ");

// Lines of constants and type names.
class Declarations {
 public:
  template <class Number>
  using Named = std::initializer_list<std::pair<std::string, Number>>;

  Declarations& ints(Named<std::int64_t> values, std::string_view note = "");
  Declarations& floats(Named<float> values, std::string_view note = "");
  Declarations& doubles(Named<double> values, std::string_view note = "");
  Declarations& type(std::string_view name, std::string_view meaning, std::string_view note = "");
  Declarations& line(std::string_view code, std::string_view note = "");

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <class Number>
  Declarations& constants(std::string_view type, Named<Number> values, std::string_view note);

  std::string text_;
};

// A preprocessor that leaves only what the job needs, for a person to read. It follows #include "...", once a file. It
// settles #if and #elif on switches, joined by !, && and ||, and leaves those that start with _ or ( to the
// compiler. It replaces macros wherever they stand as a word.
class Template {
 public:
  // Files are looked for here, and then in core/recipe/source.
  explicit Template(std::span<const texbench_source> files = {}) : files_(files) {}

  Template& set(const std::string& name, bool is_on = true);
  Template& define(const std::string& macro, std::string text);
  // A file to include, which may use the switches and macros too.
  Template& provide(const std::string& file, std::string text);
  Template& provide(const std::string& file, const Declarations& declarations) {
    return provide(file, declarations.text());
  }

  [[nodiscard]] std::string expand(const std::string& file) const;

 private:
  [[nodiscard]] std::string_view text_of(const std::string& file) const;
  [[nodiscard]] bool holds(std::string_view condition) const;
  void append(std::string& text, std::string_view line) const;
  void append_file(std::string& text, const std::string& file, std::set<std::string>& included) const;

  std::span<const texbench_source> files_;
  std::set<std::string, std::less<>> switches_;
  std::map<std::string, std::string, std::less<>> macros_, provided_;
};

std::string indented(std::string_view text, int columns);
std::string in_namespace(const std::string& name, const std::string& text);

}  // namespace texbench::recipe
