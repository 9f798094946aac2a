// A coordinate as a texel and the way to the next. Adding 2^23, rounding down, leaves the floor in the low bits.
struct Split {
  unsigned whole;
  float fraction;

  __device__ __forceinline__ explicit Split(float x) {
    const float biased = __fadd_rd(x, 8388607.5F);
    whole = __float_as_uint(biased) - 0x4b000000, fraction = x - (biased - 8388607.5F);
  }
};

#if BYTES
#include "unflushed.cuh"
#else
__device__ __forceinline__ float mix(float low, float high, float share) { return fmaf(share, high - low, low); }

#endif
// Trilinear, between the outermost centres. Texel i lies at i + 0.5.
__device__ __forceinline__ float read(Handle from, float x, float y, float z) {
#if LAYERS
  // The two channels are this slice and the next.
  const Split w(z);
  const float2 pair = tex2DLayered<float2>(from, x, y, int(w.whole));
  return mix(pair.x, pair.y, w.fraction);
#else
  const Split u(x), v(y), w(z);
  constexpr int cells = 8 / CORNERS, slice = tile_x * tile_y;
  union {
    Bits bits[cells];
    Source corners[8];  // x fastest
    unsigned words[2];
  } cube;
  const Texel* first = from + sealed(index(u.whole, v.whole, w.whole));
#if TWO_CORNERS
  const Texel* below = from + sealed(index(u.whole, v.whole + 1, w.whole));
  cube.bits[0] = load(first), cube.bits[1] = load(below), cube.bits[2] = load(first + slice),
  cube.bits[3] = load(below + slice);
#else
#pragma unroll
  for (int cell = 0; cell < cells; ++cell) cube.bits[cell] = load(first + cell * slice);
#endif
#if BYTES
  // Along x in whole numbers, with two weights of 16 bits.
  const unsigned weights =
      __float_as_uint(fmaf(u.fraction, 65535, 8388608)) * 0xffffU + (0xffffU - 0x4b000000U * 0xffffU);
  const auto plane = [&](unsigned quad) {
    return tiny_mix(__uint_as_float(__dp2a_lo(weights, quad, 0U)), __uint_as_float(__dp2a_hi(weights, quad, 0U)),
                    v.fraction);
  };
  return tiny_fma(tiny_mix(plane(cube.words[0]), plane(cube.words[1]), w.fraction), float(0x1p149 / (255.0 * 65535)),
                  0);
#else
  const auto corner = [&](int c) {
#if FLOAT
    return cube.corners[c];
#elif HALF
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(cube.corners[c]));
    return value;
#else
    return __uint_as_float(0x4b000000U | cube.corners[c]) - 8388608;
#endif
  };
  const auto row = [&](int c) { return mix(corner(c), corner(c + 1), u.fraction); };
  return mix(mix(row(0), row(2), v.fraction), mix(row(4), row(6), v.fraction), w.fraction) * SCALE;
#endif
#endif
}
