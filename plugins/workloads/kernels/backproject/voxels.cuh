#include "shape"

// A thread's place in a square of 16x16. Lanes in Z order stand close together, so they share texels and banks.
__device__ __forceinline__ int2 lane_place() {
  const auto compact = [](unsigned bits) {
    bits = (bits | bits >> 1) & 0x33;
    return int((bits | bits >> 2) & 0xf);
  };
  return {compact(threadIdx.x & 0x55), compact(threadIdx.x >> 1 & 0x55)};
}

// The launch that starts with view 0 overwrites the volume, and the others add to it.
__device__ __forceinline__ void add_to_voxel(float* volume, int first_view, int3 from, int3 step, float sum) {
  if (step.x >= size_x - from.x || step.y >= size_y - from.y || step.z >= size_z - from.z) return;
  float* voxel = volume + ((1LL * from.z * size_y + from.y) * size_x + from.x) +
                 ((1LL * step.z * size_y + step.y) * size_x + step.x);
  // No other thread adds to it. An atomic only saves waiting for the old value.
  if (first_view == 0) *voxel = sum * (1.0F / angles);
  if (first_view != 0) atomicAdd(voxel, sum * (1.0F / angles));
}

#if CONE
#if OPPOSITES
// A thread's sums for a voxel, the slice opposite, and the same two of the voxel (-x, -y).
constexpr int sums_each = 4;
#elif MIRRORED
// A thread's sums for a voxel and the slice opposite.
constexpr int sums_each = 2;
#else
constexpr int sums_each = 1;
#endif

__device__ __forceinline__ void add_to_column(float* volume, int first_view, int3 voxel,
                                              const float (&sums)[depth][sums_each]) {
  const int3 other{size_x - 1 - voxel.x, size_y - 1 - voxel.y, size_z - 1 - voxel.z};
  if (other.x < 0) return;
#pragma unroll
  for (int k = 0; k < depth; ++k) {
#pragma unroll
    for (int c = 0; c < sums_each; ++c) {
      // A middle slice or row is its own opposite.
      const bool owns_z = sums_each < 2 || voxel.z + k + c % 2 <= other.z - k;
      const bool owns_y = sums_each < 4 || voxel.y + c / 2 <= other.y;
      if (!owns_z || !owns_y) continue;
      const int3 from{c < 2 ? voxel.x : other.x, c < 2 ? voxel.y : other.y, c % 2 == 0 ? voxel.z : other.z};
      add_to_voxel(volume, first_view, from, {0, 0, c % 2 == 0 ? k : -k}, sums[k][c]);
    }
  }
}

// Within a unit in the last place.
__device__ __forceinline__ float reciprocal(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

#if OPPOSITES
// Half a turn on, each voxel sees what the one opposite sees now.
__device__ __forceinline__ void swap_opposites(float (&sums)[depth][sums_each]) {
#pragma unroll
  for (int k = 0; k < 2 * depth; ++k) {
    const float own = sums[k / 2][k % 2];
    sums[k / 2][k % 2] = sums[k / 2][2 + k % 2], sums[k / 2][2 + k % 2] = own;
  }
}

#endif
#if !FREE
// Where a column of voxels falls on the detector, from its middle.
struct Shadow {
  float u, zoom;

  __device__ __forceinline__ Shadow(float2 turn, float x, float y) {
    zoom = distance * reciprocal(fmaf(x, turn.y, fmaf(-y, turn.x, distance)));
    u = fmaf(x, turn.x, y * turn.y) * zoom;
  }
};

#endif
#endif
