#include "constants"

// A smooth deformation: each coordinate sways with the other two.
__global__ void make(float* map) {
  const size_t count = size_t(output_width) * output_height * output_depth;
  for (size_t voxel = blockIdx.x * blockDim.x + threadIdx.x; voxel < count; voxel += size_t(gridDim.x) * blockDim.x) {
    const float x = float(voxel % output_width), y = float(voxel / output_width % output_height);
    const float z = float(voxel / output_width / output_height);
    const auto wave = [](float a, float b) { return float(sway) * sinpif((2 * a + b) / float(wavelength)); };
    map[3 * voxel] = x * right_x + y * down_x + z * back_x + origin_x + wave(y, z);
    map[3 * voxel + 1] = x * right_y + y * down_y + z * back_y + origin_y + wave(z, x);
    map[3 * voxel + 2] = x * right_z + y * down_z + z * back_z + origin_z + wave(x, y);
  }
}
