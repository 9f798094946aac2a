// texbench run
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "config/contenders.hpp"
#include "config/expand.hpp"
#include "results/result_file.hpp"
#include "results/summary.hpp"
#include "run/runner.hpp"
#include "supervise/progress.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;
using Groups = std::vector<std::vector<Case>>;

struct RunArguments {
  std::string config;
  std::string output;
  std::string match;
  std::vector<std::string> overrides;
  std::vector<std::string> plugin_dirs;
  std::string verify;
  bool force = false;
  bool dry_run = false;
  bool report = false;
  RunOptions runner;
};

constexpr std::size_t max_config_bytes = std::size_t{16} << 20U;

fs::path report_beside(fs::path result) {
  return result.extension() == ".json" ? result.replace_extension(".html") : result += ".html";
}

// Empty if no file is wanted.
fs::path checked_output(const RunArguments& arguments, const fs::path& config) {
  if (arguments.output.empty() && arguments.runner.once) return {};
  fs::path output = arguments.output.empty() ? unique_result_name() : arguments.output;
  std::error_code error;
  if (fs::equivalent(output, config, error)) {
    throw InputError(fmt::format("-o {} would overwrite the config. Name another file.", output.string()));
  }
  check_writable(output, arguments.force);
  if (arguments.report) check_writable(report_beside(output), arguments.force);
  return output;
}

std::vector<PluginBuild> plugins_used(const Catalog& catalog, const Groups& groups) {
  std::vector<PluginBuild> used;
  for (const auto& plugin : catalog.plugins) {
    const auto& declared = *plugin.declared;
    if (std::ranges::any_of(groups, [&](const auto& group) { return group[0].benchmark->plugin == declared.name; })) {
      used.push_back({declared.name, declared.version, declared.sdk_version, plugin.hash});
    }
  }
  return used;
}

RunRecord measure(const Groups& groups, const RunOptions& options) {
  RunRecord record;
  record.started = std::time(nullptr);
  const auto start = std::chrono::steady_clock::now();
  Runner runner(options);
  record.device = runner.device();
  record.toolkit = toolkit_version();
  record.seed = options.seed;
  record.once = options.once;
  if (options.device == "auto" && !record.device.is_gpu) {
    fmt::print(stderr, "No NVIDIA driver is installed, so this runs on the CPU. --device gpu makes that an error.\n");
  }

  std::size_t total = 0;
  for (const auto& group : groups) total += group.size();
  const ProgressBar progress(total);
  std::size_t done = 0;
  for (const auto& group : groups) {
    progress.show(done, group.front().benchmark->name);
    record.groups.push_back(runner.measure(group));
    done += group.size();
  }
  record.complete = true;
  record.wall_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return record;
}

// Gives the file that it wrote. Even --force doesn't trade an earlier result for nothing but failures.
fs::path save(const RunRecord& record, fs::path output, bool force) {
  if (force && record.count<Measurement>() == 0 && record.count<Failed>() > 0 && fs::exists(output)) {
    fmt::print(stderr, "Nothing was measured, so {} stays as it was.\n", output.string());
    output.replace_filename(unique_result_name());
  }
  write_file(output, result_json(record), force);
  return output;
}

Exit draw_report(const fs::path& result) {
  const auto kept = fmt::format("The report was not drawn, but the result is safe in {}.", result.string());
  try {
    const auto status = write_report(result, report_beside(result));
    if (status != Exit::done) fmt::print(stderr, "{}\n", kept);
    return status;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(), kept));
  }
}

Exit run_command(const RunArguments& arguments) {
  const auto config = find_input(arguments.config, "config");
  const ConfigSource source{config.string(), read_file(config, max_config_bytes), arguments.overrides};
  const auto catalog = load_shipped_and(arguments.plugin_dirs);
  auto expansion = expand(read_sweeps(source, catalog.benchmarks), arguments.match);
  for (const auto& warning : expansion.warnings) fmt::print(stderr, "texbench: warning: {}\n", warning);
  if (arguments.dry_run) {
    for (const auto& subject : expansion.cases) fmt::print("{}\n", subject.name);
    return Exit::done;
  }

  auto output = checked_output(arguments, config);
  const auto groups = group_contenders(std::move(expansion.cases));
  auto record = measure(groups, arguments.runner);
  record.plugins = plugins_used(catalog, groups);
  record.config = source.text;
  record.overrides = arguments.overrides;
  record.match = arguments.match;

  // The file comes first, since a closed pipe ends the program. If it fails, the table is all that is left.
  try {
    if (!output.empty()) output = save(record, output, arguments.force);
  } catch (const InputError&) {
    fmt::print("{}", summary_text(record));
    throw;
  }
  fmt::print("{}", summary_text(record));
  static_cast<void>(std::fflush(stdout));
  if (!output.empty()) fmt::print(stderr, "Wrote {}\n", output.string());

  const auto drawn = arguments.report ? draw_report(output) : Exit::done;
  return record.count<Failed>() > 0 ? Exit::failed : drawn;
}

}  // namespace

Action declare_run(CommandLine& line) {
  const auto given = std::make_shared<RunArguments>();
  line.add("CONFIG", given->config, "A config file, or the name of a shipped one such as quick").required();
  line.add("-o,--output", given->output, "The result file; by default a new one here").shown_as("FILE");
  line.add("--force", given->force, "Replace the result file if it exists");
  line.add("--device", given->runner.device, "auto (the default), gpu, cpu, or CUDA's ordinal").shown_as("DEVICE");
  line.add("--match", given->match, "Only the cases in whose name this is found").shown_as("REGEX");
  line.add("--set", given->overrides, "Override a parameter; commas sweep").shown_as("KEY=VALUE");
  line.add_plugin_dirs(given->plugin_dirs);
  line.add("--dry-run", given->dry_run, "Print the names of the cases and stop; needs no GPU");
  const Option report = line.add("--report", given->report, "Also write an HTML report beside the result file");
  line.add("--once", given->runner.once, "Launch each case once, for a profiler").excludes(report);
  line.add("--seed", given->runner.seed, "Of the texels and the checked threads; 1 by default").shown_as("N");
  line.add("--verify", given->verify, "bounded checks against error bounds even where the sampler is exact")
      .one_of({"auto", "bounded"})
      .shown_as("MODE");
  return [given] {
    given->runner.force_bounded = given->verify == "bounded";
    return run_command(*given);
  };
}

}  // namespace texbench
