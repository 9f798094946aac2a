__device__ inline exact::Values filtered(GIVEN_PARAMETERS, int x, int y) {
#if FIXED_POINT && AFFINE
  // This kernel's coordinates are finer than floats.
  return exact::read(source, origin_x + double(x) * right_x + double(y) * down_x,
                     origin_y + double(x) * right_y + double(y) * down_y, 0.5);
#else
  const float2 at = source_of(x, y, 0, 0 AND_MAP);
  return exact::read(source, at.x, at.y, 0.5);
#endif
}

#if MIPMAP
// A texel of a level is the mean of those under it.
__device__ inline double level_texel(const void* source, int level, long long x, long long y, int c) {
  const int width = exact::width >> level, height = exact::height >> level, side = 1 << level;
  x = exact::place(0, x, width), y = exact::place(1, y, height);
  if (x < 0 || y < 0) return exact::texel(source, -1, -1, 0, c);
  double sum = 0;
  for (int i = 0; i < side * side; ++i) sum += exact::texel(source, x * side + i % side, y * side + i / side, 0, c);
  return sum / (side * side);
}

// The kernel is held to what a mipmap gives, and its error is the distance from the box's mean.
__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const float2 at = source_of(x, y, 0, 0);
  Expected expected{};
  for (int level = int(LEVEL); level < LEVEL + 1; ++level) {
    const double u = double(at.x) * (exact::width >> level) / exact::width - 0.5;
    const double v = double(at.y) * (exact::height >> level) / exact::height - 0.5;
    for (int corner = 0; corner < 4; ++corner) {
      const long long i = llrint(floor(u)) + corner % 2, j = llrint(floor(v)) + corner / 2;
      const double weight = (1 - fabs(double(level) - LEVEL)) * (1 - fabs(u - double(i))) * (1 - fabs(v - double(j)));
      for (int c = 0; c < channels; ++c) expected.of[c] += weight * level_texel(source, level, i, j, c);
    }
  }
  return expected;
}

__device__ inline double own_error(GIVEN_PARAMETERS, int x, int y, int /*z*/, int c, double found) {
  return found - filtered(GIVEN, x, y).of[c];
}
#else
__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const exact::Values values = filtered(GIVEN, x, y);
  Expected expected;
#if UNIT_RANGE
  for (int c = 0; c < channels; ++c) expected.of[c] = fmin(fmax(values.of[c], 0.0), 1.0);
#else
  for (int c = 0; c < channels; ++c) expected.of[c] = values.of[c];
#endif
  return expected;
}
#endif
