// Launches the runner's own kernels, whose text is in device/own_kernels.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <vector>

#include "device/allocation.hpp"
#include "device/own_kernels/arguments.hpp"
#include "kernels/program.hpp"
#include "texbench/sampler/texture.hpp"

namespace texbench::gpu {

// All of them, to be compiled ahead of a run.
std::vector<Program> own_programs();

// Needed only where the ceilings are measured.
Program calibration_program();

void fill_texels(const Fill& fill, cudaStream_t stream);

// The SDK's fastest way from tight row-major memory into a writable image of up to 65535 slices.
void fill_from_rows(const ImageRequest& request, const texbench_image& image, const void* rows, cudaStream_t stream);

// Adds the set bits of so many bytes, a multiple of 16, to `*total`.
void count_bits(const void* memory, std::uint64_t bytes, std::uint64_t* total, cudaStream_t stream);

// Keeps the GPU busy while the launches after it are queued, and measures the SM clock meanwhile.
void measure_clock(double* hz, cudaStream_t stream);

// Equal work for every SM, bound by the texture units. `ones` holds `reference_texels` of 0x01010101; a thread that
// reads anything else sets `*wrong`.
void read_reference(cudaTextureObject_t ones, int sm_count, std::uint32_t* wrong, cudaStream_t stream);

// Watches the clock for a few time slices, and gives the share of that time for which it was not running.
void measure_lost_share(double* share, cudaStream_t stream);

// Queues single lookups on the default stream. Both pointers are to device memory. All four words are written.
void launch_reads(const sampler::Texture& texture, cudaTextureObject_t object, const sampler::Lookup* lookups,
                  sampler::Bits* results, std::size_t count);

}  // namespace texbench::gpu
