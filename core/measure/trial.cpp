#include "measure/trial.hpp"

#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "config/parameter.hpp"
#include "measure/blocks.hpp"
#include "results/figures.hpp"

namespace texbench {
namespace {

// The first launch, before anything is known: long enough to time, short on any GPU.
constexpr std::uint64_t probe_lookups = 20'000'000;
// Under --once: enough for the first pass's misses not to count.
constexpr std::uint64_t profiled_passes = 64;

std::vector<double> values_of(const std::vector<Repetition>& repetitions, double Repetition::* member) {
  std::vector<double> values;
  values.reserve(repetitions.size());
  for (const Repetition& repetition : repetitions) values.push_back(repetition.*member);
  return values;
}

class NvtxRange {
 public:
  explicit NvtxRange(const std::string& name) { nvtxRangePushA(name.c_str()); }
  NvtxRange(const NvtxRange&) = delete;
  NvtxRange& operator=(const NvtxRange&) = delete;
  ~NvtxRange() { nvtxRangePop(); }
};

}  // namespace

double noise_of(const std::vector<Repetition>& repetitions) {
  auto seconds = values_of(repetitions, &Repetition::seconds);
  std::ranges::sort(seconds);
  const std::size_t quarter = seconds.size() / 4;
  return seconds.empty() ? 0 : (seconds[seconds.size() - 1 - quarter] - seconds[quarter]) / median(seconds);
}

std::unique_ptr<Trial> Trial::create(const Case& subject, Bench& bench) {
  auto prepared = std::make_unique<Prepared>(subject, bench.device, bench.options.seed);
  const texbench_job& job = prepared->job();
  if ((job.reads == nullptr) == (job.work == nullptr)) {
    throw std::runtime_error("the plugin's job must give either `reads` or `work`");
  }
  return job.reads != nullptr ? create_reads_trial(std::move(prepared), bench)
                              : create_work_trial(std::move(prepared), bench);
}

Trial::Trial(std::unique_ptr<Prepared> prepared, Bench& bench)
    : prepared_(std::move(prepared)), bench_(bench), cold_(prepared_->param("cache", "warm") == "cold") {
  const Case& subject = prepared_->subject();
  if (prepared_->carveout_percent() &&
      late_field(*subject.benchmark->declared, &texbench_benchmark::name_kernels) == nullptr)
    throw Skip(Cause::unsupported, "a plugin whose kernels nvcc builds launches them itself, and takes no carve-out");
}

bool Trial::is_timed_in_earnest() const { return bench_.device.info().is_gpu && !bench_.options.once; }

std::vector<double> Trial::seconds_per_pass(const std::vector<Dim>& blocks, std::uint64_t passes) {
  std::vector<std::uint64_t> queued(blocks.size());
  std::vector<std::function<void()>> pieces;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    pieces.emplace_back([&] {
      if (cold_) bench_.device.empty_caches();
    });
    pieces.emplace_back([&, i] { queued[i] = queue(blocks[i], passes); });
  }
  const Timings timings = bench_.device.time(pieces);
  std::vector<double> seconds(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i)
    seconds[i] = timings.seconds[(2 * i) + 1] / static_cast<double>(queued[i]);
  return seconds;
}

std::uint64_t Trial::passes_in(double seconds, double seconds_per_pass) const {
  if (cold_) return 1;
  const auto passes = static_cast<std::uint64_t>(std::clamp(std::round(seconds / seconds_per_pass), 1.0, 1e9));
  // Three significant bits, so that two runs usually make the same launches.
  return round_up(passes, std::max<std::uint64_t>(std::bit_floor(passes) / 4, 1));
}

double Trial::time_a_pass(Dim block, double seconds, double guess) {
  return seconds_per_pass({block}, passes_in(seconds, guess)).front();
}

// A tiny pass may take a whole launch, so their number grows only while the time stays short.
double Trial::first_estimate(std::uint64_t most_passes) {
  constexpr std::uint64_t growth = 32;
  if (most_passes > 1) queue(block_, 1);  // loads the kernel, which would pass for a slow one
  for (std::uint64_t passes = std::min(growth, most_passes);; passes = std::min(passes * growth, most_passes)) {
    const double seconds = seconds_per_pass({block_}, passes).front();
    if (passes == most_passes || seconds * static_cast<double>(passes) >= tuning_seconds / 2) return seconds;
  }
}

void Trial::calibrate() {
  search();
  std::vector<Dim> blocks = candidates();
  block_ = blocks.front();
  if (!bench_.device.info().is_gpu) return;

  const std::uint64_t probe_passes =
      cold_ || lookups_per_pass() == 0 ? 1 : divide_up(probe_lookups, lookups_per_pass());
  if (bench_.options.once) {
    if (prepared_->job().reads != nullptr && !cold_ && is_cached())
      wanted_passes_ = std::max(8 * probe_passes, profiled_passes);
    return;
  }

  double best = first_estimate(probe_passes);
  // A short race of all shapes, then a longer one of those that it cannot tell apart.
  for (const double seconds : {tuning_seconds, repetition_seconds}) {
    if (seconds == repetition_seconds && (blocks.size() == 1 || best > repetition_seconds)) break;
    const std::vector<double> times = seconds_per_pass(blocks, passes_in(seconds, best));
    std::vector<std::pair<double, Dim>> ranked;
    ranked.reserve(blocks.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) ranked.emplace_back(times[i], blocks[i]);
    std::ranges::sort(ranked);
    std::tie(best, block_) = ranked.front();
    blocks.clear();
    for (const auto& [time, block] : ranked) {
      if (time < 1.04 * best && blocks.size() < 4) blocks.push_back(block);
    }
  }
  wanted_passes_ = passes_in(repetition_seconds, best);
}

Repetition Trial::repeat() {
  // Another contender has just had the caches.
  if (cold_) {
    bench_.device.empty_caches();
  } else if (is_timed_in_earnest() && is_cached()) {
    queue(block_, warming_passes(wanted_passes_));
  }
  before_repetition();
  const std::function<void()> timed = [&] {
    std::optional<NvtxRange> all;
    std::optional<NvtxRange> own;
    if (bench_.options.once) {
      all.emplace("texbench");
      own.emplace(prepared_->subject().name);
    }
    passes_ = queue(block_, wanted_passes_);
  };
  const Timings timings = bench_.device.time({&timed, 1});
  after_repetition();
  return {timings.seconds.front(), timings.sm_clock_hz};
}

Measurement Trial::finish(const std::vector<Repetition>& repetitions) {
  const auto seconds = values_of(repetitions, &Repetition::seconds);
  const Repetition typical{median(seconds), median(values_of(repetitions, &Repetition::sm_clock_hz))};
  std::vector<double> times_ns;
  times_ns.reserve(seconds.size());
  for (const double one : seconds) times_ns.push_back(1e9 * one / static_cast<double>(passes_));
  Measurement& measurement = prepared_->measurement();
  measurement.sm_clock_hz = typical.sm_clock_hz;
  measurement.passes = passes_;
  measurement.lookups_per_pass = lookups_per_pass();
  set_times(measurement, std::move(times_ns));
  verify(typical, measurement);

  if (prepared_->subject().params.contains("block")) measurement.resolved["block"] = to_string(block_);
  if (bench_.device.info().is_gpu) measurement.code = prepared_->is_jit() ? "jit" : "native";
  if (bench_.options.once)
    measurement.warnings.emplace_back("one launch for a profiler, untuned: its time is no measurement");
  if (is_timed_in_earnest() && noise_of(repetitions) > 2 * tolerable_noise) {
    measurement.warnings.push_back(
        fmt::format("noisy: the middle half of the repetitions spans {:.1f}%, even after a retry. Is the GPU in use, "
                    "or throttling?",
                    100 * noise_of(repetitions)));
  }
  return measurement;
}

}  // namespace texbench
