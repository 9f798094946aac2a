#include "fit/gpu_file.hpp"

#include <nlohmann/json.hpp>

#include "fit/question.hpp"
#include "results/result_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace texbench::fit {
namespace {

using nlohmann::json;

constexpr std::size_t file_limit_bytes = std::size_t{256} << 20;

// Null if there is none.
const json& member(const json& object, const char* key) {
  static const json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

// Empty unless the value is a list of so many sizes.
std::vector<std::uint64_t> sizes(const json& list, std::size_t count) {
  std::vector<std::uint64_t> numbers;
  if (!list.is_array() || list.size() != count) return {};
  for (const json& item : list) {
    if (!item.is_number_unsigned()) return {};
    numbers.push_back(item.get<std::uint64_t>());
    if (numbers.back() == 0 || numbers.back() > std::uint64_t{1} << 44) return {};
  }
  return numbers;
}

}  // namespace

DeviceInfo read_gpu(const std::string& result) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(printable(result) + ": " + cause +
                      ". Give a file that `texbench run` wrote on the GPU in question.");
  };
  const json document = json::parse(read_file(find_input(result, "result"), file_limit_bytes), nullptr, false);
  if (document.is_discarded()) throw refusal("is not JSON, or was cut off");
  const json& ours = member(member(document, "context"), "texbench");
  const json& schema = member(ours, "schema");
  if (!schema.is_number_integer()) throw refusal("is not a result file");
  if (schema.get<std::int64_t>() > result_schema) {
    throw InputError(printable(result) + ": was written by a newer texbench. Update this one.");
  }
  const json& described = member(ours, "device");
  if (member(described, "kind") == "cpu") throw refusal("was run on a CPU, which has no texture limits");
  const json& name = member(described, "name");
  const json& memory = member(described, "memory_bytes");
  if (!name.is_string()) throw refusal("context.texbench.device.name is missing or damaged");
  if (!memory.is_number_unsigned()) throw refusal("context.texbench.device.memory_bytes is missing or damaged");

  DeviceInfo device;
  device.is_gpu = true;
  device.name = name.get<std::string>();
  device.memory_bytes = memory.get<std::uint64_t>();
  const json& limits = member(described, "limits");
  for (const auto& [limit, count] : needed_limits()) {
    device.limits[limit] = sizes(member(limits, limit.c_str()), count);
    if (device.limits[limit].empty())
      throw refusal("context.texbench.device.limits." + limit + " is missing or damaged");
  }
  // A GPU without this limit states zeros.
  if (auto other = sizes(member(limits, "tex3d_alt"), 3); !other.empty()) device.limits["tex3d_alt"] = std::move(other);
  return device;
}

}  // namespace texbench::fit
