// The unit's taps lie a texel of their level apart, even where a bias or a clamp has chosen that level. So they may
// reach far beyond the patch, and meet an edge.
__device__ inline Expected expect([[maybe_unused]] GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const Footprint patch(x, y);
  const double wanted = log2(double(patch.length()) / patch.taps()) + level_bias;
  const double level = fmin(fmax(wanted, double(min_level)), double(max_level));
#if BY_UNIT && MOVES_LEVEL
  const double texel = exp2(level) / side;
  const double row = fmin(patch.taps(), patch.length()) * texel * side / patch.length();
  const auto mean = [&](double at, double step) {
    constexpr int points = 16;
    double sum = 0;
    for (int i = 0; i < points; ++i)
      sum += fmin(fmax(at + ((i + 0.5) / points - 0.5) * row * step, texel / 2), 1 - texel / 2);
    return sum / points;
  };
  return {{mean(patch.at.x, patch.down.x), mean(patch.at.y, patch.down.y), level * 16 / 255, 1}};
#else
  return {{patch.at.x, patch.at.y, level * 16 / 255, 1}};
#endif
}

// Only the place has an exact answer.
__device__ inline double own_error([[maybe_unused]] GIVEN_PARAMETERS, int x, int y, int /*z*/, int c, double found) {
  const float2 at = Footprint(x, y).at;
  return c == 0 ? found - at.x : c == 1 ? found - at.y : 0;
}
