// Resamples a volume: each output voxel is one lookup of the source.
//
// A block makes a brick, and a thread a few voxels along z, whose reads are in flight together.

#include "shape"

extern "C" __global__ void __launch_bounds__(across * down * deep AND_RESIDENT)
    warp3d(input::Handle source, Output* output AND_MAP_PARAMETER) {
  const int x = int(blockIdx.x * across + threadIdx.x), y = int(blockIdx.y * down + threadIdx.y);
  const int front = int(blockIdx.z * deep * voxels + threadIdx.z);
  if (x >= output_width || y >= output_height) return;
#if ROLLED
  // One lookup has reads enough in flight by itself.
#pragma unroll 1
  for (int z = front; z < min(front + deep * voxels, output_depth); z += deep) {
    const float3 at = source_of(x, y, z AND_MAP);
    store(output + voxel_number(x, y, z), input::read(source, at.x, at.y, at.z));
  }
#else
  Output values[voxels];
#pragma unroll
  for (int k = 0; k < voxels; ++k) {
    const float3 at = source_of(x, y, front + k * deep AND_MAP);
    values[k] = input::read(source, at.x, at.y, at.z);
  }
#pragma unroll
  for (int k = 0; k < voxels; ++k) {
    if (front + k * deep < output_depth) store(output + voxel_number(x, y, front + k * deep), values[k]);
  }
#endif
}
