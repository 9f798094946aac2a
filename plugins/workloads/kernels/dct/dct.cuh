// The discrete cosine transform of 8x8 blocks, as in JPEG.
//
// A block takes its texels through a tile in shared memory, so that reads and writes both run along rows. Each thread
// reads eight, transforms a row of a block, and then a column. Reads past the image's edge are clamped.

#include "shape"
constexpr int threads = tile_width * tile_height / 8;

// Orthonormal, split into its even and odd halves.
__device__ __forceinline__ void dct8(float (&v)[8]) {
  // cos(k pi / 16) / 2
  constexpr float c[8]{0,           0.490392640F, 0.461939766F, 0.415734806F, 0.353553391F, 0.277785117F, 0.191341716F,
                       0.097545161F};
  const float sums[4]{v[0] + v[7], v[1] + v[6], v[2] + v[5], v[3] + v[4]};
  const float gaps[4]{v[0] - v[7], v[1] - v[6], v[2] - v[5], v[3] - v[4]};
  const auto odd = [&](float k0, float k1, float k2, float k3) {
    return fmaf(k0, gaps[0], fmaf(k1, gaps[1], fmaf(k2, gaps[2], k3 * gaps[3])));
  };
  const float outer = sums[0] + sums[3], inner = sums[1] + sums[2];
  v[0] = c[4] * (outer + inner);
  v[4] = c[4] * (outer - inner);
  v[2] = fmaf(c[2], sums[0] - sums[3], c[6] * (sums[1] - sums[2]));
  v[6] = fmaf(c[6], sums[0] - sums[3], -c[2] * (sums[1] - sums[2]));
  v[1] = odd(c[1], c[3], c[5], c[7]);
  v[3] = odd(c[3], -c[7], -c[1], -c[5]);
  v[5] = odd(c[5], -c[1], c[7], c[3]);
  v[7] = odd(c[7], -c[5], c[3], -c[1]);
}

extern "C" __global__ void __launch_bounds__(threads) dct(input::Handle image, float* coefficients) {
  __shared__ float tile[tile_height][tile_width + 1];
  const int thread = int(threadIdx.x), left = int(blockIdx.x) * tile_width, top = int(blockIdx.y) * tile_height;
  const int column = thread % tile_width, first_row = thread / tile_width * 8;
  float v[8];
#if GATHER
  const int x = thread % (tile_width / 2) * 2, y = thread / (tile_width / 2) * 4;
#pragma unroll
  for (int row = y; row < y + 4; row += 2) {
    const float4 quad = input::read(image, float(left + x + 1), float(top + row + 1));
    tile[row][x] = quad.w, tile[row][x + 1] = quad.z, tile[row + 1][x] = quad.x, tile[row + 1][x + 1] = quad.y;
  }
#else
#pragma unroll
  for (int k = 0; k < 8; ++k) {
#if PLAIN
    v[k] = input::scaled(input::texel(image, left + column, top + first_row + k, 0));
#else
    v[k] = input::read(image, float(left + column) + 0.5F, float(top + first_row) + (float(k) + 0.5F));
#endif
  }
#pragma unroll
  for (int k = 0; k < 8; ++k) tile[first_row + k][column] = v[k];
#endif
  __syncthreads();

  float* row = &tile[thread % tile_height][thread / tile_height * 8];
#pragma unroll
  for (int k = 0; k < 8; ++k) v[k] = row[k];
  dct8(v);
#pragma unroll
  for (int k = 0; k < 8; ++k) row[k] = v[k];
  __syncthreads();

  if (left + column >= output_width || top + first_row >= output_height) return;
#pragma unroll
  for (int k = 0; k < 8; ++k) v[k] = tile[first_row + k][column];
  dct8(v);
  float* first = coefficients + (size_t(top + first_row) * output_width + left + column);
#pragma unroll
  for (int k = 0; k < 8; ++k) store(first + k * output_width, v[k]);
}
