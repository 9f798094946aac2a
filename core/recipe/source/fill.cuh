#if HALVES
__device__ __forceinline__ unsigned short half_bits(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}

#endif
__device__ __forceinline__ Texel source_texel(const Source* __restrict__ source, int x, int y, int z) {
#if PACKS
#include "packing"
#elif WIDENS
  const Source* at = source + 3 * ((size_t(z) * height + y) * width + x);
  return {at[0], at[1], at[2], 0};
#else
  return source[(size_t(z) * height + y) * width + x];
#endif
}

template <class Bytes>
__device__ __forceinline__ void put(TARGET to, Bytes bytes, int x, [[maybe_unused]] int y, [[maybe_unused]] int z) {
#if ARRAY
  SURFACE_WRITE(bytes, to, SURFACE_ARGUMENTS);
#else
  *reinterpret_cast<Bytes*>(to + index(x, y, z)) = bytes;
#endif
}

#include "filling"
constexpr unsigned fill_columns = (width - 1) / (fill_across * run) + 1;
constexpr unsigned fill_bands = (height - 1) / (fill_down * fill_rows) + 1;

#if ARRAY
// A warp writes a patch several rows high, since an array's sector spans two. This is faster than cudaMemcpy3D.
#endif
KERNEL_PREFIX void fill(TARGET to, const Source* __restrict__ source) {
  const int x = int(blockIdx.x % fill_columns * fill_across + threadIdx.x) * run;
  const int top = int(blockIdx.x / fill_columns % fill_bands * fill_down * fill_rows + threadIdx.y);
  const int z = int(blockIdx.x / fill_columns / fill_bands);
  if (x >= width) return;
  union {
    Texel texels[run];
    TEXEL_BITS bits[run];
    PIECE whole;
  } pieces[fill_rows];
#pragma unroll
  for (int k = 0; k < fill_rows; ++k) {
    const int y = min(top + k * fill_down, height - 1);
#if WHOLE_PIECES
    pieces[k].whole = *reinterpret_cast<const PIECE*>(source + (size_t(z) * height + y) * width + x);
#else
#pragma unroll
    for (int i = 0; i < run; ++i) pieces[k].texels[i] = source_texel(source, min(x + i, width - 1), y, z);
#endif
  }
#pragma unroll
  for (int k = 0; k < fill_rows; ++k) {
    const int y = top + k * fill_down;
    if (y >= height) return;
    if (width % run == 0 || x + run <= width) {
      put(to, pieces[k].whole, x, y, z);
    } else {
#pragma unroll
      for (int i = 0; i < run; ++i) {
        if (x + i < width) put(to, pieces[k].bits[i], x + i, y, z);
      }
    }
  }
}

#if MIPMAP
#include "shrink.cuh"
#endif
