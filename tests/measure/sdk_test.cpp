// The SDK's arithmetic, and the runner's planning, on the host.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <set>

#include "device/allocation.hpp"
#include "device/ceilings.hpp"
#include "device/device.hpp"
#include "device/footprint.hpp"
#include "measure/blocks.hpp"
#include "measure/schedule.hpp"
#include "texbench/layout.hpp"
#include "texbench/quantile.hpp"

namespace texbench {
namespace {

DeviceInfo h100() {
  DeviceInfo device;
  device.is_gpu = true;
  device.compute_capability = "9.0";
  device.sm_count = 132;
  device.sm_clock_hz = 2e9;
  device.dram_bytes_per_second = 3e12;
  device.l1_bytes = 256 << 10;
  device.l2_bytes = 50 << 20;
  return device;
}

TEST(Maths, DivisorAgreesWithDivision) {
  for (const int divisor : {1, 2, 3, 7, 1000, 65535, 1 << 20, (1 << 30) + 1, 0x7fffffff}) {
    const Divisor fast(divisor);
    for (std::uint32_t i = 0; i < 2000; ++i) {
      const int value = i < 2 ? 0x7fffffff - static_cast<int>(i) : static_cast<int>(hash(i) >> (1 + (i % 31)));
      ASSERT_EQ(fast.quotient(value), value / divisor) << value << " / " << divisor;
    }
  }
}

TEST(Maths, TurnIsAccurateAndExactAtRightAngles) {
  for (int degrees = -360; degrees <= 360; ++degrees) {
    const Turn result = turn(static_cast<float>(degrees));
    EXPECT_NEAR(result.cos, std::cos(degrees * std::numbers::pi / 180), 1e-6);
    EXPECT_NEAR(result.sin, std::sin(degrees * std::numbers::pi / 180), 1e-6);
  }
  EXPECT_EQ(turn(90).cos, 0);
  EXPECT_EQ(turn(90).sin, 1);
}

TEST(Maths, AQuantileLiesBetweenTheSortedValues) {
  EXPECT_EQ(median_of({7}), 7);
  EXPECT_EQ(median_of({9, 1, 2}), 2);
  EXPECT_EQ(median_of({9, 1, 2, 3}), 2.5);
  EXPECT_EQ(quantile_of({8, 0}, 0.25), 2);
  EXPECT_EQ(quantile_of({8, 0}, 1), 8);
  EXPECT_THROW(median_of({}), std::invalid_argument);
}

TEST(Curves, HilbertFillsEachSquareInSingleSteps) {
  std::set<std::pair<int, int>> seen{{0, 0}};
  int side = 1;
  for (int position = 1; position < 1 << 16; ++position) {
    if (position == side * side) side *= 2;
    const Cell cell = hilbert_cell(position);
    const Cell before = hilbert_cell(position - 1);
    ASSERT_EQ(std::abs(cell.x - before.x) + std::abs(cell.y - before.y), 1) << position;
    ASSERT_LT(std::max(cell.x, cell.y), side);
    ASSERT_TRUE(seen.insert({cell.x, cell.y}).second);
  }
}

TEST(Layout, EveryTexelAndTheOnePastEachEndHasItsOwnPlace) {
  for (const Space space : {Space::image, Space::volume}) {
    for (const Layout layout : {Layout::tiled, Layout::morton}) {
      const int axes = filtered_axes(space);
      const Extent extent = axes == 2 ? Extent{128, 70} : Extent{21, 16, 18};
      const Allocation plain = allocation_for({.space = space, .path = Path::ldg, .extent = extent, .layout = layout});
      std::set<int> seen;
      for (int z = 0; z <= (axes == 3 ? extent.z : 0); ++z) {
        for (int y = 0; y <= extent.y; ++y) {
          for (int x = 0; x <= extent.x; ++x) {
            ASSERT_EQ(next_x_part(layout, axes, x_part(layout, axes, x)), x_part(layout, axes, x + 1));
            const int index = x_part(layout, axes, x) +
                              index_part(layout, axes, 1, y, static_cast<int>(plain.row_stride)) +
                              index_part(layout, axes, 2, z, static_cast<int>(plain.slice_stride));
            ASSERT_LT(index, plain.bytes / 4);
            ASSERT_TRUE(seen.insert(index).second);
          }
        }
      }
    }
  }
}

TEST(Addressing, WrapAndMirrorAgreeWithRemainders) {
  for (const int size : {1, 3, 64, 1000}) {
    for (int i = -5000; i < 5000; ++i) {
      const float x = static_cast<float>(i) + 0.25F;
      const int twice = ((i % (2 * size)) + (2 * size)) % (2 * size);
      ASSERT_EQ(nearest_tap<Edge::repeat>(make_axis(size, false, Address::wrap), x).index, twice % size);
      ASSERT_EQ(nearest_tap<Edge::repeat>(make_axis(size, false, Address::mirror), x).index,
                std::min(twice, (2 * size) - 1 - twice));
    }
  }
}

TEST(Addressing, AxesSelectTheFacesInOrder) {
  const Coordinate axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  for (int face = 0; face < 6; ++face) EXPECT_EQ(on_cube_face(axes[face], 8), (Coordinate{4, 4, 0, face}));
}

TEST(Footprint, LevelsFollowTheirRule) {
  EXPECT_EQ(footprint_bytes("l1", h100()), 32 << 10);
  EXPECT_EQ(footprint_bytes("l2", h100()), 16 << 20);
  EXPECT_EQ(footprint_bytes("dram", h100()), 512 << 20);
  EXPECT_EQ(footprint_bytes("3GiB", h100()), std::uint64_t{3} << 30);
  EXPECT_EQ(footprint_bytes("1500B", h100()), 1500);
}

TEST(Ceiling, IsTheTightestOfUnitL2AndDram) {
  const auto ceiling = [](std::uint64_t bytes, const DeviceInfo& device) {
    return ceiling_for({{.path = Path::ldg}, bytes / 4, bytes}, published_peaks(device).value_or(Peaks{}), device, 2e9);
  };
  EXPECT_DOUBLE_EQ(ceiling(32 << 10, h100()).value_or(Ceiling{}).lookups_per_second, 32 * 132 * 2e9);
  EXPECT_DOUBLE_EQ(ceiling(16 << 20, h100()).value_or(Ceiling{}).lookups_per_second, 8 * 132 * 2e9);
  EXPECT_DOUBLE_EQ(ceiling(512 << 20, h100()).value_or(Ceiling{}).lookups_per_second, 3e12 / 4);
  DeviceInfo other = h100();
  other.mig = true;
  EXPECT_FALSE(published_peaks(other));
  other = h100();
  other.compute_capability = "8.6";
  EXPECT_FALSE(published_peaks(other));
}

TEST(Ceiling, RatesBeyondTheHardwareAreRefused) {
  const Demand cached{{.path = Path::tex2d}, 8192, 32 << 10};
  EXPECT_FALSE(why_impossible(cached, h100(), 2e9, 4 * 132 * 2e9));
  EXPECT_TRUE(why_impossible(cached, h100(), 2e9, 10 * 132 * 2e9));
  const Demand streamed{{.path = Path::ldg}, 1 << 28, 1 << 30};
  EXPECT_FALSE(why_impossible(streamed, h100(), 2e9, 3e12 / 4));
  EXPECT_TRUE(why_impossible(streamed, h100(), 2e9, 4e12 / 4));
}

TEST(Schedule, ThreadsRepeatTheirReadsOnlyWhereL1HoldsEverything) {
  texbench_reads reads{};
  reads.sites[0] = 8192;
  reads.sites[1] = reads.sites[2] = reads.steps = reads.sites_per_thread = reads.steps_per_batch = 1;
  texbench_job job{};
  job.reads = &reads;
  const Threads threads(job, {256, 1, 1});
  const Schedule cached = schedule_for(100000, threads, 32 << 10, h100());
  EXPECT_GT(cached.rounds, 1);
  EXPECT_EQ(cached.rounds % 2, 1);
  EXPECT_EQ(schedule_for(100, threads, 16 << 20, h100()).rounds, 1);
  const Schedule thin = schedule_for(5, threads, 512 << 20, h100());
  EXPECT_EQ(thin.replicas, 1);
  EXPECT_EQ(thin.launches, 5);
}

TEST(Blocks, AGivenShapeIsKeptAndAutoFitsTheWork) {
  EXPECT_EQ(block_candidates("32x8", 3, {4, 4, 1}), (std::vector<Dim>{{32, 8, 1}}));
  EXPECT_EQ(block_candidates("32x8", 1, {4, 4, 1}), (std::vector<Dim>{{256, 1, 1}}));
  for (const Dim block : block_candidates("auto", 3, {16, 4, 1})) EXPECT_LE(volume(block), 64);
}

}  // namespace
}  // namespace texbench
