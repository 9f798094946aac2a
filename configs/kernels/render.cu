// A volume renderer: rays from a pinhole camera through the unit cube, coloured by a table and composited.
#include <cuda_runtime.h>

namespace scene {

// The eye, the direction of the first pixel, and the steps to the next pixel across and down.
__constant__ float3 camera[4];

__device__ float3 moved(float3 from, float distance, float3 along) {
  return {from.x + (distance * along.x), from.y + (distance * along.y), from.z + (distance * along.z)};
}

__device__ void clip(float from, float along, float& near, float& far) {
  near = fmaxf(near, fminf(-from / along, (1 - from) / along));
  far = fminf(far, fmaxf(-from / along, (1 - from) / along));
}

template <int Steps>
__global__ void render(uchar4* image, int width, int height, cudaTextureObject_t volume, cudaTextureObject_t colours,
                       float opacity) {
  const auto x = static_cast<int>((blockIdx.x * blockDim.x) + threadIdx.x);
  const auto y = static_cast<int>((blockIdx.y * blockDim.y) + threadIdx.y);
  if (x >= width || y >= height) return;
  const float3 eye = camera[0];
  const float3 ray = moved(moved(camera[1], static_cast<float>(x), camera[2]), static_cast<float>(y), camera[3]);
  float near = 0;
  float far = 10;
  clip(eye.x, ray.x, near, far), clip(eye.y, ray.y, near, far), clip(eye.z, ray.z, near, far);
  float3 light{};
  float clear = 1;
  for (int step = 0; step < static_cast<int>((far - near) * Steps); ++step) {
    const float3 at = moved(eye, near + (static_cast<float>(step) / Steps), ray);
    const auto colour = tex1D<float4>(colours, tex3D<float>(volume, at.x, at.y, at.z));
    light = moved(light, clear * opacity * colour.w, {colour.x, colour.y, colour.z});
    clear *= 1 - (opacity * colour.w);
  }
  const auto byte = [](float value) { return static_cast<unsigned char>(rintf(255 * __saturatef(value))); };
  image[(y * width) + x] = {byte(light.x), byte(light.y), byte(light.z), byte(1 - clear)};
}

}  // namespace scene
