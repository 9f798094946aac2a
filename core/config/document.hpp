// A JSON document as a plain tree. Scalars stay text, so a value in a file and one after --set are read alike.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace texbench {

struct Node {
  enum class Kind : std::uint8_t { null, boolean, number, string, list, object };

  Kind kind = Kind::null;
  std::string key;             // under which its parent object holds it
  std::string text;            // of a scalar
  std::vector<Node> children;  // in the file's order

  [[nodiscard]] const Node* find(std::string_view name) const;  // null if absent
  [[nodiscard]] bool is_scalar() const { return kind == Kind::boolean || kind == Kind::number || kind == Kind::string; }
  [[nodiscard]] std::string_view kind_name() const;  // "a list"
};

// Throws InputError, naming `file` and the place, for bad syntax, a repeated key or too deep a nesting.
Node parse_document(std::string_view text, const std::string& file);

}  // namespace texbench
