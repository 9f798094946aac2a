// Cone-beam backprojection on a circular orbit. It adds a batch of views to the volume, as iterative methods do.
#include <cuda_runtime.h>

struct Geometry {
  int3 voxels;
  int views;
  float radians_a_view;
  float distance;  // from the source to the axis, in voxels
  float2 middle;   // of the detector
};

constexpr int most_views = 256;

__global__ void backproject(Geometry geometry, cudaTextureObject_t projections, float* volume) {
  __shared__ float2 turns[most_views];
  for (auto view = static_cast<int>((threadIdx.y * blockDim.x) + threadIdx.x); view < geometry.views;
       view += static_cast<int>(blockDim.x * blockDim.y)) {
    sincosf(static_cast<float>(view) * geometry.radians_a_view, &turns[view].y, &turns[view].x);
  }
  __syncthreads();

  const auto column = static_cast<int>((blockIdx.x * blockDim.x) + threadIdx.x);
  const auto row = static_cast<int>((blockIdx.y * blockDim.y) + threadIdx.y);
  const auto slice = static_cast<int>(blockIdx.z);
  if (column >= geometry.voxels.x || row >= geometry.voxels.y) return;
  const auto centred = [](int i, int count) { return static_cast<float>((2 * i) + 1 - count) / 2; };
  const float x = centred(column, geometry.voxels.x);
  const float y = centred(row, geometry.voxels.y);
  const float z = centred(slice, geometry.voxels.z);
  float sum = 0;
  for (int view = 0; view < geometry.views; ++view) {
    const float2 turn = turns[view];
    const float zoom = __fdividef(geometry.distance, geometry.distance + (x * turn.y) - (y * turn.x));
    const float u = geometry.middle.x + (zoom * ((x * turn.x) + (y * turn.y)));
    sum += zoom * zoom * tex2DLayered<float>(projections, u, geometry.middle.y + (zoom * z), view);
  }
  volume[(((slice * geometry.voxels.y) + row) * geometry.voxels.x) + column] += sum;
}
