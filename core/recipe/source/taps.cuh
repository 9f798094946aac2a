// The texels that a lookup blends along one axis.
struct Taps {
  int first, count;
  float fraction;
#if AREA
  float box;
#elif GRADIENT
  bool slope = false;  // weigh them for the derivative
#endif
};

#if FAR
#elif !CLAMPS_EARLY
// For coordinates within 2^22 texels of the origin.
#endif
template <int axis>
__device__ __forceinline__ Taps taps_at(float x AND_INT_LEVEL) {
#if NORMALIZED
  x *= float(side(axis AND_LEVEL));
#endif
#if SOME_CENTRES
  // These axes are read only at texels' centres.
#if CLAMPS_EARLY
  if (AT_CENTRES) return {__vimin_s32_relu(__float2int_rd(x), side(axis) - 1), 1, 0};
#else
  if (AT_CENTRES) return {__float2int_rd(x), 1, 0};
#endif
#endif
#if AREA
  constexpr float box = axis == 0 ? box_x : box_y;
  x -= box / 2;
#elif CLAMPS_EARLY
  x = fminf(fmaxf(x - 0.5F, 0), side(axis) - 1);
#elif !POINT
  x -= 0.5F;
#endif
#if FAR
  const int whole = __float2int_rd(x);
  const float fraction = x - floorf(x);
#else
  // Adding 1.5 * 2^23, rounding down, leaves the floor in the low bits. A conversion would be slower.
  constexpr float bias = 12582912;
#if CLAMPS_EARLY
  const float biased = fminf(__fadd_rd(x, bias), bias + (side(axis) - 2));
#else
  const float biased = __fadd_rd(x, bias);
#endif
  const int whole = __float_as_int(biased) - 0x4b400000;
  const float fraction = x - (biased - bias);
#endif
#if POINT
  return {whole, 1, fraction};
#elif LINEAR
  return {whole, 2, fraction};
#elif AREA
  return {whole, axis == 0 ? taps_x : taps_y, fraction, box};
#else
  return {whole - 1, 4, fraction};
#endif
}

#if CUBIC || BSPLINE || AREA
__device__ __forceinline__ float weight(Taps taps, int i) {
#if AREA
  return __saturatef(i == 0 ? 1 - taps.fraction : taps.fraction + (taps.box - float(i))) * (1 / taps.box);
#else
  // The weights are symmetric: `near` is how close the lookup is to this side.
  const float far = i < 2 ? taps.fraction : 1 - taps.fraction;
  const float near = i < 2 ? 1 - taps.fraction : taps.fraction;
  const bool outer = i == 0 || i == 3;
#if CUBIC
  const float bulge = -0.5F * taps.fraction * (1 - taps.fraction);
  return outer ? bulge * near : fmaf(bulge, fmaf(3, far, -2), near);
#else
#if GRADIENT
  if (taps.slope) return (outer ? near * near * 0.5F : far * fmaf(-1.5F, far, 2)) * (i < 2 ? -1.0F : 1.0F);
#endif
  return outer ? near * near * (near * (1.0F / 6)) : fmaf(far * far, fmaf(0.5F, far, -1), 2.0F / 3);
#endif
#endif
}

#endif
// Blends `read(texel)` along one axis.
template <class Read>
__device__ __forceinline__ Value along(Taps taps, const Read& read) {
#if POINT
  return read(taps.first);
#elif LINEAR
#if SOME_CENTRES
  if (taps.count == 1) return read(taps.first);
#endif
#if GRADIENT
#if BY_UNIT
  const float low = float(taps.first) + 0.5F;
#else
  const int low = taps.first;
#endif
  if (taps.slope) {
    Value rise = read(low + 1);
    add(rise, -1, read(low));
    return rise;
  }
#endif
#if BY_UNIT && GRADIENT
  return read(low + taps.fraction);
#else
  return mix(read(taps.first), read(taps.first + 1), taps.fraction);
#endif
#elif BY_UNIT
  // One filtered read between two texels stands for both, if their weights have the same sign.
#if CUBIC
  constexpr int start = -1;
#else
  constexpr int start = 0;
#endif
  Value sum{};
#pragma unroll
  for (int i = start; i < taps.count; i += 2) {
    const bool has_low = i >= 0, has_high = i + 1 < taps.count;
    const float low = has_low ? weight(taps, i) : 0, high = has_high ? weight(taps, i + 1) : 0;
    const float share = !has_low ? 1 : !has_high ? 0 : __saturatef(__fdividef(high, low + high));
    add(sum, low + high, read(float(taps.first) + (float(i) + 0.5F + share)));
  }
  return sum;
#else
  Value sum{};
#pragma unroll
  for (int i = 0; i < taps.count; ++i) add(sum, weight(taps, i), read(taps.first + i));
  return sum;
#endif
}

#if PLACES && !TEXTURE || PLACES && BETWEEN_LAYERS || PLACES && ATLAS
// The texel that stands for position i, which may lie outside.
template <int axis>
__device__ __forceinline__ int place(int i AND_INT_LEVEL) {
  const int size = side(axis AND_LEVEL);
#if MIXED
  constexpr bool wraps = WRAPS, mirrors = MIRRORS;
  if (!wraps && !mirrors) return __vimin_s32_relu(i, size - 1);
  const unsigned period = mirrors ? 2U * size : size, within = (unsigned(i) + 0x7fffffffU / period * period) % period;
  return int(mirrors ? min(within, period - 1 - within) : within);
#elif CLAMP
  return __vimin_s32_relu(i, size - 1);
#else
#if WRAP
  const unsigned period = size;
#else
  const unsigned period = 2U * size;
#endif
  // Whole periods lift it above 0.
  const unsigned within = (unsigned(i) + 0x7fffffffU / period * period) % period;
#if WRAP
  return int(within);
#else
  return int(min(within, period - 1 - within));
#endif
#endif
}

#endif
