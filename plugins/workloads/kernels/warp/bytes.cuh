#if ONE_BYTE
#include "unflushed.cuh"
#endif
// The bilinear blend at (x, y), in 16.16 fixed point from the texel at `first`. It errs by the output's rounding alone.
__device__ __forceinline__ Pixel blend_bytes(unsigned first, unsigned x, unsigned y) {
  const unsigned at = __dp2a_hi(unsigned(pitch), y, __dp2a_lo(x, unsigned(pixel_bytes) << 8, first));
#if ONE_BYTE
  const auto texel = [&](int offset) { return __uint_as_float(shared_at<unsigned char>(at, offset)); };
  // A fraction becomes a float as the low bits of a power of two: of 2^23 for x, and of 2^7 for y. Adding an index
  // that is always 0 keeps them in a register, or the compiler would load a constant for every pixel.
  const unsigned powers = 0x4b004300 + threadIdx.z;
  const float biased = __uint_as_float(__byte_perm(x, powers, 0x7610));
  const float right = biased - 8388608, left = 8454144 - biased, half = __uint_as_float(0x8000);
  const float upper = tiny_fma(texel(1), right, tiny_fma(texel(0), left, half));
  const float lower = tiny_fma(texel(pitch + 1), right, tiny_fma(texel(pitch), left, half));
  // The value is left in the third byte.
  return {{__float_as_uint(tiny_mix(upper, lower, __uint_as_float(__byte_perm(y, powers, 0x5410)) - 128))}};
#else
  // Four weights of 16 bits that add up to 65535, two to a word.
  const unsigned fx = x & 0xffff, fy = y & 0xffff, both = (fx * fy + 0xffff) >> 16;
  const unsigned lower = both * 0xffff + fy, upper = fx * 0xffff + 0xffff - lower;
  // For each row, each channel of a texel beside that of the next.
  unsigned red_green[2];
  [[maybe_unused]] unsigned blue_alpha[2];
#pragma unroll
  for (int row = 0; row < 2; ++row) {
#if THREE_BYTES
    const unsigned start = pitch % 4 == 0 ? at : at + row * pitch;
    const auto word = [&](int i) {
      return shared_at<unsigned>(start & ~3, (pitch % 4 == 0 ? row * pitch : 0) + 4 * i);
    };
    const unsigned middle = word(1), low = __funnelshift_r(word(0), middle, start * 8);
    const unsigned high = __funnelshift_r(middle, start % 4 == 3 ? word(2) : 0, start * 8);
    red_green[row] = __byte_perm(low, high, 0x4130), blue_alpha[row] = __byte_perm(low, high, 0x52);
#else
    const unsigned low = shared_at<input::Bits>(at, row * pitch),
                   high = shared_at<input::Bits>(at, row * pitch + pixel_bytes);
    red_green[row] = __byte_perm(low, high, 0x5140), blue_alpha[row] = __byte_perm(low, high, 0x7362);
#endif
  }
  const auto even = [&](const unsigned* two) { return __dp2a_lo(upper, two[0], __dp2a_lo(lower, two[1], 0x8080U)); };
  const auto odd = [&](const unsigned* two) { return __dp2a_hi(upper, two[0], __dp2a_hi(lower, two[1], 0x8080U)); };
  const unsigned first_two = __byte_perm(even(red_green), odd(red_green), 0x62);
#if TWO_BYTES
  return {{first_two}};
#elif THREE_BYTES
  return {{__byte_perm(first_two, even(blue_alpha), 0x610)}};
#else
  return {{__byte_perm(first_two, __byte_perm(even(blue_alpha), odd(blue_alpha), 0x62), 0x5410)}};
#endif
#endif
}
