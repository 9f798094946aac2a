// How far a GPU agrees with the sampler, mode by mode.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "texbench/sampler/texture.hpp"

namespace texbench {

struct Agreement {
  struct Score {
    std::int64_t lookups = 0, same_bits = 0, beyond_bound = 0;
    std::int64_t refused = 0;  // textures that the GPU would not make
  };

  // A lookup of the Probe of this texture and seed, with mixed magnitudes.
  struct Miss {
    std::string mode, texture;
    std::uint64_t seed;
    sampler::Lookup lookup;
    sampler::Bits on_gpu, modelled;
    bool is_within_bound;
  };

  std::map<std::string, Score> modes;
  std::vector<Miss> misses;  // a few of each mode
};

// On the current GPU.
Agreement agreement_with_gpu(std::uint64_t seed);

}  // namespace texbench
