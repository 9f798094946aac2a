#include "constants"

// The map that undoes a lens's barrel distortion.
__global__ void make(float2* map) {
  const size_t pixel = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (pixel >= size_t(width) * height) return;
  const float x = float(pixel % width), y = float(pixel / width);
  const float2 at{fmaf(y, down_x, fmaf(x, right_x, origin_x)), fmaf(y, down_y, fmaf(x, right_y, origin_y))};
  const float u = at.x - centre_x, v = at.y - centre_y, stretch = distortion * fmaf(u, u, v * v);
  map[pixel] = {fmaf(u, stretch, at.x), fmaf(v, stretch, at.y)};
}
