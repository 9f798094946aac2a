// texbench run
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "config/contenders.hpp"
#include "config/expand.hpp"
#include "results/result_file.hpp"
#include "results/summary.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;
using Groups = std::vector<std::vector<Case>>;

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
    const auto status = draw_command("report", {{result.string()}, report_beside(result).string()});
    if (status != Exit::done) fmt::print(stderr, "{}\n", kept);
    return status;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(), kept));
  }
}

}  // namespace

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

}  // namespace texbench
