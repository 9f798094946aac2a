// Parallel-beam backprojection.
//
// A block of 256 threads takes a tile of as many slices as a texel has channels, and a thread sums a few of its pixels
// over the launch's angles. The detector must be wide enough for every pixel, since no read handles an edge.
#if SPLIT
// The texture unit makes some of the lookups, and the load unit the rest, side by side.
#endif

#include "backproject/voxels.cuh"
// `sinograms` starts with the layer `first_stored`. Block z takes the layer `first_layer + z`.
extern "C" __global__ void __launch_bounds__(256 AND_RESIDENT)
    backproject(input::Handle sinograms,
#if SPLIT
                loads::Handle plain_sinograms,
#endif
                int first_stored, Views turns, float* volume, int first_view, int end_view, int first_layer) {
  // Read from here, they leave L1 to the sinograms.
  __shared__ float2 near_turns[most_views];
  for (int view = first_view + int(threadIdx.x); view < end_view; view += 256)
    near_turns[view - first_view] = __ldg(turns + view);
  __syncthreads();

  const int2 lane = lane_place();
  const int left = int(blockIdx.x) * 16 * pixels_x + lane.x, top = int(blockIdx.y) * 16 * pixels_y + lane.y;
  const int layer = first_layer + int(blockIdx.z);
  float sums[pixels_y][pixels_x][CHANNELS]{};
#if SPLIT
#pragma unroll(16 / (pixels_x * pixels_y))
#else
#pragma unroll 2
#endif
  for (int view = first_view; view < end_view; ++view) {
    const float2 turn = near_turns[view - first_view];
#pragma unroll
    for (int k = 0; k < pixels_x * pixels_y; ++k) {
      const int i = k % pixels_x, j = k / pixels_x;
      const float x = offset(min(left + 16 * i, size_x - 1), size_x), y = offset(min(top + 16 * j, size_y - 1), size_y);
      const float u = fmaf(x, turn.x, fmaf(y, turn.y, bins / 2.0F));
#if LAYERED
      const input::Value value = input::read(sinograms, u, view, layer - first_stored);
#elif SPLIT
      const int row = (layer - first_stored) * rows + view;
      const input::Value value =
          k * by_unit % 4 < by_unit ? input::read(sinograms, u, row) : loads::read(plain_sinograms, u, row);
#else
      const input::Value value = input::read(sinograms, u, (layer - first_stored) * rows + view);
#endif
#pragma unroll
      for (int c = 0; c < CHANNELS; ++c) sums[j][i][c] += reinterpret_cast<const float*>(&value)[c];
    }
  }
#pragma unroll
  for (int k = 0; k < pixels_x * pixels_y * CHANNELS; ++k) {
    const int i = k % pixels_x, j = k / pixels_x % pixels_y, c = k / pixels_x / pixels_y;
    add_to_voxel(volume, first_view, {left, top, layer * CHANNELS}, {16 * i, 16 * j, c}, sums[j][i][c]);
  }
}
