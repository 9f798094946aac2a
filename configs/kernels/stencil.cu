// Blurs the rows of an image. Like many such kernels it asks for the linear filter, but reads only at texels' centres.
#include <cuda_runtime.h>

#ifndef RADIUS
#define RADIUS 4
#endif

__constant__ float weights[(2 * RADIUS) + 1];

__global__ void blur_rows(cudaTextureObject_t image, int width, int height, float* blurred) {
  const auto x = static_cast<int>((blockIdx.x * blockDim.x) + threadIdx.x);
  const auto y = static_cast<int>((blockIdx.y * blockDim.y) + threadIdx.y);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int i = -RADIUS; i <= RADIUS; ++i)
    sum += weights[i + RADIUS] * tex2D<float>(image, static_cast<float>(x + i) + 0.5F, static_cast<float>(y) + 0.5F);
  blurred[(y * width) + x] = sum;
}
