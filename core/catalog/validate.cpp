#include "catalog/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <set>

#include "catalog/about.hpp"
#include "config/parameter.hpp"
#include "config/value.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

// The structs as version 1 had them. Their `sizeof` will grow, and older plugins must go on loading.
constexpr std::size_t least_param_bytes = offsetof(texbench_param, flags) + sizeof(texbench_param::flags);
constexpr std::size_t least_benchmark_bytes = offsetof(texbench_benchmark, prepare) + sizeof(void*);
constexpr std::size_t least_plugin_bytes = offsetof(texbench_plugin, extension) + sizeof(void*);
constexpr std::size_t least_metric_bytes = offsetof(texbench_metric, only_if) + sizeof(void*);

using Params = std::span<const texbench_param* const>;

void require(bool holds, const std::string& place, std::string_view otherwise) {
  if (!holds) throw InputError(fmt::format("{}: {}. Correct the plugin and rebuild it.", place, otherwise));
}

// Names and words become parts of case names, of --set and of file names.
// A word may join one for each axis by '+'.
void check_name(const char* text, const std::string& place, std::set<std::string>& taken, bool is_word = false) {
  require(text != nullptr, place, "a name is missing");
  const std::string name = text;
  const auto plain = [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || (is_word && letter == '+');
  };
  require(!name.empty() && name.size() <= 64 && std::ranges::all_of(name, plain), place,
          "the name " + in_quotes(name) + " is not 1 to 64 letters, digits, '_' and '-'");
  require(taken.insert(name).second, place, "duplicate name " + in_quotes(name));
}

void check_canonical(const texbench_param& param, const std::string& value, const std::string& place,
                     const std::string& role) {
  try {
    const auto proper = canonical(param, value);
    require(proper == value, place, fmt::format("{} {} must be written \"{}\"", role, in_quotes(value), proper));
  } catch (const ValueError&) {
    require(false, place,
            fmt::format("{} {} is invalid: {} takes {}", role, in_quotes(value), param.name, accepted_values(param)));
  }
}

void check_condition(const char* only_if, Params earlier, const std::string& place) {
  const auto condition = parse_condition(only_if);
  if (!condition) return;
  const auto control = std::ranges::find(earlier, condition->key, &texbench_param::name);
  require(control != earlier.end() && !condition->values.empty(), place,
          "only_if " + in_quotes(only_if) + " is not KEY=A,B with the KEY of an earlier parameter");
  // A benchmark may offer only some of the words that the SDK's conditions name.
  if ((*control)->type == TEXBENCH_PARAM_CHOICE) return;
  for (const auto& value : condition->values) check_canonical(**control, value, place, "only_if's value");
}

void check_param(const texbench_param& param, Params earlier, const std::string& place) {
  require(param.help != nullptr && param.default_value != nullptr && param.words != nullptr && param.only_if != nullptr,
          place, "a string is NULL, where an empty one must be \"\"");
  require(param.type <= TEXBENCH_PARAM_TEXT, place, fmt::format("unknown type {}", param.type));
  std::set<std::string> words;
  for (const auto& word : words_of(param)) check_name(word.c_str(), place, words, true);
  require(param.type != TEXBENCH_PARAM_CHOICE || !words.empty(), place, "a choice has no words");
  require(param.type == TEXBENCH_PARAM_CHOICE || param.type == TEXBENCH_PARAM_BOOLEAN || param.minimum <= param.maximum,
          place, "the minimum is above the maximum");
  require(param.type != TEXBENCH_PARAM_EXTENT ||
              (param.min_dimensions >= 1 && param.min_dimensions <= param.max_dimensions && param.max_dimensions <= 4),
          place, "an extent must have from 1 to 4 dimensions");
  check_canonical(param, param.default_value, place, "the default");
  if (const char* plain_values = late_field(param, &texbench_param::plain_values)) {
    for (const auto& value : split(plain_values, ',')) check_canonical(param, value, place, "the plain value");
  }
  check_condition(param.only_if, earlier, place);
}

void check_metrics(const texbench_benchmark& benchmark, Params params, const std::string& place) {
  require(late_field(benchmark, &texbench_benchmark::metrics) != nullptr ||
              late_field(benchmark, &texbench_benchmark::metric_count) == 0,
          place, "metrics is NULL");
  for (const auto* metric : metrics_of(benchmark)) {
    require(metric != nullptr && metric->size >= least_metric_bytes, place,
            "a metric is NULL or its size is too small");
    require(metric->name != nullptr && *metric->name != '\0', place, "a metric has no name");
    if (metric->only_if != nullptr)
      check_condition(metric->only_if, params, place + ", metric " + in_quotes(metric->name));
  }
}

void check_benchmark(const texbench_benchmark& benchmark, const std::string& place) {
  require(benchmark.description != nullptr, place, "the description is NULL");
  require(benchmark.prepare != nullptr, place, "prepare is NULL");
  require(benchmark.params != nullptr || benchmark.param_count == 0, place, "params is NULL");
  const Params params(benchmark.params, benchmark.param_count);
  std::set<std::string> names;
  for (std::size_t i = 0; i < params.size(); ++i) {
    require(params[i] != nullptr && params[i]->size >= least_param_bytes, place,
            "a parameter is NULL or its size is too small");
    check_name(params[i]->name, place, names);
    check_param(*params[i], params.first(i), place + ", parameter " + params[i]->name);
  }
  check_metrics(benchmark, params, place);
  require((late_field(benchmark, &texbench_benchmark::flags) & TEXBENCH_BENCHMARK_TAKES_FILES) == 0 ||
              std::ranges::count(params, std::uint32_t{TEXBENCH_PARAM_TABLE}, &texbench_param::type) > 0,
          place, "it takes files, but has no table parameter");
}

}  // namespace

void validate_plugin(const texbench_plugin* plugin, const std::string& file) {
  require(plugin != nullptr, file, "the plugin could not describe itself");
  // The version comes first, since a newer interface may have changed everything after it.
  require(plugin->size >= offsetof(texbench_plugin, sdk_version), file, "the plugin's size is too small");
  if (plugin->interface_version > TEXBENCH_INTERFACE_VERSION) {
    throw InputError(
        fmt::format("{} needs a newer texbench: it uses plugin interface {}, and this program knows up to "
                    "{}. Update texbench, or rebuild the plugin against this SDK.",
                    file, plugin->interface_version, TEXBENCH_INTERFACE_VERSION));
  }
  require(plugin->interface_version >= 1, file, "the interface version is 0");
  require(plugin->size >= least_plugin_bytes, file, "the plugin's size is too small");
  std::set<std::string> plugin_name;
  check_name(plugin->name, file, plugin_name);
  require(plugin->sdk_version != nullptr && plugin->version != nullptr && plugin->description != nullptr, file,
          "a version or the description is NULL");
  require(plugin->benchmarks != nullptr && plugin->benchmark_count > 0, file, "the plugin has no benchmarks");
  std::set<std::string> names;
  for (const auto* benchmark : std::span(plugin->benchmarks, plugin->benchmark_count)) {
    require(benchmark != nullptr && benchmark->size >= least_benchmark_bytes, file,
            "a benchmark is NULL or its size is too small");
    check_name(benchmark->name, file, names);
    check_benchmark(*benchmark, fmt::format("{}: benchmark {}/{}", file, plugin->name, benchmark->name));
  }
}

}  // namespace texbench
