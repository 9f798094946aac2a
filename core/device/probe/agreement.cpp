#include "device/probe/agreement.hpp"

#include "device/probe/hardware.hpp"
#include "device/probe/probe.hpp"
#include "support/error.hpp"
#include "texbench/sampler.hpp"

namespace texbench {
namespace {

void score_texture(Agreement& agreement, const std::string& mode, const sampler::Texture& texture, std::uint64_t seed) {
  constexpr std::size_t lookups = 250;
  constexpr std::int64_t most_misses_kept = 20;
  Agreement::Score& score = agreement.modes[mode];
  const Probe probe = random_probe(texture, Magnitudes::mixed, seed, lookups);
  std::vector<sampler::Bits> results;
  try {
    results = read_on_gpu(texture, probe, probe.lookups);
  } catch (const InputError&) {
    ++score.refused;
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    const sampler::Bits modelled = sampler::sample(texture, probe, probe.lookups[i]);
    ++score.lookups;
    score.same_bits += results[i] == modelled ? 1 : 0;
    if (results[i] == modelled) continue;
    const bool is_within = sampler::within_bound(texture, probe, probe.lookups[i], results[i]);
    score.beyond_bound += is_within ? 0 : 1;
    if ((is_within ? score.lookups - score.same_bits : score.beyond_bound) <= most_misses_kept)
      agreement.misses.push_back({mode, describe(texture), seed, probe.lookups[i], results[i], modelled, is_within});
  }
}

}  // namespace

Agreement agreement_with_gpu(std::uint64_t seed) {
  using sampler::Encoding;
  Agreement agreement;
  seed <<= 32U;
  for (const Path path : texture_paths) {
    for (const Format format : all_formats) {
      const sampler::Texture texture = random_texture(path, format, ++seed);
      score_texture(
          agreement,
          std::string(spelling(path)) + ", " + (texture.levels > 1 ? "mipmaps" : std::string(spelling(texture.filter))),
          texture, seed);
    }
    for (std::size_t i = 0; i < sampler::encoding_table.size() + 8; ++i) {
      const auto encoding = static_cast<Encoding>(i < sampler::encoding_table.size() ? i : 0);
      if (is_compressed(encoding) && !sampler::can_be_compressed(path)) continue;
      ++seed;
      const sampler::Texture texture =
          with_further_settings(random_texture(path, all_formats.at(seed % 18), seed), encoding, seed);
      const char* mode = texture.max_anisotropy > 1   ? "anisotropy"
                         : is_compressed(encoding)    ? "compressed blocks"
                         : encoding != Encoding::none ? "sRGB"
                                                      : "borders, axes and levels";
      score_texture(agreement, mode, texture, seed);
    }
  }
  return agreement;
}

}  // namespace texbench
