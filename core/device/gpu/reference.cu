#include "device/gpu/handles.hpp"
#include "device/gpu/reference.hpp"

namespace texbench::gpu {
namespace {

constexpr int reference_threads = 256;
constexpr int reference_blocks_per_sm = 64;
constexpr std::uint32_t reference_steps = 512;

__global__ void reference_kernel(cudaTextureObject_t ones, std::uint32_t* wrong) {
  std::uint32_t sum = 0;
#pragma unroll 8
  for (std::uint32_t step = 0; step < reference_steps; ++step) {
    sum += tex1Dfetch<std::uint32_t>(ones, static_cast<int>(threadIdx.x + step));
  }
  if (sum != reference_steps * 0x01010101U) *wrong = 1;
}
static_assert(reference_threads + reference_steps <= reference_texels);

__device__ std::uint64_t wall_clock_ns() {
  std::uint64_t now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// Processes take turns of a millisecond or two. The count ends the kernel even if the timer stands still.
__global__ void lost_share_kernel(double* share) {
  constexpr std::uint64_t span_ns = 6'000'000;
  constexpr std::uint64_t least_gap_ns = 200'000;
  const std::uint64_t start = wall_clock_ns();
  std::uint64_t last = start;
  std::uint64_t lost = 0;
  for (int i = 0; i < 1'000'000 && last - start < span_ns; ++i) {
    const std::uint64_t now = wall_clock_ns();
    if (now > last + least_gap_ns) lost += now - last;
    last = now;
  }
  *share = last > start ? static_cast<double>(lost) / static_cast<double>(last - start) : 0;
}

}  // namespace

void read_reference(cudaTextureObject_t ones, int sm_count, std::uint32_t* wrong, cudaStream_t stream) {
  reference_kernel<<<sm_count * reference_blocks_per_sm, reference_threads, 0, stream>>>(ones, wrong);
  check(cudaGetLastError(), "running the reference case");
}

void measure_lost_share(double* share, cudaStream_t stream) {
  lost_share_kernel<<<1, 1, 0, stream>>>(share);
  check(cudaGetLastError(), "looking for other processes");
}

}  // namespace texbench::gpu
