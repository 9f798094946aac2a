__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int /*y*/, int /*z*/) {
  const float4 own = positions[x];
  Expected sum{};
  for (int k = 0; k < neighbours; ++k) {
    const float4 other = positions[list[size_t(k) * particles + x]];
    const double apart[]{double(other.x) - own.x, double(other.y) - own.y, double(other.z) - own.z, 1};
    const double place = (apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2]) * entries_per_square;
    const int entry = min(int(place), entries - 2);
    double strength = strengths[entry] + (place - entry) * (double(strengths[entry + 1]) - strengths[entry]);
#if ARITHMETIC
    const double settled = lift / (1.0 - keep);
    strength = settled + (strength - settled) * pow(double(keep), double(arithmetic));
#endif
    for (int c = 0; c < 4; ++c) sum.of[c] += strength * other.w * apart[c] / neighbours;
  }
  return sum;
}
