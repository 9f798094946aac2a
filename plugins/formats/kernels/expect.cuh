__device__ inline Expected expect([[maybe_unused]] GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const Footprint patch(x, y);
  const double level = log2(double(patch.length()) / patch.taps()) + level_bias;
  return {{patch.at.x, patch.at.y, fmin(fmax(level, double(min_level)), double(max_level)) * 16 / 255, 1}};
}

// Only the place has an exact answer.
__device__ inline double own_error(GIVEN_PARAMETERS, int x, int y, int z, int c, double found) {
  return c < 2 ? found - expect(GIVEN, x, y, z).of[c] : 0;
}
