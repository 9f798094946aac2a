#include "commands/advise/handover.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/setup_code.hpp"
#include "config/parameter.hpp"
#include "measure/naming.hpp"
#include "results/figures.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"
#include "worker/progress.hpp"

namespace texbench::advise {
namespace {

namespace fs = std::filesystem;

const Case& case_of(const Contest& contest, const Row& row) {
  return *std::ranges::find(contest.cases, row.name, &Case::name);
}

std::map<std::string, std::string> files_of(const Contest& contest, const Row& row, const DeviceInfo& device) {
  const Values& resolved = row.measured()->resolved;
  return emitted_files(case_of(contest, row), device, resolved.contains("variant") ? resolved.at("variant") : "");
}

const Candidate& picked(std::span<const Candidate> candidates, const Row* winner, const std::string& pick) {
  const auto is_meant = [&](const Candidate& one) {
    if (pick.empty()) return one.row == winner;
    if (pick == "texture" || pick == "plain") return one.row->plain == (pick == "plain");
    if (pick == "no-copy") return metric_of(*one.row->measured(), "extra_bytes") == 0.0;
    return pick == one.label || pick == one.row->name;
  };
  if (const auto found = std::ranges::find_if(candidates, is_meant); found != candidates.end()) return *found;
  std::vector<std::string> labels;
  for (const Candidate& one : candidates) labels.push_back(one.label);
  if (pick.empty())
    throw InputError("--emit: a dry run has no winner. Name a contender with --pick, such as " +
                     in_quotes(labels.front()) + '.');
  throw InputError(fmt::format("--pick: no contender here is {}.{} Give a label from the list, in quotes.",
                               in_quotes(pick), did_you_mean(pick, labels)));
}

}  // namespace

std::string code_of(const Contest& contest, const Row& row, const DeviceInfo& device) {
  if (contest.own_code) return contest.own_code(row);
  if (auto files = files_of(contest, row, device); files.contains(TEXBENCH_CODE_FILE))
    return std::move(files.at(TEXBENCH_CODE_FILE));
  // The runner verifies only a job that reads one image, and that image says more than the parameters do.
  const bool only_reads = row.measured()->verification != "plugin";
  const auto images = only_reads ? name_kernels(case_of(contest, row), device).images : std::vector<ImageRequest>();
  return images.empty() ? setup_code(row.params, *row.measured()) : setup_code(images.front(), *row.measured());
}

bool can_emit(const Contest& contest) {
  if (contest.own_files) return true;
  const Benchmark& benchmark = *contest.cases.front().benchmark;
  const bool could_write = std::ranges::any_of(
      params_of(benchmark), [](const auto* param) { return (param->flags & TEXBENCH_PARAM_WRITES) != 0; });
  return late_field(*benchmark.declared, &texbench_benchmark::emit) != nullptr &&
         (!could_write || !contest.job.writes_param.empty());
}

void check_emitting(const Emitting& emitting) {
  if (emitting.folder.empty()) {
    if (emitting.pick.empty()) return;
    throw InputError("--pick chooses what --emit writes. Add --emit DIR, or leave contenders out with --set.");
  }
  std::error_code error;
  fs::path nearest = fs::absolute(emitting.folder, error);
  while (!fs::exists(nearest, error) && nearest.has_relative_path()) nearest = nearest.parent_path();
  if (!fs::is_directory(nearest, error))
    throw InputError(
        fmt::format("--emit: {} is not a folder. Name a new or an empty one.", printable(nearest.string())));
  const bool exists = fs::exists(emitting.folder, error);
  if (exists && !emitting.replace && !fs::is_empty(emitting.folder, error))
    throw InputError(fmt::format("--emit: {} is not empty. Name another folder, or add --force.",
                                 printable(emitting.folder.string())));
  check_writable(nearest / (exists ? "main.cu" : unique_result_name()), emitting.replace);
}

void emit(const Contest& contest, std::span<const Candidate> candidates, const Row* winner, const DeviceInfo& device,
          const Emitting& emitting) {
  const Candidate& chosen = picked(candidates, winner, emitting.pick);
  auto files = contest.own_files ? contest.own_files(*chosen.row) : files_of(contest, *chosen.row, device);
  files.erase(TEXBENCH_CODE_FILE);
  for (const auto& [name, content] : files) {
    if (!contest.own_files && (name.empty() || fs::path(name).filename() != name || name.starts_with('.')))
      throw InputError(
          fmt::format("--emit: the plugin names a file {}, but may give only plain names.", in_quotes(name)));
    check_not_an_input(emitting.folder / name, emitting.inputs);
  }
  for (const auto& [name, content] : files) {
    std::error_code error;
    fs::create_directories((emitting.folder / name).parent_path(), error);
    write_file(emitting.folder / name, content, emitting.replace);
  }
  const bool is_older = contest.own_files && files["main.cu"].find("nvcc -O3 -std=c++17") != std::string::npos;
  tell(printable(fmt::format("Wrote {} to {}. There: nvcc -O3 -std=c++{} -arch=native main.cu && ./a.out",
                             in_quotes(chosen.label), emitting.folder.string(), is_older ? 17 : 20)));
}

}  // namespace texbench::advise
