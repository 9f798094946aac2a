#include "constants"

__device__ __forceinline__ size_t voxel_number(int x, int y, int z) {
  return (size_t(z) * output_height + y) * output_width + x;
}

// Where a voxel reads. Those beyond the output repeat its last.
__device__ __forceinline__ float3 source_of(int x, int y, int z AND_MAP_PARAMETER) {
  x = min(x, output_width - 1), y = min(y, output_height - 1), z = min(z, output_depth - 1);
#if MAPPED
  const float* at = map + 3 * voxel_number(x, y, z);
  return {__ldg(at), __ldg(at + 1), __ldg(at + 2)};
#else
  const auto row = [&](float right, float down, float back, float origin) {
    return fmaf(float(z), back, fmaf(float(y), down, fmaf(float(x), right, origin)));
  };
  return {row(right_x, down_x, back_x, origin_x), row(right_y, down_y, back_y, origin_y),
          row(right_z, down_z, back_z, origin_z)};
#endif
}
