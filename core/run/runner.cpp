#include "run/runner.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <utility>

#include "run/rounds.hpp"
#include "run/trial.hpp"
#include "sample/self_check.hpp"

namespace texbench {
namespace {

constexpr int repetition_count = 9;

// One contender on its way to an outcome.
struct Entry {
  Outcome* outcome;
  std::unique_ptr<Trial> trial;  // null once the case has ended
  std::vector<Repetition> repetitions{};

  // Ends the case if `action` throws.
  template <class Action>
  void attempt(const Action& action) {
    try {
      action();
      return;
    } catch (const Skip& skip) {
      outcome->result = Skipped{skip.what()};
    } catch (const std::exception& error) {
      outcome->result = Failed{error.what()};
    }
    trial.reset();
  }
};

// In alternating rounds, so that a GPU that throttles slows all contenders alike.
void time_in_rounds(const std::vector<Entry*>& entries, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    std::vector<Entry*> running;
    std::vector<Entrant> entrants;
    for (Entry* entry : entries) {
      if (!entry->trial) continue;
      running.push_back(entry);
      entrants.push_back({entry->outcome->subject.name, [entry] {
                            Repetition& repetition = entry->repetitions.emplace_back();
                            entry->attempt([&] { repetition = entry->trial->repeat(); });
                            return repetition.seconds;
                          }});
    }
    const std::vector<double> seconds = run_round(entrants);
    for (std::size_t i = 0; i < running.size(); ++i) running[i]->repetitions.back().seconds = seconds[i];
  }
}

void retry_noisy(std::vector<Entry>& entries) {
  std::vector<Entry*> noisy;
  std::vector<std::vector<Repetition>> first_tries;
  for (Entry& entry : entries) {
    if (!entry.trial || noise_of(entry.repetitions) <= tolerable_noise) continue;
    noisy.push_back(&entry);
    first_tries.push_back(std::exchange(entry.repetitions, {}));
  }
  time_in_rounds(noisy, repetition_count);
  for (std::size_t i = 0; i < noisy.size(); ++i) {
    if (noisy[i]->trial && noise_of(first_tries[i]) < noise_of(noisy[i]->repetitions))
      noisy[i]->repetitions = first_tries[i];
  }
}

void complete(std::vector<Entry>& entries, const Bench& bench) {
  std::vector<Entry*> all;
  for (Entry& entry : entries) {
    all.push_back(&entry);
    if (entry.trial) entry.attempt([&] { entry.trial->calibrate(); });
  }
  time_in_rounds(all, bench.options.once ? 1 : repetition_count);
  if (bench.device.info().is_gpu) retry_noisy(entries);
  for (Entry& entry : entries) {
    if (entry.trial) entry.attempt([&] { entry.outcome->result = entry.trial->finish(entry.repetitions); });
  }
  entries.clear();
}

}  // namespace

struct Runner::State {
  std::unique_ptr<Device> device;
  Bench bench;
};

Runner::Runner(const RunOptions& options) {
  auto device = open_device(options.device, options.seed);
  int ordinal = 0;
  if (device->info().is_gpu) cudaGetDevice(&ordinal);
  Bench bench{*device, options, device->info().is_gpu && !options.force_bounded && sampler_matches_device(ordinal)};
  state_ = std::make_unique<State>(State{std::move(device), std::move(bench)});
}

Runner::~Runner() = default;

const DeviceInfo& Runner::device() const { return state_->device->info(); }

std::vector<Outcome> Runner::measure(std::span<const Case> contenders) {
  Bench& bench = state_->bench;
  bench.censuses.clear();
  std::vector<Outcome> outcomes;
  outcomes.reserve(contenders.size());
  std::vector<Entry> entries;
  for (const Case& subject : contenders) {
    Entry entry{&outcomes.emplace_back(Outcome{subject, Skipped{}}), nullptr};
    entry.attempt([&] {
      try {
        entry.trial = Trial::create(subject, bench);
      } catch (const NoRoom&) {
        // It may fit once the contenders before it are done.
        complete(entries, bench);
        entry.trial = Trial::create(subject, bench);
      }
    });
    entries.push_back(std::move(entry));
  }
  complete(entries, bench);
  return outcomes;
}

std::string toolkit_version() { return fmt::format("{}.{}", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10); }

}  // namespace texbench
