#if !POINT || UNIT_RANGE || HALF || FLOAT
__device__ __forceinline__ float& channel(Value& value, int c) { return reinterpret_cast<float*>(&value)[c]; }

#endif
#if TEXTURE && !CONVERTS
#elif KEEPS_BITS
__device__ __forceinline__ Value widen(Bits bits) { return bits; }
#else
// The channel that starts at a byte of a word.
__device__ __forceinline__ float number(unsigned word, int byte) {
#if HALF
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<unsigned short>(word >> 8 * byte)));
  return value;
#elif NARROW_CHANNELS && !SIGNED
  // As the low bits of 2^23, which is faster than a conversion.
  const unsigned pick = sizeof(Channel) == 1 ? 0x7440 + byte : 0x7410 + 0x11 * byte;
#if THIRDS
  // Three times the number, for which a product with 1/765 rounds as a division by 255 does.
  return fmaf(__uint_as_float(__byte_perm(word, 0x4b000000, pick)), 3, -3 * 8388608.0F);
#else
  return __uint_as_float(__byte_perm(word, 0x4b000000, pick)) - 8388608;
#endif
#elif UNIT_RANGE
  return float(max(int(Channel(word >> 8 * byte)), -TOP));
#else
  return float(Channel(word >> 8 * byte));
#endif
}

#if UNIT_RANGE
// Leaves whole numbers unscaled, so that a filter scales only once.
#endif
__device__ __forceinline__ Value widen(Bits bits) {
#if TRIPLES
  return {number(bits.x, 0), number(bits.y, 0), number(bits.z, 0)};
#else
  Value value;
#pragma unroll
  for (int c = 0; c < channels; ++c) {
    const int byte = c * int(sizeof(Channel));
#if NARROW_TEXELS
    channel(value, c) = number(bits, byte);
#else
    channel(value, c) = number(reinterpret_cast<const unsigned*>(&bits)[byte / 4], byte % 4);
#endif
  }
  return value;
#endif
}
#endif

#if UNIT_RANGE && !TEXTURE
__device__ __forceinline__ Value scaled(Value value) {
#if THIRDS
#pragma unroll
  for (int c = 0; c < channels; ++c) channel(value, c) = __fmul_rn(channel(value, c), 1.0F / 765);
#elif DIVIDES_EXACTLY
  // Rounds as a division would.
  constexpr float high = 1.0F / TOP, low = float(1.0 / TOP - high);
#pragma unroll
  for (int c = 0; c < channels; ++c)
    channel(value, c) = fmaf(channel(value, c), high, __fmul_rn(channel(value, c), low));
#else
#pragma unroll
  for (int c = 0; c < channels; ++c) channel(value, c) *= 1.0F / TOP;
#endif
  return value;
}
#else
__device__ __forceinline__ Value scaled(Value value) { return value; }
#endif

#if !POINT
__device__ __forceinline__ Value mix(Value low, Value high, float share) {
#pragma unroll
  for (int c = 0; c < channels; ++c) channel(low, c) = fmaf(share, channel(high, c) - channel(low, c), channel(low, c));
  return low;
}

#endif
#if CUBIC || BSPLINE || AREA || GRADIENT
__device__ __forceinline__ void add(Value& sum, float weight, Value value) {
#pragma unroll
  for (int c = 0; c < channels; ++c) channel(sum, c) = fmaf(weight, channel(value, c), channel(sum, c));
}

#endif
