#include "measure/search.hpp"

#include <algorithm>
#include <vector>

#include "measure/trial.hpp"

namespace texbench {
namespace {

struct Tried {
  double seconds;
  std::size_t variant;
};

// A short run cannot tell those near the top apart. They take turns, so that none has the better moment.
void hold_final(const Variants& variants, std::vector<Tried>& ranked) {
  constexpr std::size_t most_finalists = 5;
  const double best = ranked.front().seconds;
  std::erase_if(ranked, [&](const Tried& one) { return one.seconds > 1.05 * best; });
  ranked.resize(std::min(ranked.size(), most_finalists));
  if (ranked.size() == 1 || best > repetition_seconds) return;
  for (Tried& one : ranked) one.seconds = 0;
  for (int turn = 0; turn < 2; ++turn) {
    for (Tried& one : ranked) {
      variants.choose(one.variant);
      variants.time(0, best);  // fills the caches
      one.seconds += variants.time(repetition_seconds, best);
    }
  }
  std::ranges::stable_sort(ranked, {}, &Tried::seconds);
}

}  // namespace

std::size_t race(const Variants& variants, double budget_seconds) {
  variants.choose(0);
  if (variants.count == 1) return 1;
  std::vector<Tried> ranked;
  for (double spent = 0; ranked.size() < variants.count;) {
    if (!ranked.empty() && spent * (1 + (1.0 / static_cast<double>(ranked.size()))) > budget_seconds) break;
    if (!ranked.empty()) variants.choose(ranked.size());
    double seconds = variants.time(0, 1);
    spent += seconds;
    // A short first pass is mostly its launch and its cold caches.
    if (seconds < repetition_seconds) {
      seconds = variants.time(tuning_seconds, seconds);
      spent += std::max(seconds, tuning_seconds);
    }
    variants.check();
    ranked.push_back({seconds, ranked.size()});
  }
  const std::size_t tried = ranked.size();
  std::ranges::stable_sort(ranked, {}, &Tried::seconds);
  hold_final(variants, ranked);
  variants.choose(ranked.front().variant);
  return tried;
}

}  // namespace texbench
