// Fills the source with noise.
#pragma once

#include <texbench/device/maths.hpp>

__global__ void generate_kernel(std::uint32_t key, std::int64_t count, std::uint32_t* words) {
  const std::int64_t stride = std::int64_t{gridDim.x} * blockDim.x;
  TEXBENCH_ROLLED
  for (std::int64_t i = (std::int64_t{blockIdx.x} * blockDim.x) + threadIdx.x; i < count; i += stride)
    words[i] =
        texbench::hash(key + static_cast<std::uint32_t>(i) + (static_cast<std::uint32_t>(i >> 32) * 0x6a09e667U));
}
