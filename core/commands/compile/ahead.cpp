#include "commands/compile/ahead.hpp"

#include <fmt/format.h>

#include <charconv>

#include "support/error.hpp"
#include "support/text.hpp"
#include "worker/progress.hpp"
#include "worker/worker.hpp"

namespace texbench {
namespace {

int architecture_from(const std::string& text) {
  int number = 0;
  const char* end = text.data() + text.size();
  const bool is_read = text.starts_with("sm_") && std::from_chars(text.data() + 3, end, number).ptr == end;
  if (is_read && number >= oldest_architecture && number < 1000) return number;
  throw InputError(fmt::format("--arch {}: give sm_ and a compute capability from sm_{} up, such as sm_90 for 9.0.",
                               in_quotes(text), oldest_architecture));
}

}  // namespace

DeviceInfo any_gpu_of(int architecture) {
  DeviceInfo device;
  device.is_gpu = true;
  device.compute_capability = fmt::format("{}.{}", architecture / 10, architecture % 10);
  device.sm_count = 100;
  device.l1_bytes = std::uint64_t{128} << 10U;
  device.l2_bytes = std::uint64_t{48} << 20U;
  return device;
}

std::set<int> architectures_for(std::span<const std::string> options) {
  std::set<int> architectures;
  for (const auto& list : options) {
    for (const auto& text : list.empty() ? std::vector{list} : split(list, ','))
      architectures.insert(architecture_from(text));
  }
  if (!architectures.empty()) return architectures;
  try {
    for (const auto& gpu : usable_gpus_in_child()) architectures.insert(gpu.architecture);
  } catch (const DeviceError&) {
    return {};
  }
  return architectures;
}

CompiledAhead compile_ahead(std::span<const Case> cases, int architecture) {
  constexpr double limit_seconds = 600;
  std::vector<const Case*> all;
  all.reserve(cases.size());
  for (const Case& subject : cases) all.push_back(&subject);
  Supply& supply = Supply::of(architecture);
  Needed needed = kernels_needed(all, any_gpu_of(architecture), limit_seconds);
  Compilation done = compile_all(needed.programs, supply, limit_seconds);
  for (const auto& [kernel, message] : done.failures) tell(fmt::format("texbench: {}: {}", kernel, message));
  const std::size_t kernels = needed.programs.size();
  std::string summary =
      fmt::format("sm_{}: {} for {}: {} compiled by {}, {} in the cache already, {} failed.", architecture,
                  counted(kernels, "kernel"), counted(cases.size(), "case"), done.compiled, supply.compiler(),
                  kernels - done.compiled - done.failures.size(), done.failures.size());
  return {std::move(needed), std::move(done), std::move(summary)};
}

}  // namespace texbench
