#include "config/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Kind = Node::Kind;

constexpr std::size_t max_depth = 64;

// Built from the parser's events, since its own tree lets the last of two equal keys win in silence.
class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  Node take() { return std::move(root_); }

  bool null() override { return add(Kind::null, "null"); }
  bool boolean(bool value) override { return add(Kind::boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(Kind::number, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(Kind::number, std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(Kind::number, text); }
  bool string(string_t& text) override { return add(Kind::string, std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }  // text has none
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = name;
    if (open_.back().keys.insert(name).second) return true;
    throw InputError(fmt::format("{}: {}: duplicate key {}. Give it once; a list sweeps several values.", file_,
                                 place(), in_quotes(name)));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const auto before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    const auto line = std::ranges::count(before, '\n') + 1;
    const auto column = before.size() - (before.rfind('\n') + 1) + 1;
    // The library's message starts with its own error number and position, and may end with a long quotation.
    std::string_view cause = error.what();
    const auto dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 160));
    throw InputError(fmt::format("{}: line {}, column {}: not valid JSON: {}.", file_, line, column, printable(cause)));
  }

 private:
  struct Level {
    Node* node;  // stays valid, since its parent gains no child while it is open
    std::set<std::string> keys;
  };

  Node& next() { return open_.empty() ? root_ : open_.back().node->children.emplace_back(); }

  bool add(Kind kind, std::string text) {
    next() = {kind, std::exchange(key_, {}), std::move(text), {}};
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == max_depth) {
      throw InputError(fmt::format("{}: nested deeper than the limit of {} levels.", file_, max_depth));
    }
    Node& node = next();
    node = {kind, std::exchange(key_, {}), {}, {}};
    open_.push_back({&node, {}});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  // Of the key just read.
  [[nodiscard]] std::string place() const {
    std::string path;
    for (std::size_t i = 0; i + 1 < open_.size(); ++i) {
      const Node& parent = *open_[i].node;
      path +=
          parent.kind == Kind::list ? fmt::format("[{}]", parent.children.size() - 1) : "." + open_[i + 1].node->key;
    }
    path += "." + key_;
    return printable(path.substr(path.starts_with('.') ? 1 : 0));
  }

  std::string_view text_;
  std::string file_;
  Node root_;
  std::vector<Level> open_;
  std::string key_;
};

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto child = std::ranges::find(children, name, &Node::key);
  return child == children.end() ? nullptr : &*child;
}

std::string_view Node::kind_name() const {
  constexpr std::array<std::string_view, 6> names{"null", "a boolean", "a number", "a string", "a list", "an object"};
  return names.at(static_cast<std::size_t>(kind));
}

Node parse_document(std::string_view text, const std::string& file) {
  TreeBuilder builder(text, file);
  nlohmann::json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace texbench
