// The timing of one prepared case: calibration, repetitions and the check at the end.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "device/ceilings.hpp"
#include "measure/prepared.hpp"
#include "measure/repetitions.hpp"
#include "measure/runner.hpp"
#include "measure/verify/census.hpp"

namespace texbench {

// Contenders read at the same coordinates, so one census serves those whose work has the same shape.
struct KnownCensus {
  std::vector<std::int64_t> shape;
  Census census;
};

struct Bench {
  Device& device;
  RunOptions options;
  bool sampler_is_exact = false;
  std::vector<KnownCensus> censuses{};
  std::optional<Peaks> peaks{};
};

// Any member may throw: Skip skips the case, and anything else fails it.
class Trial {
 public:
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  virtual ~Trial() = default;

  static std::unique_ptr<Trial> create(const Case& subject, Bench& bench);

  // Chooses the variant and the block, and the passes that make a repetition of about a millisecond.
  void calibrate();
  Repetition repeat();
  Measurement finish(const std::vector<Repetition>& repetitions);

 protected:
  Trial(std::unique_ptr<Prepared> prepared, Bench& bench);

  // Queues about so many passes, and says how many. The same arguments give the same launches.
  virtual std::uint64_t queue(Dim block, std::uint64_t passes) = 0;
  [[nodiscard]] virtual std::vector<Dim> candidates() const = 0;
  [[nodiscard]] virtual std::uint64_t lookups_per_pass() const = 0;
  // Whether a pass leaves something in the caches for the next.
  [[nodiscard]] virtual bool is_cached() const { return true; }
  [[nodiscard]] virtual std::uint64_t warming_passes(std::uint64_t /*timed*/) const { return 1; }
  // Settles on one of the kernel's variants, if it has any.
  virtual void search() {}
  virtual void before_repetition() {}
  virtual void after_repetition() {}
  // Throws unless the repetitions did their work and did it right. `typical` is their median, and `measurement` has
  // their times.
  virtual void verify(Repetition typical, Measurement& measurement) = 0;

  [[nodiscard]] Prepared& prepared() const { return *prepared_; }
  [[nodiscard]] Bench& bench() const { return bench_; }
  [[nodiscard]] Dim block() const { return block_; }
  [[nodiscard]] std::uint64_t wanted_passes() const { return wanted_passes_; }
  [[nodiscard]] std::uint64_t passes() const { return passes_; }
  // Whether the times are worth judging: not on the CPU, and not under a profiler.
  [[nodiscard]] bool is_timed_in_earnest() const;
  [[nodiscard]] bool is_cold() const { return cold_; }
  // Times passes for about so long, given the seconds that one may take.
  double time_a_pass(Dim block, double seconds, double guess);

 private:
  std::vector<double> seconds_per_pass(const std::vector<Dim>& blocks, std::uint64_t passes);
  double first_estimate(std::uint64_t most_passes);
  [[nodiscard]] std::uint64_t passes_in(double seconds, double seconds_per_pass) const;

  std::unique_ptr<Prepared> prepared_;
  Bench& bench_;
  bool cold_;
  Dim block_{1, 1, 1};
  std::uint64_t wanted_passes_ = 1;
  std::uint64_t passes_ = 1;
};

std::unique_ptr<Trial> create_reads_trial(std::unique_ptr<Prepared> prepared, Bench& bench);
std::unique_ptr<Trial> create_work_trial(std::unique_ptr<Prepared> prepared, Bench& bench);

inline constexpr double repetition_seconds = 1e-3;
inline constexpr double tuning_seconds = 0.2e-3;  // of each entrant in a first race

// The spread of the middle half of the times, over their median.
double noise_of(const std::vector<Repetition>& repetitions);
inline constexpr double tolerable_noise = 0.01;

}  // namespace texbench
