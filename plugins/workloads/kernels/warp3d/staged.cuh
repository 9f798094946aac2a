// Resamples a volume through shared memory, from the source as it is.
//
// A block makes a brick. It copies the box of texels under that, converting and addressing each only once, and blends
// from there. A block whose texels lie too far apart for the room reads them where they are.
#if SPLIT
// Half the blocks leave their bricks to the texture unit, so that it and the load unit are both busy.
#endif

#include "shape"
constexpr int threads = across * down * deep;

#include "extremes.cuh"
extern __shared__ float box[];

extern "C" __global__ void __launch_bounds__(threads AND_RESIDENT)
#if SPLIT
    warp3d(input::Handle source, unit::Handle texture, Output* output AND_MAP_PARAMETER) {
#else
    warp3d(input::Handle source, Output* output AND_MAP_PARAMETER) {
#endif
  const int x = int(blockIdx.x * across + threadIdx.x), y = int(blockIdx.y * down + threadIdx.y);
  const int front = int(blockIdx.z * deep * voxels + threadIdx.z);
#if SPLIT
  // By the golden ratio, so that each SM gets both kinds, whichever blocks it is dealt.
  if (((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) * 0x9E3779B9U >> 31 != 0) {
    if (x >= output_width || y >= output_height) return;
#if ROLLED
#pragma unroll 1
#else
#pragma unroll
#endif
    for (int k = 0; k < voxels; ++k) {
      const int z = front + k * deep;
      const float3 at = source_of(x, y, z AND_MAP);
      const Output value = unit::read(texture, at.x, at.y, at.z);
      if (z < output_depth) store(output + voxel_number(x, y, z), value);
    }
    return;
  }
#endif
  const int thread = int((threadIdx.z * down + threadIdx.y) * across + threadIdx.x);
  float3 least = source_of(x, y, front AND_MAP), most = least;
#pragma unroll
#if MAPPED
  for (int k = 1; k < voxels; ++k) {
#else
  for (int k = voxels - 1; k < voxels; ++k) {
#endif
    const float3 at = source_of(x, y, front + k * deep AND_MAP);
    least = {fminf(least.x, at.x), fminf(least.y, at.y), fminf(least.z, at.z)};
    most = {fmaxf(most.x, at.x), fmaxf(most.y, at.y), fmaxf(most.z, at.z)};
  }
  int ends[]{input::taps_at<0>(least.x).first, input::taps_at<1>(least.y).first, input::taps_at<2>(least.z).first,
             -input::taps_at<0>(most.x).first, -input::taps_at<1>(most.y).first, -input::taps_at<2>(most.z).first};
  block_least(ends, thread);
  const int taps = input::taps_at<0>(0).count;
  const int3 size{taps - ends[3] - ends[0], taps - ends[4] - ends[1], taps - ends[5] - ends[2]};
  const bool fits = size.x <= room_x && size.y <= room_y && size.z <= room_z;

  // A thread copies columns along z, whose loads are in flight together.
  for (int cell = thread; fits && cell < room_x * size.y; cell += threads) {
    const int i = cell % room_x, j = cell / room_x;
    if (i >= size.x) continue;
    float column[room_z];
#pragma unroll
    for (int k = 0; k < room_z; ++k) {
      column[k] = input::texel(source, ends[0] + i, ends[1] + j, ends[2] + min(k, size.z - 1));
    }
#pragma unroll
    for (int k = 0; k < room_z; ++k) box[k * slice + j * pitch + i] = column[k];
  }
  __syncthreads();

  if (x >= output_width || y >= output_height) return;
#pragma unroll 1
  for (int z = front; !fits && z < min(front + deep * voxels, output_depth); z += deep) {
    const float3 at = source_of(x, y, z AND_MAP);
    store(output + voxel_number(x, y, z), input::read(source, at.x, at.y, at.z));
  }
  if (!fits) return;
#if ROLLED
#pragma unroll 1
#else
#pragma unroll
#endif
  for (int k = 0; k < voxels; ++k) {
    const int z = front + k * deep;
    const float3 at = source_of(x, y, z AND_MAP);
    const input::Taps u = input::taps_at<0>(at.x), v = input::taps_at<1>(at.y), w = input::taps_at<2>(at.z);
    const float* first = box + ((w.first - ends[2]) * slice + (v.first - ends[1]) * pitch + (u.first - ends[0]));
    const auto texel = [&](int a, int b, int c) {
      return first[(c - w.first) * slice + (b - v.first) * pitch + (a - u.first)];
    };
#if GRADIENT
    const Output value = input::blend_with_gradient(u, v, w, texel);
#else
    const Output value = input::blend(u, v, w, texel);
#endif
    if (z < output_depth) store(output + voxel_number(x, y, z), value);
  }
}
