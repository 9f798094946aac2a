#include "compare/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "support/error.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace texbench::stored {
namespace {

// Room for the deepest config, inside the context. Copying and writing JSON recurse, so there must be a limit.
constexpr std::size_t deepest_nesting = 80;

// The library's own builder searches an ordered object for each new key, and copies all of it whenever it grows.
class Assembler {
 public:
  explicit Assembler(const RowReader& reader) : reader_(reader) {}

  Json root;
  std::size_t error_at = 0;  // counted from 1; 0 if the nesting was at fault

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(Json::number_integer_t value) { return put(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return put(value); }
  bool number_float(double value, const std::string& /*digits*/) { return put(value); }
  bool string(const std::string& value) { return put(value); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return enter(true); }
  bool start_array(std::size_t /*size*/) { return enter(false); }

  bool key(const std::string& name) {
    keys_.push_back(name);
    return true;
  }

  bool end_object() {
    const auto count = values_.size() - levels_.back().first_value;
    auto object = Json::object();
    auto& members = object.get_ref<Json::object_t&>();
    members.reserve(count);
    for (auto left = count; left > 0; --left) {
      members.emplace_back(std::move(keys_[keys_.size() - left]), std::move(values_[values_.size() - left]));
    }
    keys_.resize(keys_.size() - count);
    return leave(std::move(object));
  }

  bool end_array() {
    const auto first = values_.begin() + static_cast<std::ptrdiff_t>(levels_.back().first_value);
    return leave(Json::array_t(std::make_move_iterator(first), std::make_move_iterator(values_.end())));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& /*error*/) {
    error_at = position;
    return false;
  }

 private:
  struct Level {
    std::size_t first_value;
    bool is_object;
  };

  bool enter(bool is_object) {
    levels_.push_back({values_.size(), is_object});
    return levels_.size() <= deepest_nesting;
  }

  bool leave(Json whole) {
    values_.resize(levels_.back().first_value);
    levels_.pop_back();
    return put(std::move(whole));
  }

  bool put(Json value) {
    if (levels_.empty()) {
      root = std::move(value);
    } else if (reader_ && levels_.size() == 2 && levels_[0].is_object && !levels_[1].is_object) {
      reader_(keys_.back(), value);
    } else {
      values_.push_back(std::move(value));
    }
    return true;
  }

  const RowReader& reader_;
  std::vector<Level> levels_;
  std::vector<std::string> keys_;  // of all open objects
  std::vector<Json> values_;       // of all open objects and lists
};

std::string why_unreadable(std::string_view text, std::size_t error_at) {
  if (text.starts_with("\x1f\x8b")) return "is compressed. Unpack it with gunzip.";
  // After a crash, a file system may leave zeros where the end was.
  const bool at_end = error_at > 0 && text.find_first_not_of('\0', error_at - 1) == std::string_view::npos;
  if (at_end) {
    return fmt::format("{}. Copy it again, or repeat the run.",
                       text.empty() ? "is empty" : "was cut off after " + counted(error_at - 1, "byte"));
  }
  if (text.find("\"texbench\"") == std::string_view::npos) {
    return "is not a result file, or even JSON. Give a file that `texbench run` wrote.";
  }
  if (error_at == 0) return fmt::format("is damaged: it nests more than {} levels deep.", deepest_nesting);
  return fmt::format("line {}: is not valid JSON, so the file is damaged. Copy it again, or repeat the run.",
                     std::ranges::count(text.substr(0, error_at - 1), '\n') + 1);
}

}  // namespace

Json parse_json(std::string_view text, const std::string& label, const RowReader& reader) {
  if (label.ends_with(".journal")) {
    throw InputError(printable(label) + ": is the journal of an unfinished run. `texbench run --resume` makes a result of it.");
  }
  Assembler assembler(reader);
  // Comments are let through, so that a config which has some is still recognised as a config.
  if (!Json::sax_parse(text.data(), text.data() + text.size(), &assembler, Json::input_format_t::json, true, true)) {
    throw InputError(printable(label) + ": " + why_unreadable(text, assembler.error_at));
  }
  return std::move(assembler.root);
}

}  // namespace texbench::stored
