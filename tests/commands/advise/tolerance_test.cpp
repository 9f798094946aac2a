#include "commands/advise/kernel/tolerance.hpp"

#include <gtest/gtest.h>

namespace texbench::own {
namespace {

Difference flipping(double share) { return {1, std::sqrt(share)}; }

TEST(Tolerance, AFloatMayDifferAsTheExactFilterDoes) {
  const Tolerance tolerance{{4e-3, 1e-3}, {}, 1e-4};
  EXPECT_TRUE(tolerance.allows({4e-3, 1e-3}, false));
  EXPECT_FALSE(tolerance.allows({4e-3, 3e-3}, false));
  EXPECT_FALSE(tolerance.allows({0.1, 1e-3}, false));
  EXPECT_TRUE(tolerance.allows({0.1, 3e-3}, true));
}

TEST(Tolerance, AMaskMayFlipOnlyAboutAsOftenAsTheExactFilterFlipsIt) {
  const Tolerance tolerance{flipping(0.002), {}, 1.01};
  EXPECT_TRUE(tolerance.allows(flipping(0.002), false));
  EXPECT_FALSE(tolerance.allows(flipping(0.05), false));
  EXPECT_FALSE((Tolerance{{}, {}, 1.01}.allows(flipping(0.002), false)));
}

}  // namespace
}  // namespace texbench::own
