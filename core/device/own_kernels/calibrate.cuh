// Reads a patch of texels that stays in L1, with neighbouring lanes one texel apart, and does as little else as it can.
#pragma once

#include "calibration.hpp"

namespace texbench::gpu {

__device__ inline float total(float value) { return value; }
__device__ inline float total(float2 value) { return value.x + value.y; }
__device__ inline float total(float4 value) { return value.x + value.y + value.z + value.w; }

// `read(k, shift)` is the k-th read of a round.
template <class Read>
__device__ float rounds_of(const Calibration& job, const Read& read) {
  float sum = 0;
  TEXBENCH_ROLLED
  for (int round = 0, shift = 0; round < job.rounds; ++round, shift += job.zero) {
    TEXBENCH_UNROLL
    for (int k = 0; k < Calibration::reads_a_round; ++k) sum += total(read(k, shift));
  }
  return sum;
}

template <class Texel>
__device__ float read_patch(const Calibration& job) {
  const auto x = static_cast<int>(threadIdx.x);
  const auto y = static_cast<int>(threadIdx.y);
  const auto u = [&](int shift) { return static_cast<float>(x + shift) + 0.8F; };
  const auto v = [&](int k) { return static_cast<float>(y) + (static_cast<float>(k) + 0.8F); };
  const auto byte = [&](int shift) { return (x + shift) * static_cast<int>(sizeof(Texel)); };
  const auto index = [&](int shift) { return x + (y * Calibration::side) + shift; };
  const auto* const texels = static_cast<const Texel*>(job.memory);
  const std::uint64_t from = job.handle;
  switch (job.path) {
    case Path::ldg:
      return rounds_of(job, [&](int k, int shift) { return __ldg(texels + index(shift) + (k * Calibration::side)); });
    case Path::tex1dfetch:
      return rounds_of(
          job, [&](int k, int shift) { return tex1Dfetch<Texel>(from, index(shift) + (k * Calibration::side)); });
    case Path::surf2d:
      return rounds_of(job, [&](int k, int shift) { return surf2Dread<Texel>(from, byte(shift), y + k); });
    case Path::surf3d:
      return rounds_of(job, [&](int k, int shift) { return surf3Dread<Texel>(from, byte(shift), y + k, 0); });
    case Path::tex3d:
      return rounds_of(job, [&](int k, int shift) { return tex3D<Texel>(from, u(shift), v(k), 0.8F); });
    case Path::tex2d_gather:
      return rounds_of(job, [&](int k, int shift) { return tex2Dgather<float4>(from, u(shift), v(k)); });
    case Path::cubemap_layered:
      return rounds_of(job, [&](int k, int shift) {
        return texCubemapLayered<Texel>(from, (u(shift) / 32) - 1, (v(k) / 32) - 1, 1, 0);
      });
    default:
      return rounds_of(job, [&](int k, int shift) { return tex2D<Texel>(from, u(shift), v(k)); });
  }
}

// A block reads 16 KiB past L1, and the grid goes round the memory several times.
__device__ inline float stream(const Calibration& job) {
  constexpr std::uint64_t threads = std::uint64_t{Calibration::side} * Calibration::rows;
  const std::uint64_t first = blockIdx.x % (job.pieces / (4 * threads)) * (4 * threads);
  const float4* const own =
      static_cast<const float4*>(job.memory) + first + (std::uint64_t{threadIdx.y} * Calibration::side) + threadIdx.x;
  float sum = 0;
  TEXBENCH_UNROLL
  for (unsigned k = 0; k < 4; ++k) sum += total(__ldcg(own + (k * threads)));
  return sum;
}

__global__ void calibrate_kernel(Calibration job) {
  const float sum = job.pieces > 0      ? stream(job)
                    : job.channels == 1 ? read_patch<float>(job)
                    : job.channels == 2 ? read_patch<float2>(job)
                                        : read_patch<float4>(job);
  if (sum == -1) *job.never = sum;
}

}  // namespace texbench::gpu
