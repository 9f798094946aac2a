#include "results/summary.hpp"

#include <fmt/format.h>

#include <map>

#include "results/table.hpp"
#include "results/verdict.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

// Gathers items under their keys, in order of first appearance.
template <class Item>
class Piles {
 public:
  void add(const std::string& key, Item item) {
    const auto [known, is_new] = index_of_.emplace(key, piles_.size());
    if (is_new) piles_.emplace_back(key, std::vector<Item>{});
    piles_[known->second].second.push_back(std::move(item));
  }
  [[nodiscard]] auto begin() const { return piles_.begin(); }
  [[nodiscard]] auto end() const { return piles_.end(); }

 private:
  std::map<std::string, std::size_t> index_of_;
  std::vector<std::pair<std::string, std::vector<Item>>> piles_;
};

std::string device_heading(const DeviceInfo& device) {
  if (!device.is_gpu) return fmt::format("{}: these rates are the software sampler's.\n", printable(device.name));
  return fmt::format("{}: {} SMs, compute capability {}{}{}{}\n", printable(device.name), device.sm_count,
                     device.compute_capability, device.driver.empty() ? "" : ", driver " + device.driver,
                     device.mig ? ", MIG" : "", device.mps ? ", MPS" : "");
}

std::string warnings_text(const std::vector<std::string>& warnings) {
  std::string text = warnings.empty() ? "" : "\nWarnings\n";
  for (std::size_t i = 0; i < warnings.size(); ++i) text += wrapped(fmt::format("  !{} ", i + 1), warnings[i]);
  return text;
}

template <class Kind>
Piles<std::string> names_by_reason(const RunRecord& record) {
  Piles<std::string> piles;
  for (const auto& group : record.groups) {
    for (const auto& outcome : group) {
      if (const auto* result = std::get_if<Kind>(&outcome.result)) piles.add(result->reason, outcome.subject.name);
    }
  }
  return piles;
}

std::string skips_text(const RunRecord& record) {
  std::string text;
  for (const auto& [reason, names] : names_by_reason<Skipped>(record)) {
    text += wrapped("  " + counted(names.size(), "case") + ": ", reason);
  }
  return text.empty() ? "" : "\nSkipped\n" + text;
}

std::string failures_text(const RunRecord& record) {
  std::string text;
  for (const auto& [reason, names] : names_by_reason<Failed>(record)) {
    for (const auto& name : names) text += "  " + printable(name) + '\n';
    text += wrapped("    ", reason);
  }
  return text.empty() ? "" : "\nFailed\n" + text;
}

std::string tally_text(const Piles<Ranking>& by_benchmark) {
  std::size_t won = 0;
  std::size_t lost = 0;
  std::size_t tied = 0;
  std::size_t unclear = 0;
  for (const auto& [benchmark, rankings] : by_benchmark) {
    for (const auto& ranking : rankings) {
      // A headline may be an error or a latency, and this line is about rates.
      if (!ranking.against_plain || !ranking.standings.front().measured->headline.empty()) continue;
      const auto& verdict = *ranking.against_plain;
      if (verdict.kind == Verdict::Kind::win) ++(is_plain_load(*verdict.leaders.front()) ? lost : won);
      if (verdict.kind == Verdict::Kind::tie) ++tied;
      if (verdict.kind == Verdict::Kind::unclear) ++unclear;
    }
  }
  if (won + lost + tied + unclear == 0) return "";
  return fmt::format(
      "Textures and surfaces against the best plain load: {} won, {} lost, {} tied within {:.0f}%, {} unclear.\n", won,
      lost, tied, tie_margin * 100, unclear);
}

}  // namespace

std::string summary_text(const RunRecord& record) {
  Piles<Ranking> by_benchmark;
  for (const auto& group : record.groups) {
    auto ranking = rank(group, record.is_judged());
    if (!record.once && !ranking.standings.empty())
      by_benchmark.add(group.front().subject.benchmark->name, std::move(ranking));
  }
  auto text = device_heading(record.device);
  std::vector<std::string> warnings;
  for (const auto& [benchmark, rankings] : by_benchmark) text += '\n' + benchmark_table(rankings, warnings);
  text += warnings_text(warnings) + skips_text(record) + failures_text(record) + '\n' + tally_text(by_benchmark);
  if (!record.device.is_gpu) {
    text += "This ran on the CPU, so it gives no verdict on texture hardware, and the GPU kernels went unchecked.\n";
  }
  for (const auto& warning : record.warnings()) text += wrapped("Warning: ", warning);
  if (record.tried() < record.planned_cases) {
    text += fmt::format("Incomplete: {} of {} cases were tried.\n", record.tried(), record.planned_cases);
  }
  return text + fmt::format("{} {}, {} skipped and {} failed, in {:.1f} s.\n",
                            counted(record.count<Measurement>(), "case"),
                            record.once ? "launched once" : "measured and verified", record.count<Skipped>(),
                            record.count<Failed>(), record.wall_seconds);
}

}  // namespace texbench
