// Weighs the contenders of one job, and chooses.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/verdict.hpp"

namespace texbench::advise {

struct Needs {
  std::optional<double> max_error;
  std::optional<std::int64_t> passes;  // over one upload; without a number, the upload is not charged
  double margin = tie_margin;
  std::optional<std::int64_t> max_memory_bytes{};  // of a contender's own copies

  [[nodiscard]] Needs with_passes(std::optional<std::int64_t> other) const {
    return {max_error, other, margin, max_memory_bytes};
  }
};

// What is known of the job before it is measured.
struct Job {
  About about{};
  Values defaults{};                // of the parameters that say how to read
  bool user_chose_ways = false;     // --set names one of those
  std::string writes_param{};       // makes its kernels write, if it has such a parameter and that is set
  std::vector<std::string> read{};  // what was taken from the user's files, and what was left out
  // Of a user's own kernel: the name of the case that is as they wrote it, and a JSON object on its reads and writes.
  std::string original{}, details{};
};

// Points into a Result.
struct Contender {
  Standing standing;  // its cost is what it is ranked by, in ns: a pass, or the upload and all passes
  std::string label, how;
  bool accurate_enough = true, small_enough = true;
  bool stores_halves = false;
  std::vector<std::string> assumes;                    // of the job or the GPU, in its benchmark's words
  double time_ns = 0;                                  // of a pass
  std::optional<double> error, setup_ns, extra_bytes;  // if the benchmark reports them
  std::optional<double> ratio;                         // above 1 is faster than the best plain load
  double ratio_uncertainty = 0;
  // From so many passes on, it is ahead of every other plain load, uploads included. Nothing if it never is.
  std::optional<std::int64_t> passes_to_repay;
  std::optional<double> reads_only_ratio;  // `ratio` for a kernel that writes nothing

  [[nodiscard]] bool meets_needs() const { return accurate_enough && small_enough; }
  [[nodiscard]] const Row& row() const { return *standing.row; }
  [[nodiscard]] const Measurement& measured() const { return *standing.measured; }
};

enum class Kind : std::uint8_t { texture, plain, no_difference, unclear, none, incomplete };

// The answer for one set of needs.
struct Choice {
  Kind kind = Kind::none;
  std::vector<Contender> ranked;  // the fastest first, and those that miss the needs last
  std::optional<std::size_t> winner;
  std::optional<Duel> duel;  // between the best of each side that meets the needs

  [[nodiscard]] const Contender* chosen() const { return winner ? &ranked[*winner] : nullptr; }
  // The fastest that reads the user's data where it is, and is accurate enough if any such is.
  [[nodiscard]] const Contender* best_without_copy() const;
};

struct Advice : Choice {
  std::optional<Choice> read_once;   // without --passes: the answer for one pass and its upload, if that is known
  std::optional<Choice> reads_only;  // the answer for kernels that write nothing, if those were measured too
  std::string sentence;
  std::string code;  // the winner's set-up, if the caller has added it
};

// Throws InputError if the benchmark's answers are not times, or lack what `needs` asks about.
Advice weigh(const Group& contenders, const Job& job, const Needs& needs, const Group& reads_only = {});

// Whether another run could well give another answer, so that the contenders should be set up and timed once more.
bool is_near_margin(const Group& contenders, const Job& job, const Needs& needs);

}  // namespace texbench::advise
