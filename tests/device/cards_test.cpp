// `quick` and `full`, planned for cards that texbench has not met. cards.json has what each reports of itself.
#include <gtest/gtest.h>

#include <cstdlib>

#include "catalog/catalog.hpp"
#include "commands/fit/gpu_file.hpp"
#include "config/expand.hpp"
#include "device/allocation.hpp"
#include "device/ceilings.hpp"
#include "device/footprint.hpp"
#include "device/gpu/properties.hpp"
#include "measure/naming.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "texbench/device/maths.hpp"

namespace texbench {
namespace {

constexpr std::uint64_t kib = 1024;

std::filesystem::path source(const char* file) { return std::filesystem::path(std::getenv("TEXBENCH_SOURCE")) / file; }

struct Card {
  DeviceInfo device;
  double rated_bytes_per_second;  // 0 if its maker gives none
};

void PrintTo(const Card& card, std::ostream* out) { *out << card.device.name; }

// CUDA's guide gives one set of texture limits for all of these, so they get the H100's.
Card card_from(const Json& given) {
  cudaDeviceProp properties{};
  given["name"].get<std::string>().copy(properties.name, sizeof properties.name - 1);
  const auto capability = given["compute_capability"].get<std::string>();
  properties.major = std::stoi(capability);
  properties.minor = capability.back() - '0';
  given["sm_count"].get_to(properties.multiProcessorCount);
  given["threads_per_sm"].get_to(properties.maxThreadsPerMultiProcessor);
  given["shared_bytes_per_sm"].get_to(properties.sharedMemPerMultiprocessor);
  given["l2_bytes"].get_to(properties.l2CacheSize);
  given["memory_bytes"].get_to(properties.totalGlobalMem);
  given["memory_bus_bits"].get_to(properties.memoryBusWidth);
  properties.integrated = given["integrated"].get<bool>() ? 1 : 0;
  DeviceInfo device = gpu::described_by(properties, given["sm_clock_khz"], given["memory_clock_khz"]);
  device.limits = fit::read_gpu(source("tests/commands/fit/h100_limits.json")).limits;
  const Json& rated = given["rated_dram_gb_per_second"];
  return {device, rated.is_null() ? 0 : 1e9 * rated.get<double>()};
}

std::vector<Card> cards() {
  std::vector<Card> all;
  for (const Json& given : parse_json(read_file(source("tests/device/cards.json"), 1 << 20), "cards.json"))
    all.push_back(card_from(given));
  return all;
}

std::vector<Case> cases_of(const char* config) {
  static const Catalog catalog = load_shipped_and({});
  return expand(read_sweeps(read_config(source(config), {}), catalog.benchmarks), "").cases;
}

class OnCard : public testing::TestWithParam<Card> {
 protected:
  const DeviceInfo& device = GetParam().device;
  // Turing leaves a third of its array to shared memory, whatever is asked.
  const std::uint64_t usable_l1_bytes = device.architecture() == 75 ? 64 * kib : device.l1_bytes;
};

TEST_P(OnCard, EachLevelMeansWhatItSaysOrWarns) {
  // A line gets a quarter of the footprint, and its array takes eight times that.
  EXPECT_LE(2 * footprint_bytes("l1", device), usable_l1_bytes / 2);
  const std::uint64_t l2 = footprint_bytes("l2", device);
  EXPECT_LE(l2, device.l2_bytes / 2);
  EXPECT_EQ(footprint_warning("l2", device).has_value(), l2 < 16 * device.l1_bytes);
  EXPECT_GE(l2, 10 * usable_l1_bytes);
  EXPECT_GE(footprint_bytes("dram", device), 8 * device.l2_bytes);
}

TEST_P(OnCard, LaunchBoundsKnowItsThreads) {
  EXPECT_EQ(threads_of_an_sm(device.architecture()), device.threads_per_sm);
}

TEST_P(OnCard, ItsRealMemoryRateIsNeverCalledImpossible) {
  const double rated = GetParam().rated_bytes_per_second;
  if (device.dram_bytes_per_second > 0 && rated > 0) {
    EXPECT_NEAR(device.dram_bytes_per_second / rated, 1, 0.03);
  }
  const std::uint64_t bytes = footprint_bytes("dram", device);
  const Demand stream{{.path = Path::ldg}, bytes / 4, bytes};
  EXPECT_EQ(why_impossible(stream, device, device.sm_clock_hz, rated / 4), std::nullopt);
  EXPECT_NE(why_impossible(stream, device, device.sm_clock_hz, 100.0 * device.sm_count * device.sm_clock_hz),
            std::nullopt);
}

TEST_P(OnCard, NoCaseFailsAndNoneIsLostOrTooLarge) {
  static const auto quick = cases_of("configs/quick.json");
  static const auto full = cases_of("configs/full.json");
  static const DeviceInfo h100 = fit::read_gpu(source("results/h100-quick.json"));
  for (const auto* cases : {&quick, &full}) {
    for (const Case& subject : *cases) {
      const Naming naming = name_kernels(subject, device);
      if (naming.obstacle) {
        EXPECT_FALSE(naming.obstacle->is_failure) << subject.name << ": " << naming.obstacle->reason;
        const bool needs_sm_90 = subject.name.find("staging=tma") != std::string::npos && device.architecture() < 90;
        EXPECT_TRUE(needs_sm_90 || name_kernels(subject, h100).obstacle)
            << subject.name << ": " << naming.obstacle->reason;
      }
      for (const ImageRequest& image : naming.images) {
        EXPECT_LE(allocation_for(image).bytes, device.memory_bytes / 2) << subject.name;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Described, OnCard, testing::ValuesIn(cards()));

}  // namespace
}  // namespace texbench
