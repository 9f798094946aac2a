#include <nlohmann/json.hpp>

#include "config/sweep.hpp"
#include "support/decode.hpp"

namespace texbench {

std::string clean_config(const ConfigSource& source, std::span<const Benchmark> /*benchmarks*/) {
  auto json = nlohmann::json::parse(to_utf8(source.text, source.file));
  // An editor may have written the place of the schema on this machine.
  const auto schema = json.value("$schema", "");
  if (schema.starts_with('/') || schema.starts_with("file:")) json.erase("$schema");
  return json.dump();
}

}  // namespace texbench
