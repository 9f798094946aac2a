// The runner's own kernels.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "device/allocation.hpp"

namespace texbench::gpu {

// A box of an allocation's texels. For an array it goes to `to` tightly packed; plain memory is written in place.
struct Fill {
  Allocation allocation;
  Extent origin{0, 0, 0};
  Extent box;
  int level = 0;
  std::uint32_t seed = 0;
  const void* texels = nullptr;  // on the device, tightly packed; hashed if null
  const std::uint16_t* curve = nullptr;
  void* to = nullptr;
};

void fill_texels(const Fill& fill, cudaStream_t stream);

// Adds the set bits of so many bytes, a multiple of 16, to `*total`.
void count_bits(const void* memory, std::uint64_t bytes, std::uint64_t* total, cudaStream_t stream);

// Keeps the GPU busy while the launches after it are queued, and measures the SM clock meanwhile.
void measure_clock(double* hz, cudaStream_t stream);

}  // namespace texbench::gpu
