#include "commands/advise/kernel/users_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/decode.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/regex.hpp"
#include "support/spelling.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

namespace fs = std::filesystem;

const Regex& include_lines() {
  static const Regex pattern(R"((?<![^\n])[ \t]*#[ \t]*include[ \t]*["<][^">\n]+[">])");
  return pattern;
}

std::string define_line(const std::string& define) {
  if (!Regex(R"(^[A-Za-z_]\w*(\([\w, .]*\))?(=[^\r\n]*)?$)").is_found_in(define) || define.ends_with('\\'))
    throw InputError(fmt::format("-D {}: give NAME or NAME=VALUE, on one line.", in_quotes(define)));
  const std::size_t sign = define.find('=');
  return fmt::format("#define {} {}\n", define.substr(0, sign),
                     sign == std::string::npos ? "1" : define.substr(sign + 1));
}

// On one line, with no comment, string, directive or attribute.
std::string bare_code(const std::string& text) {
  const auto blank = [](std::string_view /*found*/) { return " "; };
  const Regex asides(R"(//[^\n]*|/\*[^]*?\*/|"(\\.|[^"\\\n])*+"|'(\\.|[^'\\\n])'|#(\\\r?\n|[^\n])*+)");
  const Regex attributes(R"(\b__(launch_bounds|attribute|cluster_dims|maxnreg)__\s*(\((?:[^()]++|(?2))*\)))");
  return Regex(R"(\s+)").replaced(attributes.replaced(asides.replaced(text, blank), blank), blank);
}

// The items of the list whose bracket `text` starts with.
std::vector<std::string> items_of(std::string_view text) {
  std::vector<std::string> items;
  int depth = 0;
  for (std::size_t at = 0, start = 1; at < text.size() && (depth > 0 || at == 0); ++at) {
    depth += (std::string_view("(<[{").find(text[at]) != std::string_view::npos ? 1 : 0) -
             (std::string_view(")>]}").find(text[at]) != std::string_view::npos ? 1 : 0);
    if (depth != (text[at] == ',' ? 1 : 0)) continue;
    const std::string_view item = text.substr(start, at - start);
    const std::string_view without_default = without_outer_blanks(item.substr(0, item.find('=')));
    if (!without_default.empty() && without_default != "void") items.emplace_back(without_default);
    start = at + 1;
  }
  return items;
}

std::string last_word_of(std::string_view text) {
  text = without_outer_blanks(text);
  const auto is_in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  return {std::find_if_not(text.rbegin(), text.rend(), is_in_word).base(), text.end()};
}

}  // namespace

std::string name_in(const std::string& parameter) {
  const std::string word = last_word_of(parameter.substr(0, parameter.find('[')));
  const bool is_of_type = Regex("^(int|long|short|char|float|double|const|unsigned|__restrict_*)$").is_found_in(word);
  return is_of_type || word == parameter || "const " + word == parameter ? "" : word;
}

UsersSource::UsersSource(const fs::path& file, std::span<const std::string> include_folders,
                         std::span<const std::string> defines)
    : folders_{fs::absolute(file).parent_path()} {
  for (const std::string& folder : include_folders) {
    if (std::error_code error; !fs::is_directory(folder, error))
      throw InputError(
          fmt::format("-I {}: there is no such folder. Name the one that holds the headers.", in_quotes(folder)));
    folders_.push_back(fs::absolute(folder));
  }
  for (const std::string& define : defines) defines_ += define_line(define);
  add(file);
  for (std::size_t i = 0; i < files_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    const File from = files_[i];
    include_lines().each_match(from.text, [&](std::string_view line) {
      const fs::path header = included_by(line, from.path);
      needs_own_folder_ |= line.ends_with('>') && !header.empty() && header == included_by(line, from.path, 1);
      if (!header.empty() && std::ranges::count(files_, header, &File::path) == 0) add(header);
    });
  }
}

void UsersSource::add(const fs::path& file) {
  constexpr std::size_t max_source_bytes = std::size_t{64} << 20U;
  std::string name = Regex(R"([^\w.-]|^[.-])").replaced(file.filename().string(), [](auto) { return "_"; });
  while (std::ranges::count(files_, name, &File::flat_name) > 0) name.insert(0, "other_");
  files_.push_back({file, to_utf8(read_file(file, max_source_bytes), printable(file.string())), name});
}

fs::path UsersSource::included_by(std::string_view line, const fs::path& from, std::size_t most_places) const {
  const std::size_t start = line.find_first_of("\"<") + 1;
  std::vector places = folders_;
  if (line.ends_with('"')) places.insert(places.begin(), fs::absolute(from).parent_path());
  places.resize(std::min(places.size(), most_places));
  for (const fs::path& folder : places) {
    std::error_code error;
    const fs::path header = fs::canonical(folder / line.substr(start, line.size() - 1 - start), error);
    if (fs::is_regular_file(header, error)) return header;
  }
  return {};
}

std::map<std::string, std::string> UsersSource::flattened() const {
  std::map<std::string, std::string> copies;
  for (const File& file : files_) {
    copies[file.flat_name] = include_lines().replaced(file.text, [&](std::string_view line) {
      const auto header = std::ranges::find(files_, included_by(line, file.path), &File::path);
      if (header == files_.end()) return std::string(line);
      return fmt::format("{}\"{}\"", line.substr(0, line.find_first_of("\"<")), header->flat_name);
    });
  }
  return copies;
}

std::vector<Declaration> UsersSource::declarations() const {
  std::vector<Declaration> found;
  for (const File& file : files_) {
    const std::string code = bare_code(file.text);
    for (std::size_t at = code.find("__global__"); at != std::string::npos; at = code.find("__global__", at + 1)) {
      const std::size_t open = code.find('(', at);
      if (open == std::string::npos) break;
      const std::string_view text = code;
      Declaration& one =
          found.emplace_back(Declaration{last_word_of(text.substr(at, open - at)), items_of(text.substr(open))});
      one.has_defaults = code.find('=', open) < code.find_first_of("{;", open);
      const std::size_t keyword = code.find("template", code.find_last_of(";{}", at) + 1);
      one.is_template = keyword < at && code.find('<', keyword) < at;
      if (one.is_template) one.template_parameters = items_of(text.substr(code.find('<', keyword)));
    }
  }
  return found;
}

Declaration UsersSource::declaration_of(const std::string& kernel) const {
  const std::string name = last_word_of(kernel.substr(0, kernel.find('<')));
  std::vector<Declaration> all = declarations();
  std::erase_if(all, [&](const Declaration& one) { return one.name != name; });
  return all.empty() ? Declaration{name, {}} : all.back();
}

}  // namespace texbench::own
