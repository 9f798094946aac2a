// A job with kernels and a check of its own.
#include <fmt/format.h>

#include <algorithm>

#include "config/parameter.hpp"
#include "config/value.hpp"
#include "device/ceilings.hpp"
#include "measure/blocks.hpp"
#include "measure/search.hpp"
#include "measure/trial.hpp"
#include "texbench/params.hpp"

namespace texbench {
namespace {

class WorkTrial final : public Trial {
 public:
  WorkTrial(std::unique_ptr<Prepared> job, Bench& bench)
      : Trial(std::move(job), bench), work_(*prepared().job().work) {}

 private:
  std::uint64_t queue(Dim block, std::uint64_t passes) override {
    prepared().check(work_.run(prepared().job().self, block.data(), static_cast<std::uint32_t>(passes)));
    return passes;
  }

  [[nodiscard]] std::vector<Dim> offered() const {
    std::vector<Dim> blocks(late_field(work_, &texbench_work::block_count));
    for (std::size_t i = 0; i < 3 * blocks.size(); ++i) blocks[i / 3][i % 3] = work_.blocks[i];
    return blocks;
  }

  void search() override {
    const auto choose_variant = late_field(work_, &texbench_work::choose_variant);
    const std::vector<Dim> blocks = offered();
    if (choose_variant == nullptr || blocks.empty()) return;
    void* const self = prepared().job().self;
    const auto choose = [&](std::size_t variant) {
      prepared().check(choose_variant(self, static_cast<std::uint32_t>(variant)));
      block_of_variant_ = blocks[variant];
    };
    const Variants variants{
        is_timed_in_earnest() ? blocks.size() : 1, choose, [&] { prepared().check(work_.check_variant(self)); },
        [&](double seconds, double guess) { return time_a_pass(*block_of_variant_, seconds, guess); }};
    const double budget_seconds = parse_real(prepared().param("search", fmt::format("{}", default_search_seconds)));
    prepared().measurement().metrics["variants_tried"] = static_cast<double>(race(variants, budget_seconds));
  }

  [[nodiscard]] std::vector<Dim> candidates() const override {
    if (block_of_variant_) return {*block_of_variant_};
    if (const auto blocks = offered(); !blocks.empty())
      return offered_blocks(prepared().param("block", "auto"), blocks);
    if (work_.block_dimensions == 0) return {{1, 1, 1}};
    return block_candidates(prepared().param("block", "auto"), static_cast<int>(std::min(work_.block_dimensions, 3U)),
                            {~0U, ~0U, ~0U});
  }

  [[nodiscard]] std::uint64_t lookups_per_pass() const override { return work_.lookups_per_pass; }

  [[nodiscard]] bool is_cached() const override {
    return work_.lookups_per_pass * work_.bytes_per_lookup < 4 * bench().device.info().l2_bytes;
  }

  // L2 takes several passes to give up what another contender wrote.
  [[nodiscard]] std::uint64_t warming_passes(std::uint64_t timed) const override {
    return block_of_variant_ ? divide_up<std::uint64_t>(timed, 2) : 1;
  }

  void verify(Repetition typical, Measurement& measurement) override {
    prepared().check(work_.verify(prepared().job().self));
    measurement.verification = "plugin";
    measurement.bytes_per_second = measurement.lookups_per_second * static_cast<double>(work_.bytes_per_lookup);
    const Load load{late_field(work_, &texbench_work::moved_bytes), late_field(work_, &texbench_work::unit_clocks),
                    is_cold()};
    const auto& peaks = bench().peaks;
    if (const auto floor = peaks ? floor_for(load, *peaks, bench().device.info(), typical.sm_clock_hz) : std::nullopt;
        floor && is_timed_in_earnest()) {
      measurement.fraction_of_ceiling = 1e9 * floor->seconds / measurement.time_ns;
      measurement.metrics["floor_ns"] = 1e9 * floor->seconds;
      measurement.resolved["ceiling"] = floor->part;
      if (peaks && peaks->is_measured) measurement.resolved["ceiling_source"] = "measured";
    }
    if (work_.headline == nullptr) return;
    measurement.headline = work_.headline;
    if (!measurement.metrics.contains(measurement.headline)) {
      throw std::runtime_error(fmt::format("the plugin didn't report its headline metric, {}", measurement.headline));
    }
  }

  const texbench_work& work_;
  std::optional<Dim> block_of_variant_;
};

}  // namespace

std::unique_ptr<Trial> create_work_trial(std::unique_ptr<Prepared> prepared, Bench& bench) {
  return std::make_unique<WorkTrial>(std::move(prepared), bench);
}

}  // namespace texbench
