#include "commands/advise/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "config/contenders.hpp"
#include "config/expand.hpp"
#include "config/tables.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/spelling.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"
#include "texbench/words.hpp"

namespace texbench::advise {
namespace {

constexpr std::string_view software = "_software";

// The only benchmark that `fits`, or null. `given` is for the message if there are two.
template <class Fits>
const Benchmark* only_one(std::span<const Benchmark> benchmarks, const std::string& given, const Fits& fits) {
  const auto first = std::ranges::find_if(benchmarks, fits);
  if (first == benchmarks.end()) return nullptr;
  const auto second = std::find_if(first + 1, benchmarks.end(), fits);
  if (second == benchmarks.end()) return &*first;
  throw InputError(fmt::format("{} could go to {} or to {}. Name the benchmark in full, and any file with --set.",
                               in_quotes(given), first->name, second->name));
}

const Benchmark* find_benchmark(const std::string& given, std::span<const Benchmark> benchmarks) {
  const std::string wanted = folded(given);
  const auto named = std::ranges::find(benchmarks, wanted, [](const Benchmark& one) { return folded(one.name); });
  if (named != benchmarks.end()) return &*named;
  const auto is_that_job = [&](const Benchmark& one) {
    return folded(one.declared->name) == wanted && about(one).whole_job;
  };
  if (const auto* job = only_one(benchmarks, given, is_that_job)) return job;
  const auto plugin_of = [](const Benchmark& one) { return folded(one.plugin); };
  if (std::ranges::count(benchmarks, wanted, plugin_of) != 1) return nullptr;
  return &*std::ranges::find(benchmarks, wanted, plugin_of);
}

const texbench_param* first_table_param(const Benchmark& benchmark) {
  const auto params = params_of(benchmark);
  const auto found = std::ranges::find(params, TEXBENCH_PARAM_TABLE, &texbench_param::type);
  return found == params.end() ? nullptr : *found;
}

[[noreturn]] void refuse_workload(const std::string& workload, std::span<const Benchmark> benchmarks) {
  std::vector<std::string> known;
  for (const Benchmark& benchmark : benchmarks) {
    if (about(benchmark).whole_job) known.emplace_back(benchmark.declared->name);
  }
  const std::string jobs = printable(join(known, ", "));
  for (const Benchmark& benchmark : benchmarks) {
    known.push_back(benchmark.name);
    if (about(benchmark).takes_files) known.push_back(benchmark.plugin);
  }
  throw InputError(
      fmt::format("unknown workload {}.{} Name {}{}a file of coordinates, or a benchmark from `texbench list`.",
                  in_quotes(workload), did_you_mean(workload, known), jobs, jobs.empty() ? "" : ", "));
}

// Files become an override.
const Benchmark& benchmark_for(std::span<const std::string> subject, std::vector<std::string>& overrides,
                               std::span<const Benchmark> benchmarks) {
  const auto is_file = [](const std::string& given) {
    std::error_code error;
    return std::filesystem::path(given).has_extension() || std::filesystem::is_regular_file(given, error);
  };
  if (const auto* named = find_benchmark(subject.front(), benchmarks)) {
    if (subject.size() == 1) return *named;
    throw InputError(fmt::format("{} follows {}, but advice is for one job. Describe that with --set KEY=VALUE.",
                                 in_quotes(subject[1]), in_quotes(subject[0])));
  }
  const auto takes_files = [](const Benchmark& one) {
    return about(one).takes_files && first_table_param(one) != nullptr;
  };
  const auto* benchmark = is_file(subject.front()) ? only_one(benchmarks, subject.front(), takes_files) : nullptr;
  if (benchmark == nullptr) refuse_workload(subject.front(), benchmarks);
  overrides.push_back(fmt::format("{}={}", first_table_param(*benchmark)->name, table_setting(subject)));
  return *benchmark;
}

bool is_set(std::span<const std::string> overrides, std::string_view key) {
  return std::ranges::any_of(overrides, [&](const std::string& setting) {
    return folded(setting.substr(0, setting.find('='))) == folded(key);
  });
}

Job job_of(const Benchmark& benchmark, std::span<const std::string> overrides) {
  Job job{about(benchmark)};
  for (const texbench_param* param : params_of(benchmark)) {
    if (!is_contender(*param)) continue;
    job.defaults.emplace(param->name, param->default_value);
    const bool has_ways = param->type == TEXBENCH_PARAM_CHOICE || param->type == TEXBENCH_PARAM_BOOLEAN;
    job.user_chose_ways = job.user_chose_ways || (has_ways && is_set(overrides, param->name));
  }
  return job;
}

// A texture wraps and mirrors only with normalized coordinates. Where they come from a user's file, the parameter
// says what that file holds, and is not ours to change.
bool needs_normalizing(const Case& subject) {
  const Values job = job_params(subject);
  return job.contains("normalized") && job.contains("address") && subject.tables.empty() &&
         (job.at("address") == "wrap" || job.at("address") == "mirror") &&
         find_param(*subject.benchmark, "normalized")->type == TEXBENCH_PARAM_BOOLEAN;
}

std::string config_text(const Benchmark& benchmark, const Json& params) {
  return json_text({{"benchmarks", Json::array({{{"name", benchmark.name}, {"params", params}}})}});
}

Json every_way_to_read(const Benchmark& benchmark) {
  Json params = Json::object();
  for (const texbench_param* param : params_of(benchmark)) {
    if (!is_contender(*param)) continue;
    if (param->type == TEXBENCH_PARAM_CHOICE) params[param->name] = words_of(*param);
    if (param->type == TEXBENCH_PARAM_BOOLEAN) params[param->name] = {false, true};
  }
  return params;
}

// The job's filter with its twin that blends in the kernel, or nothing if there is no such pair.
std::vector<std::string> twin_filters(const Case& subject) {
  const Values job = job_params(subject);
  if (!job.contains("filter")) return {};
  std::vector twins{job.at("filter"), job.at("filter") + std::string(software)};
  const texbench_param& param = *find_param(*subject.benchmark, "filter");
  if (!is_word(param, twins[0]) || !is_word(param, twins[1])) twins.clear();
  return twins;
}

[[noreturn]] void refuse_sweep(const texbench_param& param) {
  throw InputError(fmt::format(
      "--set {} has several values, but advice is for one job. Give one, or sweep with `texbench run`.{}", param.name,
      param.type == TEXBENCH_PARAM_TEXT ? " Commas part values; within one, use + or a blank." : ""));
}

void need_one_job(const Sweep& sweep, std::span<const Case> cases) {
  for (const Swept& axis : sweep.axes) {
    const std::string key = axis.param->name;
    if (axis.values.size() < 2 || is_contender(*axis.param)) continue;
    // A filter and its twin in software are one job.
    const auto value_in = [&](const Case& subject) { return job_params(subject)[key]; };
    if (std::ranges::any_of(cases, [&](const Case& subject) { return value_in(subject) != value_in(cases.front()); }))
      refuse_sweep(*axis.param);
  }
}

// Empty if it has none.
std::string writes_param_of(const Benchmark& benchmark) {
  for (const texbench_param* param : params_of(benchmark)) {
    if ((param->flags & TEXBENCH_PARAM_WRITES) != 0) return param->name;
  }
  return {};
}

}  // namespace

Contest contest_for(std::span<const std::string> subject, std::vector<std::string> overrides,
                    std::span<const Benchmark> benchmarks) {
  const Benchmark& benchmark = benchmark_for(subject, overrides, benchmarks);
  Json params = every_way_to_read(benchmark);
  if (params.empty())
    throw InputError(benchmark.name +
                     " has only one way to read, so there is nothing to choose. Measure it with `texbench run`.");

  Contest contest{{"advise", config_text(benchmark, params), overrides}, {}, job_of(benchmark, overrides)};
  const auto sweeps = read_sweeps(contest.source, benchmarks);
  Expansion expansion = expand(sweeps, "");
  // Advice on another job than the one that was meant would be worse than none.
  for (const std::string& warning : expansion.warnings) {
    if (warning.starts_with("--set")) throw InputError(warning);
  }
  contest.cases = std::move(expansion.cases);
  contest.job.read = std::move(expansion.read);
  contest.doubts = std::move(expansion.doubts);
  need_one_job(sweeps.front(), contest.cases);
  const std::vector<std::string> twins = twin_filters(contest.cases.front());
  const bool normalizes = needs_normalizing(contest.cases.front()) && !is_set(overrides, "normalized");
  const std::string writes = writes_param_of(benchmark);
  const bool adds_writes = !writes.empty() && !is_set(overrides, writes);
  const auto is_writing = [&](const Case& one) {
    return one.params.contains(writes) && one.params.at(writes) == "true";
  };
  if (adds_writes || is_writing(contest.cases.front())) contest.job.writes_param = writes;
  if (twins.empty() && !normalizes && !adds_writes) return contest;

  if (adds_writes) params[writes] = {true, false};
  if (normalizes) params["normalized"] = true;
  if (!twins.empty()) {
    params["filter"] = twins;
    std::erase_if(contest.source.overrides, [](const std::string& setting) { return is_set({&setting, 1}, "filter"); });
  }
  contest.source.text = config_text(benchmark, params);
  contest.cases = expand(read_sweeps(contest.source, benchmarks), "").cases;
  // Plain loads blend in the kernel under either name, even beside a table that is a texture.
  std::erase_if(contest.cases, [&](const Case& one) {
    if (twins.empty() || !one.params.contains("filter") || one.params.at("filter") != twins[1]) return false;
    const auto path = one.params.contains("path") ? parse_word<Path>(one.params.at("path")) : std::nullopt;
    return is_plain_load(one) || (path && is_plain(*path));
  });
  if (!adds_writes) return contest;
  std::ranges::remove_copy_if(contest.cases, std::back_inserter(contest.reads_only), is_writing);
  std::erase_if(contest.cases, std::not_fn(is_writing));
  return contest;
}

}  // namespace texbench::advise
