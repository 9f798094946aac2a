// Makes a level: each texel is the mean of those under it in the level before.
KERNEL_PREFIX void shrink(TARGET to, TARGET from, int level) {
  const size_t number = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const int column = int(number % side(0, level)), row = int(number / side(0, level) % side(1, level));
  const int slice = int(number / side(0, level) / side(1, level));
  if (slice >= side(2, level)) return;
  constexpr int corners = 1 << BLENDED_AXES;
  union {
    TEXEL_BITS bits;
    Channel of[channels];
  } texel;
  float sums[channels]{};
#pragma unroll
  for (int corner = 0; corner < corners; ++corner) {
    const auto under = [&](int axis, int i) {
      return axis < BLENDED_AXES ? min(2 * i + (corner >> axis & 1), side(axis, level - 1) - 1) : i;
    };
    [[maybe_unused]] const int x = under(0, column), y = under(1, row), z = under(2, slice);
#if ARRAY
    texel.bits = SURFACE_READ<TEXEL_BITS>(from, SURFACE_ARGUMENTS);
#else
    texel.bits = *reinterpret_cast<const TEXEL_BITS*>(from + index(x, y, z, level - 1));
#endif
#pragma unroll
    for (int c = 0; c < channels; ++c) {
#if HALF
      float value;
      asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(texel.of[c]));
      sums[c] += value;
#else
      sums[c] += float(texel.of[c]);
#endif
    }
  }
#pragma unroll
  for (int c = 0; c < channels; ++c) {
#if HALF
    texel.of[c] = half_bits(sums[c] / corners);
#elif FLOAT
    texel.of[c] = sums[c] / corners;
#else
    texel.of[c] = Channel(rintf(sums[c] / corners));
#endif
  }
#if ARRAY
  put(to, texel.bits, column, row, slice);
#else
  *reinterpret_cast<TEXEL_BITS*>(to + index(column, row, slice, level)) = texel.bits;
#endif
}
