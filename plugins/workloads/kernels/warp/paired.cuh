constexpr int piece_bytes = 8;  // of the source

// Each texel lies beside the one below it, so that a lookup takes two reads of shared memory and not four.
__device__ __forceinline__ unsigned first_texel(Box box) { return shared_start() + box.left % 8U * 2; }

// A thread pairs eight texels of a few rows. `misses(byte, top, row)` may spare it those of the row `top + row`.
template <class Misses>
__device__ __forceinline__ void copy_box(input::Handle source, Box box, const Misses& misses) {
  constexpr int own_rows = (box_rows - 1) / (threads / pieces) + 1;
  const unsigned thread = threadIdx.y * across + threadIdx.x, first_row = thread / pieces * own_rows;
  const int start = (box.left & ~7) + int(thread % pieces) * 8, top = box.top + int(first_row);
  const int last = start <= box.right ? box.bottom - top : -1;
  uint2 texels[own_rows + 1]{};
  bool is_needed[own_rows + 1];
  const char* from = reinterpret_cast<const char*>(source + input::index(start, top, 0));
#pragma unroll
  for (int row = 0; row <= own_rows; ++row) {
    is_needed[row] = !misses(start, top, row) & (row <= last);
    if (is_needed[row]) texels[row] = __ldg(reinterpret_cast<const uint2*>(from + 1LL * row * input::width));
  }
  const unsigned to = shared_start() + first_row * pitch + thread % pieces * 16;
#pragma unroll
  for (int row = 0; row < own_rows; ++row) {
    if (!is_needed[row]) continue;
    const uint2 own = texels[row], below = texels[row + 1];
    shared_at<uint4>(to, row * pitch) = {__byte_perm(own.x, below.x, 0x5140), __byte_perm(own.x, below.x, 0x7362),
                                         __byte_perm(own.y, below.y, 0x5140), __byte_perm(own.y, below.y, 0x7362)};
  }
#if !SPLIT
  __syncthreads();
#endif
}

#include "unflushed.cuh"
// The bilinear blend at (x, y), in 16.16 fixed point from the texel at `first`. It errs by the output's rounding alone.
__device__ __forceinline__ Pixel blend_bytes(unsigned first, unsigned x, unsigned y) {
  const unsigned at = __dp2a_hi(unsigned(pitch), y, __dp2a_lo(x, 0x200U, first));
  const unsigned weights = __byte_perm(y, y, 0x1010) ^ 0xffff;
  const auto column = [&](int offset) {
    return __uint_as_float(__dp2a_lo(weights, unsigned(shared_at<unsigned short>(at, offset)), 0x8080U));
  };
  // The fraction becomes a float as the low bits of 2^7. Adding an index that is always 0 keeps that in a register.
  const float fraction = __uint_as_float(__byte_perm(x, 0x4300 + threadIdx.z, 0x5410)) - 128;
  // The value is left in the third byte.
  return {{__float_as_uint(tiny_mix(column(0), column(2), fraction))}};
}
