// Short-range forces from a neighbour list, as in molecular dynamics.
//
// A block takes one stretch of the particles, so that their neighbours stay in L1, and a thread has several neighbours
// in flight. Every particle has as many. The force comes from a table by the square of the distance, which must lie
// within the table.

#include "shape"

#if SHARED_TABLE
using Strengths = const float*;
// Each entry and its slope to the next, `tables` times over.
extern __shared__ float2 lines[];
#else
using Strengths = table::Handle;
#endif

__device__ __forceinline__ float strength_at([[maybe_unused]] Strengths strengths, float square) {
#if FILTERED_TABLE
  return table::read(strengths, fmaf(square, entries_per_square, 0.5F));
#else
  // Adding 2^23, rounding down, leaves the floor in the low bits.
  const float biased = __fmaf_rd(square, entries_per_square, 8388608);
  const unsigned entry = __float_as_uint(biased) - 0x4b000000;
#if SHARED_TABLE
  const float2 line = lines[entry * tables + threadIdx.x % tables];
#else
  const float2 line = table::read(strengths, int(entry));
#endif
  return fmaf(fmaf(square, entries_per_square, 8388608 - biased), line.y, line.x);
#endif
}

// Of the particles from `first` to before `end`, each block takes `stretch`.
extern "C" __global__ void __launch_bounds__(threads, resident)
    forces(input::Handle positions,
#if SPLIT
           const float4* memory,
#endif
           const int* list, Strengths strengths, float4* forces, int first, int end, int stretch) {
#if SHARED_TABLE
  for (int i = int(threadIdx.x); i < entries * tables; i += threads) {
    const float entry = strengths[i / tables];
    lines[i] = {entry, strengths[min(i / tables + 1, entries - 1)] - entry};
  }
  __syncthreads();
#endif
  first += int(blockIdx.x) * stretch, end = min(end, first + stretch);
#pragma unroll 1
  for (int particle = first + int(threadIdx.x); particle < end; particle += threads) {
    const float4 own = input::read(positions, particle);
    float4 sum{};
    const auto add_neighbours = [&](int from, int count) {
      const int* entry = list + (size_t(from) * particles + particle);
      int others[ahead];
      // The list is read once, and shouldn't push the positions out of L1.
#pragma unroll
      for (int k = 0; k < count; ++k) {
        asm volatile("ld.global.nc.L1::no_allocate.b32 %0, [%1];"
                     : "=r"(others[k])
                     : "l"(entry + size_t(k) * particles));
      }
      constexpr int group = ahead < 4 ? ahead : 4;
#pragma unroll
      for (int start = 0; start < count; start += group) {
        float4 apart[group]{};
        float strength[group]{};
#pragma unroll
        for (int i = 0; i < group && start + i < count; ++i) {
#if SPLIT
          const float4 other =
              i % 2 == 0 ? input::read(positions, others[start + i]) : __ldg(memory + others[start + i]);
#else
          const float4 other = input::read(positions, others[start + i]);
#endif
          const float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
          apart[i] = {x, y, z, other.w}, strength[i] = strength_at(strengths, fmaf(x, x, fmaf(y, y, z * z)));
        }
#if ARITHMETIC
#pragma unroll 8
        for (int step = 0; step < arithmetic; ++step) {
#pragma unroll
          for (int i = 0; i < group && start + i < count; ++i) strength[i] = fmaf(strength[i], keep, lift);
        }
#endif
#pragma unroll
        for (int i = 0; i < group && start + i < count; ++i) {
          const float pull = strength[i] * apart[i].w;
          sum = {fmaf(pull, apart[i].x, sum.x), fmaf(pull, apart[i].y, sum.y), fmaf(pull, apart[i].z, sum.z),
                 sum.w + pull};
        }
      }
    };
#pragma unroll 1
    for (int from = 0; from + ahead <= neighbours; from += ahead) add_neighbours(from, ahead);
    add_neighbours(neighbours / ahead * ahead, neighbours % ahead);
    constexpr float share = 1.0F / neighbours;
    __stcs(forces + particle, {sum.x * share, sum.y * share, sum.z * share, sum.w * share});
  }
}
