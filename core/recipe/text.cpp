#include "recipe/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

namespace texbench {
std::span<const texbench_source> recipe_sources();
}

namespace texbench::recipe {
namespace {

template <class Real>
std::string real_literal(Real number) {
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

bool is_in_word(char letter) { return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0; }

// One #if, down to its #endif.
struct Branching {
  bool is_ours;
  bool is_open;
  bool was_taken;
};

}  // namespace

std::string literal(std::int64_t number) { return std::to_string(number); }
std::string literal(float number) { return real_literal(number) + 'F'; }
std::string literal(double number) { return real_literal(number); }

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) {
    if (!part.empty()) text.append(text.empty() ? "" : between).append(part);
  }
  return text;
}

template <class Number>
Declarations& Declarations::constants(std::string_view type, Named<Number> values, std::string_view note) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : values) parts.push_back(name + " = " + literal(value));
  return line("inline constexpr " + std::string(type) + ' ' + joined(parts) + ';', note);
}

Declarations& Declarations::ints(Named<std::int64_t> values, std::string_view note) {
  const bool is_wide = std::ranges::any_of(values, [](const auto& one) { return std::abs(one.second) > INT32_MAX; });
  return constants(is_wide ? "long long" : "int", values, note);
}

Declarations& Declarations::floats(Named<float> values, std::string_view note) {
  return constants("float", values, note);
}

Declarations& Declarations::doubles(Named<double> values, std::string_view note) {
  return constants("double", values, note);
}

Declarations& Declarations::type(std::string_view name, std::string_view meaning, std::string_view note) {
  return line("using " + std::string(name) + " = " + std::string(meaning) + ';', note);
}

Declarations& Declarations::line(std::string_view code, std::string_view note) {
  constexpr std::size_t page_columns = 120;
  const bool note_fits = code.size() + note.size() + 5 <= page_columns;
  if (!note.empty() && !note_fits) text_.append("// ").append(note).append("\n");
  text_.append(code);
  if (!note.empty() && note_fits) text_.append("  // ").append(note);
  text_ += '\n';
  return *this;
}

Template& Template::set(const std::string& name, bool is_on) {
  switches_.erase(name);
  if (is_on) switches_.insert(name);
  return *this;
}

Template& Template::define(const std::string& macro, std::string text) {
  macros_[macro] = std::move(text);
  return *this;
}

Template& Template::provide(const std::string& file, std::string text) {
  provided_[file] = std::move(text);
  return *this;
}

std::string_view Template::text_of(const std::string& file) const {
  if (const auto found = provided_.find(file); found != provided_.end()) return found->second;
  for (const auto files : {files_, recipe_sources()}) {
    if (const auto found = std::ranges::find(files, file, &texbench_source::name); found != files.end())
      return found->text;
  }
  throw std::logic_error("a kernel's source includes " + file + ", which is nowhere");
}

bool Template::holds(std::string_view condition) const {
  if (const auto at = condition.find(" || "); at != std::string_view::npos)
    return holds(condition.substr(0, at)) || holds(condition.substr(at + 4));
  if (const auto at = condition.find(" && "); at != std::string_view::npos)
    return holds(condition.substr(0, at)) && holds(condition.substr(at + 4));
  return condition.starts_with('!') ? !holds(condition.substr(1)) : switches_.contains(condition);
}

void Template::append(std::string& text, std::string_view line) const {
  // What is left out leaves its blank lines behind.
  if (line.empty() && (text.empty() || text.ends_with("\n\n"))) return;
  while (!line.empty()) {
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(line, is_in_word) - line.begin());
    const std::string_view word = line.substr(0, std::max<std::size_t>(length, 1));
    const auto macro = word.front() >= 'A' && word.front() <= 'Z' ? macros_.find(word) : macros_.end();
    const std::string_view meaning = macro == macros_.end() ? word : macro->second;
    if ((meaning.empty() || meaning.starts_with(", ")) && text.ends_with(' ')) text.pop_back();
    text += meaning;
    line.remove_prefix(word.size());
  }
  text += '\n';
}

void Template::append_file(std::string& text, const std::string& file, std::set<std::string>& included) const {
  if (!included.insert(file).second) return;
  std::vector<Branching> branchings;
  for (std::string_view rest = text_of(file); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::string_view operand = line.substr(line.find(' ') + 1);
    bool is_ours = !branchings.empty() && branchings.back().is_ours;
    if (line.starts_with("#if")) {
      is_ours = line.starts_with("#if ") && operand.find_first_of("_(") != 0;
      branchings.push_back({is_ours, !is_ours || holds(operand), false});
    } else if (line.starts_with("#endif")) {
      branchings.pop_back();
    } else if (is_ours && line.starts_with("#el")) {
      Branching& last = branchings.back();
      last.was_taken = last.was_taken || last.is_open;
      last.is_open = !last.was_taken && (line == "#else" || holds(operand));
    } else {
      is_ours = false;
    }
    if (is_ours || !std::ranges::all_of(branchings, &Branching::is_open)) continue;
    if (line.starts_with("#include \"")) {
      append_file(text, std::string(operand.substr(1, operand.size() - 2)), included);
      if (text.ends_with("\n}\n") || text.ends_with("\n};\n")) text += '\n';
      continue;
    }
    append(text, line);
  }
}

std::string Template::expand(const std::string& file) const {
  std::string text;
  std::set<std::string> included;
  append_file(text, file, included);
  while (text.ends_with("\n\n")) text.pop_back();
  return text;
}

std::string indented(std::string_view text, int columns) {
  std::string lines;
  for (const char character : text) {
    if (character != '\n' && (lines.empty() || lines.back() == '\n')) lines.append(columns, ' ');
    lines += character;
  }
  return lines;
}

std::string in_namespace(const std::string& name, const std::string& text) {
  return name.empty() ? text : "namespace " + name + " {\n\n" + text + "\n}  // namespace " + name + '\n';
}

}  // namespace texbench::recipe
