#include "config/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "config/value.hpp"
#include "support/error.hpp"
#include "support/json_fwd.hpp"
#include "support/spelling.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Paths = std::vector<std::filesystem::path>;

// What Params::add_coordinates declares beside the table.
constexpr std::string_view file_option_names[] = {"columns", "axes", "convention", "coordinate_axis"};

bool holds_coordinates(const texbench_param& param) {
  return param.type == TEXBENCH_PARAM_TABLE && (param.flags & TEXBENCH_PARAM_COORDINATES) != 0;
}

bool names_file(const Swept& axis, const Values& params) {
  if (axis.param->type != TEXBENCH_PARAM_TABLE) return false;
  const auto value = params.find(axis.param->name);
  return value != params.end() && !is_word(*axis.param, value->second);
}

bool is_there(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::exists(file, error) && !std::filesystem::is_directory(file, error);
}

// Adds each way to part `rest` at plus signs into files that exist.
void add_partings(std::string_view rest, const std::filesystem::path& folder, Paths before, std::vector<Paths>& found) {
  if (is_there(folder / rest)) found.emplace_back(before).emplace_back(rest);
  if (before.size() + 1 == max_table_columns) return;
  for (auto plus = rest.find('+'); plus != std::string_view::npos; plus = rest.find('+', plus + 1)) {
    if (!is_there(folder / rest.substr(0, plus))) continue;
    before.emplace_back(rest.substr(0, plus));
    add_partings(rest.substr(plus + 1), folder, before, found);
    before.pop_back();
  }
}

// Where some file is missing, so that the reader can say which: a plus sign after an extension parts two.
Paths parted_by_extensions(const std::string& value) {
  Paths files;
  for (const auto& piece : split(value, '+')) {
    if (files.empty() || (files.back().has_extension() && !piece.empty())) {
      files.emplace_back(without_outer_blanks(piece));
    } else {
      files.back() += "+" + piece;
    }
  }
  return files;
}

std::vector<Paths> partings(const std::string& value, const std::filesystem::path& folder) {
  constexpr std::ptrdiff_t most_plus_signs = 64;
  const auto plus_signs = std::ranges::count(value, '+');
  if (plus_signs == 0 || plus_signs > most_plus_signs || is_there(folder / value)) return {Paths{value}};
  std::vector<Paths> found;
  add_partings(value, folder, {}, found);
  if (found.empty()) found.push_back(parted_by_extensions(value));
  return found;
}

template <class Spell>
std::string joined_files(const Paths& files, const Spell& spell) {
  std::vector<std::string> names;
  for (const auto& file : files) names.push_back(spell(file).string());
  return join(names, "+");
}

std::string param_or_auto(const Values& params, const std::string& name) {
  const auto found = params.find(name);
  return found == params.end() ? "auto" : found->second;
}

std::vector<std::string> column_words(const std::string& value) {
  if (value == "auto") return {};
  auto words = split(value, '+');
  for (auto& word : words) word = std::string(without_outer_blanks(word));
  if (words.size() > max_table_columns || std::ranges::count(words, "") > 0) {
    throw InputError(
        fmt::format("columns: {} is not 1 to {} names or numbers, joined by +. Write columns=u+v or "
                    "columns=2+3.",
                    in_quotes(value), max_table_columns));
  }
  return words;
}

TableOptions table_options(const texbench_param& param, const Values& params) {
  if (!holds_coordinates(param)) return {.any_numbers = true};
  TableOptions options{.columns = column_words(param_or_auto(params, "columns"))};
  if (const auto axis = param_or_auto(params, "coordinate_axis"); axis != "auto")
    options.coordinate_axis = parse_integer(axis);
  if (const auto axes = param_or_auto(params, "axes"); axes != "auto")
    options.axes = axes == "zyx" ? Axes::zyx : Axes::xyz;
  options.convention = parse_word<Convention>(param_or_auto(params, "convention")).value_or(Convention::automatic);
  return options;
}

TableUse table_use(const Case& subject) {
  TableUse use{.normalized = param_or_auto(subject.params, "normalized") == "true",
               .point_sampled = param_or_auto(subject.params, "filter") == "point"};
  const texbench_param* const declared = find_param(*subject.benchmark, "extent");
  const auto extent = param_or_auto(subject.params, "extent");
  if (extent != "auto" && declared->type == TEXBENCH_PARAM_EXTENT && !is_word(*declared, extent))
    use.extent = parse_extent(extent);
  return use;
}

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code error;
  return one == other || std::filesystem::equivalent(one, other, error);
}

}  // namespace

std::string table_setting(std::span<const std::string> paths) {
  const Paths files(paths.begin(), paths.end());
  std::string value = join(paths, "+");
  // Written from the current folder, no name can be taken for a word, lose a blank, or join its neighbour's.
  if (partings(value, {}) != std::vector<Paths>(1, files) || !files.front().has_extension() ||
      without_outer_blanks(value) != value) {
    value = joined_files(files, [](const auto& file) { return "." / file; });
  }
  const bool reads_as_list = value.find(',') != std::string::npos || value.find_first_of("[{") == 0;
  return reads_as_list ? "[" + json_string(value) + "]" : value;
}

Paths files_in(const texbench_param& param, const std::string& value, const std::filesystem::path& folder) {
  if (!holds_coordinates(param)) return {value};
  auto found = partings(value, folder);
  if (found.size() > 1) {
    throw InputError(
        fmt::format("{} could be parted into files in two ways. Put ./ before each file's name.", in_quotes(value)));
  }
  return std::move(found.front());
}

std::string without_absolute_paths(const texbench_param& param, const std::string& value) {
  return joined_files(holds_coordinates(param) ? partings(value, {}).front() : Paths{value},
                      [](const auto& file) { return file.is_absolute() ? file.filename() : file; });
}

Values with_implied_extent(const Sweep& sweep, Values params) {
  const auto has_file = [&](const Swept& axis) { return holds_coordinates(*axis.param) && names_file(axis, params); };
  if (std::ranges::none_of(sweep.axes, has_file)) return params;
  for (const auto& axis : sweep.axes) {
    if (axis.param->name == std::string_view("extent") && axis.is_default && is_word(*axis.param, "auto"))
      params["extent"] = "auto";
  }
  return params;
}

Values with_file_names(const Sweep& sweep, Values params) {
  for (const auto& axis : sweep.axes) {
    if (names_file(axis, params)) {
      auto& value = params.at(axis.param->name);
      value = joined_files(files_in(*axis.param, value, axis.folder), [](const auto& file) { return file.filename(); });
    } else if (holds_coordinates(*axis.param)) {
      for (const std::string_view name : file_option_names) params.erase(std::string(name));
    }
  }
  return params;
}

std::vector<const Swept*> idle_file_options(const Sweep& sweep) {
  const auto lacks_file = [](const Swept& axis) {
    return holds_coordinates(*axis.param) &&
           std::ranges::all_of(axis.values, [&](const auto& value) { return is_word(*axis.param, value); });
  };
  std::vector<const Swept*> idle;
  if (std::ranges::none_of(sweep.axes, lacks_file)) return idle;
  for (const auto& axis : sweep.axes) {
    const bool is_given = !axis.set_as.empty() || !axis.asked_at.empty();
    if (is_given && std::ranges::count(file_option_names, axis.param->name) > 0) idle.push_back(&axis);
  }
  return idle;
}

Tables::Known& Tables::known_table(const std::string& name, std::span<const std::filesystem::path> files,
                                   const TableOptions& options) {
  for (Known& known : known_) {
    if (known.name != name) continue;
    if (!std::ranges::equal(known.table->files, files, is_same_file)) {
      throw InputError(fmt::format("{} and {} have the same name, so their cases would too. Rename one.",
                                   printable(joined_files(known.table->files, std::identity())),
                                   printable(joined_files({files.begin(), files.end()}, std::identity()))));
    }
    if (known.options == options) return known;
  }
  return known_.emplace_back(Known{name, options, std::make_shared<const Table>(read_table(files, options))});
}

void Tables::attach(Case& subject, const Sweep& sweep, const Values& written) {
  for (const auto& axis : sweep.axes) {
    if (!names_file(axis, written)) continue;
    const texbench_param& param = *axis.param;
    auto files = files_in(param, written.at(param.name), axis.folder);
    for (auto& file : files) file = axis.folder / file;
    Known& known = known_table(subject.params.at(param.name), files, table_options(param, written));

    const TableUse use = holds_coordinates(param) ? table_use(subject) : TableUse();
    auto found = std::ranges::find(known.uses, use, [](const auto& one) { return one.first; });
    if (found == known.uses.end()) {
      accounts_.push_back(std::make_shared<const Account>(account_for(*known.table, known.name, known.options, use)));
      found = known.uses.emplace(found, use, accounts_.back());
    }
    subject.tables.emplace(param.name, known.table);
    subject.accounts.emplace(param.name, found->second);
  }
}

}  // namespace texbench
