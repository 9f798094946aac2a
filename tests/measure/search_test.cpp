#include "measure/search.hpp"

#include <gtest/gtest.h>

#include <set>
#include <stdexcept>
#include <vector>

namespace texbench {
namespace {

// Variants that take so long, of which one may be wrong.
struct Entrants {
  std::vector<double> seconds;
  std::size_t wrong = ~std::size_t{0};
  std::size_t chosen = 0;
  std::set<std::size_t> checked{};

  std::size_t race_within(double budget_seconds) {
    const auto check = [this] {
      if (chosen == wrong) throw std::runtime_error("wrong");
      checked.insert(chosen);
    };
    return race({seconds.size(), [this](std::size_t variant) { chosen = variant; }, check,
                 [this](double /*seconds*/, double /*guess*/) { return seconds.at(chosen); }},
                budget_seconds);
  }
};

TEST(Search, KeepsTheFastestAndChecksAll) {
  Entrants entrants{{30e-6, 21e-6, 20.5e-6, 50e-6}};
  EXPECT_EQ(entrants.race_within(0.1), 4);
  EXPECT_EQ(entrants.chosen, 2);
  EXPECT_EQ(entrants.checked.size(), 4);
}

TEST(Search, StopsBeforeItsBudgetIsSpent) {
  Entrants entrants{{0.04, 0.03, 0.02, 0.01}};
  EXPECT_EQ(entrants.race_within(0.1), 2);
  EXPECT_EQ(entrants.chosen, 1);
  EXPECT_EQ(entrants.race_within(0), 1);
  EXPECT_EQ(entrants.chosen, 0);
}

TEST(Search, FailsOnAWrongVariantThoughItIsSlow) {
  Entrants entrants{{1e-5, 1e-3}, 1};
  EXPECT_THROW(entrants.race_within(0.1), std::runtime_error);
}

}  // namespace
}  // namespace texbench
