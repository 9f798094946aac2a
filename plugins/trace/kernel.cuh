// The kernel that loads a trace's coordinates, and reads at them with any of the SDK's readers.
#pragma once

#include <texbench/pattern.cuh>

#include "common/words.hpp"

// Rows as 32-bit words, laid out for the fewest and widest loads: x and y in pairs, and a third column apart.
struct Words {
  const std::uint32_t* first;
  const std::uint32_t* third;

  [[nodiscard]] TEXBENCH_HD Coordinate at(Space space, unsigned row) const {
    using texbench::float_of;
    if (space == Space::index) return {0, 0, 0, static_cast<int>(load(first + row))};
    if (space == Space::line) return {float_of(load(first + row))};
    const uint2 pair = load(reinterpret_cast<const uint2*>(first) + row);
    return {float_of(pair.x), float_of(pair.y), space == Space::volume ? float_of(load(third + row)) : 0,
            space == Space::image_layers ? static_cast<int>(load(third + row)) : 0};
  }

  template <class T>
  TEXBENCH_HD static T load(const T* from) {
#ifdef __CUDA_ARCH__
    return __ldg(from);
#else
    return *from;
#endif
  }
};

inline constexpr int rows_per_thread = texbench::Pattern::sites_per_thread;

struct Arguments {
  Words words;
  unsigned rows;
  texbench::View view;
  texbench_launch launch;
};
using ReplayKernel = void (*)(Arguments);

// Does what the SDK's thread does for one round, in less code, and loads the next coordinates while it reads.
// Every lookup has a load of its own before it, so the compiler cannot merge equal ones.
// Naming one block an SM keeps it from giving up reads in flight to save registers.
template <Space space, class Read>
__global__ void __launch_bounds__(1024, Read::wants_registers ? 1 : 0)
    replay_kernel(const __grid_constant__ Arguments arguments) {
  const texbench_launch& launch = arguments.launch;
  const unsigned rows = arguments.rows;
  constexpr int together = Read::reads == 1 ? 4 : (Read::reads <= 4 ? 2 : 1);
  const Read read{arguments.view};
  constexpr int channels = decltype(read(Coordinate{}))::channels;
  const unsigned first = ((blockIdx.x + launch.first_block[0]) * blockDim.x * rows_per_thread) + threadIdx.x;
  const auto row = [&](int slot) { return first + (slot * blockDim.x); };
  Coordinate next[together];
  const auto load_from = [&](int slot) {
    TEXBENCH_UNROLL
    for (int i = 0; i < together; ++i) next[i] = arguments.words.at(space, min(row(slot + i), rows - 1));
  };

  std::uint32_t sums[channels] = {};
  load_from(0);
  TEXBENCH_ROLLED
  for (int slot = 0; slot < rows_per_thread && row(slot) < rows; slot += together) {
    texbench::Value<channels> values[together];
    TEXBENCH_UNROLL
    for (int i = 0; i < together; ++i) values[i] = read(next[i]);
    if (slot + together < rows_per_thread) load_from(slot + together);
    TEXBENCH_UNROLL
    for (int i = 0; i < together; ++i) {
      const std::uint32_t weight = i == 0 || row(slot + i) < rows ? launch.weights[slot + i] : 0;
      TEXBENCH_UNROLL
      for (int c = 0; c < channels; ++c) sums[c] += values[i].bits[c] * weight;
    }
  }

  const unsigned thread = (((blockIdx.z * gridDim.x) + blockIdx.x) * blockDim.x) + threadIdx.x;
  const unsigned stretch = thread >> launch.store_shift;
  const auto store = [&](unsigned place) {
    TEXBENCH_UNROLL
    for (int c = 0; c < channels; ++c) launch.sums[(4 * place) + c] = sums[c];
  };
  if (((thread ^ (stretch * launch.store_salt)) & ((1U << launch.store_shift) - 1)) == 0) store(stretch + 1);
  if (thread == launch.last_thread) store(0);
}
