__device__ inline Expected expect([[maybe_unused]] GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const Footprint patch(x, y);
  return {{patch.at.x, patch.at.y, fmax(log2(double(patch.length()) / patch.taps()), 0.0) * 16 / 255, 1}};
}

// Only the place has an exact answer.
__device__ inline double own_error(GIVEN_PARAMETERS, int x, int y, int z, int c, double found) {
  return c < 2 ? found - expect(GIVEN, x, y, z).of[c] : 0;
}
