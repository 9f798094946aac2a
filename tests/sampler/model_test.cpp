// Worked examples and seeded properties of the model. tests/commands/test_sample.py replays what an H100 returned.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "device/probe/probe.hpp"
#include "texbench/sampler.hpp"

namespace texbench::sampler {
namespace {

constexpr Format f32{Scalar::f32, 1};
constexpr float infinity = std::numeric_limits<float>::infinity();

Bits stored(float value) { return {std::bit_cast<std::uint32_t>(value)}; }
float first(const Bits& words) { return std::bit_cast<float>(words[0]); }
Bits slice_number(std::int64_t /*x*/, std::int64_t /*y*/, std::int64_t z, int /*level*/) { return stored(z); }
Bits level_number(std::int64_t /*x*/, std::int64_t /*y*/, std::int64_t /*z*/, int level) { return stored(level); }

// Visits every path and format several times over, with random settings.
template <class Visit>
void for_each_probe(Magnitudes magnitudes, Visit visit) {
  std::uint64_t seed = 0;
  for (const Path path : texture_paths) {
    for (const Format format : all_formats) {
      for (int i = 0; i < 4 && !testing::Test::HasFailure(); ++i) {
        ++seed;
        const Probe probe = random_probe(random_texture(path, format, seed, i == 0), magnitudes, seed, 60);
        SCOPED_TRACE(describe(probe.texture));
        visit(probe);
      }
    }
  }
}

// The same with every encoding, and with the settings that the self-check leaves out.
template <class Visit>
void for_each_further_probe(Visit visit) {
  std::uint64_t seed = 0;
  for (const Path path : texture_paths) {
    for (std::size_t i = 0; i < 4 * encoding_table.size() && !testing::Test::HasFailure(); ++i) {
      const auto encoding = static_cast<Encoding>(i % 2 == 0 ? 0 : i / 2 % encoding_table.size());
      if (is_compressed(encoding) && !can_be_compressed(path)) continue;
      ++seed;
      const Format format = encoding == Encoding::none ? all_formats[seed % all_formats.size()] : f32;
      const Texture texture = with_further_settings(random_texture(path, format, seed), encoding, seed);
      SCOPED_TRACE(describe(texture));
      visit(random_probe(texture, Magnitudes::mixed, seed, 30));
    }
  }
}

TEST(Sampler, ExampleOfTheManual) {
  const Texture texture{
      .path = Path::tex2d, .format = {Scalar::unorm16, 1}, .filter = Filter::linear, .extent = {2, 1, 1}};
  const auto texels = [](std::int64_t x, std::int64_t, std::int64_t, int) { return Bits{x == 0 ? 100U : 101U}; };
  const Lookup between{.x = 1.0F, .y = 0.5F};
  EXPECT_EQ(first(sample(texture, texels, between)), 101.0F / 65535);
  EXPECT_DOUBLE_EQ(ideal(texture, texels, between)[0], 100.5 / 65535);
}

TEST(Sampler, TheIdealFilterReproducesAPlaneAndReadsNothingWithoutWeight) {
  const auto plane = [](const Index& at) { return at[0] + (10 * at[1]) + (100 * at[2]); };
  EXPECT_EQ(IdealFilter({-1.25, 2.625, 4}, 3, Filter::linear).of(plane), -1.75 + 21.25 + 350);
  EXPECT_EQ(IdealFilter({-1.25, 2.625, 4}, 2, Filter::point).of(plane), -2 + 20);
  const auto channels = [](const Index& at) { return std::array<double, 2>{at[0] == 3 ? 1 : infinity, 2}; };
  EXPECT_EQ(IdealFilter({3.5}, 1, Filter::linear).of(channels), (std::array<double, 2>{1, 2}));
}

TEST(Sampler, FacesAreInCudasOrder) {
  const Texture texture{.path = Path::cubemap_layered, .format = f32, .extent = {4, 4, 12}};
  for (int face = 0; face < 6; ++face) {
    std::array<float, 3> to{0.3F, -0.2F, 0.1F};
    to[face / 2] = face % 2 == 0 ? 5 : -5;
    EXPECT_EQ(first(sample(texture, slice_number, {.x = to[0], .y = to[1], .z = to[2], .layer = 1})), 6 + face);
  }
}

TEST(Sampler, OnlyASeamlessCubemapBlendsFaces) {
  Texture texture{.path = Path::cubemap, .format = f32, .filter = Filter::linear, .extent = {4, 4, 6}};
  const Lookup edge{.x = 1, .y = 0, .z = 1};
  EXPECT_EQ(first(sample(texture, slice_number, edge)), 4);
  texture.seamless = true;
  EXPECT_EQ(first(sample(texture, slice_number, edge)), (4 + 0) / 2.0F);
  EXPECT_DOUBLE_EQ(ideal(texture, slice_number, {.x = 1, .y = 1, .z = 1})[0], (4 + 2 + 0) / 3.0);
}

TEST(Sampler, SeamsAreCrossedTheSameBothWays) {
  constexpr std::int64_t size = 5;
  for (std::int64_t face = 0; face < 6; ++face) {
    for (std::int64_t i = 1; i < size - 1; ++i) {
      for (const Index& outside :
           {Index{-1, i, face}, Index{size, i, face}, Index{i, -1, face}, Index{i, size, face}}) {
        const auto step_in = [](std::int64_t at) { return std::clamp<std::int64_t>(at, 0, size - 1); };
        const auto step_out = [](std::int64_t at) { return at == 0 ? -1 : at == size - 1 ? size : at; };
        const Index there = detail::across_seam(outside, size);
        EXPECT_EQ(detail::across_seam({step_out(there[0]), step_out(there[1]), there[2]}, size),
                  (Index{step_in(outside[0]), step_in(outside[1]), face}));
      }
    }
  }
}

TEST(Sampler, GatherGoesRoundFromTheLowerLeft) {
  const Texture texture{
      .path = Path::tex2d_gather, .format = {Scalar::u8, 2}, .extent = {2, 2, 1}, .gather_channel = 1};
  const auto texels = [](std::int64_t x, std::int64_t y, std::int64_t, int) {
    return Bits{99, static_cast<std::uint32_t>(10 * y + x)};
  };
  EXPECT_EQ(sample(texture, texels, {.x = 1, .y = 1}), (Bits{10, 11, 1, 0}));
}

TEST(Sampler, GradientsChooseTheLevel) {
  const Texture texture{
      .format = f32, .normalized = true, .extent = {64, 64, 1}, .levels = 7, .mip_filter = Filter::linear};
  const Lookup square{.use_gradients = true, .dx = {4.0F / 64, 0, 0}, .dy = {0, 4.0F / 64, 0}};
  EXPECT_EQ(first(sample(texture, level_number, square)), 2);
  // Parallel gradients have a long diagonal, which the unit counts and the ideal does not.
  const Lookup flat{.use_gradients = true, .dx = square.dx, .dy = square.dx};
  EXPECT_NEAR(first(sample(texture, level_number, flat)), 2 + std::log2(11.0 / 8), 1.0 / 256);
  EXPECT_EQ(ideal(texture, level_number, flat)[0], 2);
}

TEST(Sampler, TheBiasComesBeforeTheClamps) {
  Texture texture{.format = f32, .extent = {64, 64, 1}, .levels = 7, .mip_filter = Filter::linear, .level_bias = 1.5F};
  const Lookup magnified{.use_gradients = true, .dx = {0.5F / 64, 0, 0}, .dy = {0, 0.5F / 64, 0}};
  EXPECT_EQ(first(sample(texture, level_number, magnified)), 0.5);
  EXPECT_EQ(first(sample(texture, level_number, {.level = 2})), 3.5);
  texture.min_level = 0.75F;
  texture.max_level = 3.25F;
  EXPECT_EQ(first(sample(texture, level_number, magnified)), 0.75);
  EXPECT_EQ(ideal(texture, level_number, {.level = 2})[0], 3.25);
}

TEST(Sampler, AnisotropyKeepsDetailAcrossTheLongerGradient) {
  Texture texture{
      .format = f32, .filter = Filter::linear, .extent = {64, 64, 1}, .levels = 7, .mip_filter = Filter::linear};
  const Lookup slanted{.x = 0.5F, .y = 10.5F / 64, .use_gradients = true, .dx = {8.0F / 64}, .dy = {0, 1.0F / 64}};
  for (const auto& [most, level] : {std::pair(1, 3), {2, 2}, {4, 1}, {8, 0}, {16, 0}}) {
    texture.max_anisotropy = most;
    EXPECT_EQ(ideal(texture, level_number, slanted)[0], level);
  }
  const auto stripes = [](std::int64_t x, std::int64_t y, std::int64_t, int) { return stored(x % 2 + 2 * y); };
  EXPECT_EQ(first(sample(texture, stripes, slanted)), 20.5);
  EXPECT_FALSE(within_bound(texture, level_number, slanted, stored(5)));
}

TEST(Sampler, TheBoundCoversARowOfTapsThatTheLeastLevelSpreadsOut) {
  Texture texture{.format = f32, .filter = Filter::linear, .extent = {512, 512, 1}, .levels = 10};
  texture.min_level = 3;
  texture.max_anisotropy = 16;
  const Lookup slanted{.x = 0.5F, .y = 0.5F, .use_gradients = true, .dx = {16.0F / 512}, .dy = {0, 1.0F / 512}};
  // The gradients span two texels of level 3, and the taps sixteen.
  const auto ends = [](std::int64_t x, std::int64_t, std::int64_t, int) { return stored(x < 26 || x >= 38 ? 1 : 0); };
  EXPECT_EQ(first(sample(texture, ends, slanted)), 0.25);
  EXPECT_TRUE(within_bound(texture, ends, slanted, stored(0.25F)));
  EXPECT_FALSE(within_bound(texture, ends, slanted, stored(1.1F)));
}

TEST(Sampler, TheBorderColourIsRoundedToTheFormat) {
  const auto outside = [](Scalar scalar, float color) {
    const Texture texture{.format = {scalar, 1}, .address = Address::border, .border_color = {color}};
    return sample(texture, level_number, {.x = -1});
  };
  EXPECT_EQ(first(outside(Scalar::unorm8, 0.5F)), 127.0F / 255);
  EXPECT_EQ(first(outside(Scalar::unorm16, 7)), 1);
  EXPECT_EQ(first(outside(Scalar::snorm8, -7)), -1);
  EXPECT_EQ(first(outside(Scalar::f16, 2051)), 2050);
  EXPECT_EQ(first(outside(Scalar::f16, -1e9F)), -65504);
  EXPECT_EQ(outside(Scalar::u8, std::bit_cast<float>(0x1234))[0], 0x34U);
}

TEST(Sampler, FetchesBeyondWhatAFloatCanIndex) {
  const Texture texture{.path = Path::tex1dfetch, .format = {Scalar::u32, 1}, .extent = {1 << 30, 1, 1}};
  const auto texels = [](std::int64_t x, std::int64_t, std::int64_t, int) {
    return Bits{static_cast<std::uint32_t>(x)};
  };
  EXPECT_EQ(sample(texture, texels, {.index = (1 << 30) - 3})[0], (1U << 30) - 3);
  EXPECT_EQ(sample(texture, texels, {.index = 1 << 30})[0], 0U);
}

TEST(Sampler, ClaimsNoExactnessThatItLacks) {
  EXPECT_TRUE(is_exact({.path = Path::tex3d, .filter = Filter::linear}));
  EXPECT_FALSE(is_exact({.path = Path::cubemap}));
  EXPECT_FALSE(is_exact({.path = Path::ldg}));
  EXPECT_TRUE(is_exact({.encoding = Encoding::bc7}));
  EXPECT_FALSE(is_exact({.levels = 2, .max_anisotropy = 2}));
  EXPECT_FALSE(is_exact({.filter = Filter::linear_software}));
}

TEST(SamplerProperty, ResultsAreWithinTheBound) {
  for (const Magnitudes magnitudes : {Magnitudes::alike, Magnitudes::any}) {
    for_each_probe(magnitudes, [](const Probe& probe) {
      for (const Lookup& lookup : probe.lookups) {
        ASSERT_TRUE(within_bound(probe.texture, probe, lookup, sample(probe.texture, probe, lookup)));
      }
    });
  }
}

TEST(SamplerProperty, WithFurtherSettingsTheModelAndTheIdealAreWithinTheBound) {
  for_each_further_probe([](const Probe& probe) {
    int strays = 0;
    const auto checked = [&](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
      const Index size = stored_extent(probe.texture, level);
      strays += std::min({x, y, z}) >= 0 && x < size[0] && y < size[1] && z < size[2] ? 0 : 1;
      return probe(x, y, z, level);
    };
    for (const Lookup& lookup : probe.lookups) {
      ASSERT_TRUE(within_bound(probe.texture, checked, lookup, sample(probe.texture, checked, lookup)));
      if (probe.texture.format.is_integer()) continue;
      const Values values = ideal(probe.texture, checked, lookup);
      Bits words{};
      for (int c = 0; c < 4; ++c) words[c] = stored(static_cast<float>(values[c]))[0];
      ASSERT_TRUE(within_bound(probe.texture, checked, lookup, words));
    }
    EXPECT_EQ(strays, 0);
  });
}

TEST(SamplerProperty, TheIdealRoundedToFloatIsWithinTheBound) {
  for_each_probe(Magnitudes::mixed, [](const Probe& probe) {
    if (probe.texture.format.is_integer()) return;
    for (const Lookup& lookup : probe.lookups) {
      const Values values = ideal(probe.texture, probe, lookup);
      Bits words{};
      for (int c = 0; c < 4; ++c) words[c] = stored(static_cast<float>(values[c]))[0];
      ASSERT_TRUE(within_bound(probe.texture, probe, lookup, words));
    }
  });
}

// One channel is the hardest case, since every further one must agree by chance as well.
TEST(SamplerProperty, TheBoundRefusesAReadOneTexelOff) {
  for (const Path path : {Path::tex1d, Path::tex2d, Path::tex3d}) {
    for (const Filter filter : {Filter::point, Filter::linear}) {
      Texture texture{path, {Scalar::unorm16, 1}, filter, Address::wrap, true};
      std::fill_n(texture.extent.begin(), filtered_axes(path), 64);
      const Probe probe = random_probe(texture, Magnitudes::alike, 1, 2000);
      int refused = 0;
      for (const Lookup& lookup : probe.lookups) {
        Lookup off = lookup;
        off.x += 1.0F / 64;
        refused += within_bound(texture, probe, lookup, sample(texture, probe, off)) ? 0 : 1;
      }
      EXPECT_GT(refused, 1800) << describe(texture);
    }
  }
}

TEST(SamplerProperty, TheBoundRefusesADroppedChannel) {
  const Texture texture{Path::tex2d, {Scalar::f32, 4}, Filter::linear, Address::clamp, false, {9, 9, 1}};
  const auto texels = [](std::int64_t, std::int64_t, std::int64_t, int) {
    return std::bit_cast<Bits>(std::array<float, 4>{1, 2, 3, 4});
  };
  const Lookup lookup{.x = 3.3F, .y = 4.4F};
  for (int c = 0; c < 4; ++c) {
    for (const float wrong : {0.0F, std::nanf("")}) {
      Bits words = sample(texture, texels, lookup);
      words[c] = stored(wrong)[0];
      EXPECT_FALSE(within_bound(texture, texels, lookup, words));
    }
  }
}

TEST(SamplerProperty, AUniformTextureIsFilteredToItsOwnValue) {
  for_each_probe(Magnitudes::mixed, [](const Probe& probe) {
    const Texture& texture = probe.texture;
    // A filtered snorm8 is widened to 16 bits, and both of the others bring in zeros.
    if (texture.format.scalar == Scalar::snorm8 || texture.address == Address::border) return;
    if (texture.path == Path::tex1dfetch) return;
    const Bits texel = probe(0, 0, 0, 0);
    const auto uniform = [&](std::int64_t, std::int64_t, std::int64_t, int) { return texel; };
    for (const Lookup& lookup : probe.lookups) {
      ASSERT_EQ(sample(texture, uniform, lookup)[0], to_word(texture.format, texel[texture.gather_channel]));
    }
  });
}

TEST(SamplerProperty, ChannelsAreIndependentAndUnusedOnesAreZero) {
  for_each_probe(Magnitudes::any, [](const Probe& probe) {
    if (probe.texture.path == Path::tex2d_gather) return;
    Texture single = probe.texture;
    single.format.channels = 1;
    for (int c = 0; c < 4; ++c) {
      const auto channel = [&](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
        return Bits{probe(x, y, z, level)[c]};
      };
      for (const Lookup& lookup : probe.lookups) {
        ASSERT_EQ(sample(probe.texture, probe, lookup)[c], sample(single, channel, lookup)[0]);
      }
    }
  });
}

TEST(SamplerProperty, AsksOnlyForTexelsThatExistWhateverTheLookup) {
  const std::array wild{std::nanf(""), infinity, -infinity, 3e38F, -1e12F, 1e-42F, 0.0F, 0.4F, -0.7F};
  for_each_probe(Magnitudes::alike, [&](const Probe& probe) {
    int strays = 0;
    const auto checked = [&](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
      const Index size = level_extent(probe.texture, level);
      const bool exists = std::min({x, y, z}) >= 0 && x < size[0] && y < size[1] && z < size[2];
      strays += exists && level >= 0 && level < probe.texture.levels ? 0 : 1;
      return Bits{};
    };
    std::uint64_t choice = probe.seed;
    for (Lookup at : probe.lookups) {
      for (float* value : {&at.x, &at.y, &at.z, &at.level, &at.dx[0], &at.dy[1]}) {
        choice = choice * 6364136223846793005U + 1;
        *value = wild[(choice >> 40) % wild.size()];
      }
      static_cast<void>(ideal(probe.texture, checked, at));
      static_cast<void>(within_bound(probe.texture, checked, at, sample(probe.texture, checked, at)));
    }
    ASSERT_EQ(strays, 0);
  });
}

}  // namespace
}  // namespace texbench::sampler
