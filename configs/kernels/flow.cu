// One level of coarse-to-fine optical flow: enlarges the coarser level's flow, warps the second frame by it, and gives
// the derivatives that a solver needs.
#include <cuda_runtime.h>

extern "C" __global__ void derivatives(cudaTextureObject_t first, cudaTextureObject_t second,
                                       cudaTextureObject_t coarse_flow, float reach, int width, int height,
                                       float4* output) {
  const unsigned column = (blockIdx.x * blockDim.x) + threadIdx.x;
  const unsigned row = (blockIdx.y * blockDim.y) + threadIdx.y;
  if (column >= static_cast<unsigned>(width) || row >= static_cast<unsigned>(height)) return;
  const float x = static_cast<float>(column) + 0.5F;
  const float y = static_cast<float>(row) + 0.5F;
  const auto flow = tex2D<float2>(coarse_flow, x / static_cast<float>(width), y / static_cast<float>(height));
  const float u = x + (reach * flow.x);
  const float v = y + (reach * flow.y);
  const float along_x = tex2D<float>(second, u + 1, v) - tex2D<float>(second, u - 1, v);
  const float along_y = tex2D<float>(second, u, v + 1) - tex2D<float>(second, u, v - 1);
  const auto warped = tex2D<float>(second, u, v);
  output[(row * width) + column] = {along_x / 2, along_y / 2, warped - tex2D<float>(first, x, y), warped};
}
