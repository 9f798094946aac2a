// JSON for output. This header is slow to compile, so no other header includes it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace texbench {

using Json = nlohmann::ordered_json;

// On one line unless indented. A plugin's text may not be UTF-8, and that must not cost a result.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace texbench
