// A texel of the output as it is stored, from the low byte on. Bytes beyond it may hold anything.
struct Pixel {
  unsigned words[(channels * sizeof(Channel) + 3) / 4];
};

#if WHOLE_NUMBERS
__device__ __forceinline__ Pixel encode(input::Value value) {
  Pixel pixel{};
  memcpy(&pixel, &value, sizeof value);
  return pixel;
}
#else
__device__ __forceinline__ unsigned bits_of(float value) {
#if FLOAT
  return __float_as_uint(value);
#elif HALF
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
#elif WORDS && SIGNED
  return __float2int_rn(value);
#elif WORDS
  return __float2uint_rn(value);
#else
  // Adding 1.5 * 2^23 rounds, and leaves the number in the low bits.
#if OVERSHOOTS
  return __float_as_uint(fmaf(__saturatef(value), TOP, 12582912));
#else
  return __float_as_uint(fmaf(value, TOP, 12582912));
#endif
#endif
}

__device__ __forceinline__ Pixel encode(input::Value value) {
  const auto bits = [&](int c) { return bits_of(reinterpret_cast<const float*>(&value)[c]); };
#if BYTES
  const auto two = [&](int c) { return c + 1 < channels ? __byte_perm(bits(c), bits(c + 1), 0x40) : bits(c); };
  return {{channels > 2 ? __byte_perm(two(0), two(channels > 2 ? 2 : 0), 0x5410) : two(0)}};
#else
  Pixel pixel;
#pragma unroll
#if WORDS
  for (int c = 0; c < channels; ++c) pixel.words[c] = bits(c);
#else
  for (int c = 0; c < channels; c += 2) {
    pixel.words[c / 2] = c + 1 < channels ? __byte_perm(bits(c), bits(c + 1), 0x5410) : bits(c);
  }
#endif
  return pixel;
#endif
}
#endif
