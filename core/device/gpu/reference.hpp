// The kernels by which a run notices that the GPU has changed, or is shared.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace texbench::gpu {

inline constexpr int reference_texels = 1024;

// Equal work for every SM, bound by the texture units. `ones` holds `reference_texels` of 0x01010101; a thread that
// reads anything else sets `*wrong`.
void read_reference(cudaTextureObject_t ones, int sm_count, std::uint32_t* wrong, cudaStream_t stream);

// Watches the clock for a few time slices, and gives the share of that time for which it was not running.
void measure_lost_share(double* share, cudaStream_t stream);

}  // namespace texbench::gpu
