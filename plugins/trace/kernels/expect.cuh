// What the kernel reads, before it is rounded to the output's format.
__device__ inline double looked_up(input::Handle data, Place at, int c) {
  const input::Value value = input::read(data, PLACE);
#if WHOLE_NUMBERS
  return reinterpret_cast<const Channel*>(&value)[c];
#else
  return reinterpret_cast<const float*>(&value)[c];
#endif
}

__device__ inline Expected exactly(const void* source, Place at, double3 nudge = {}) {
  const double3 place{EXACT_PLACE};
  const exact::Values values = exact::read(source, place.x + nudge.x, place.y + nudge.y, place.z + nudge.z);
  Expected expected;
  for (int c = 0; c < channels; ++c) expected.of[c] = values.of[c];
  return expected;
}

__device__ inline Expected expect(GIVEN_PARAMETERS, int row, int /*y*/, int /*z*/) {
  const Place at = Place::of(coordinates, row);
#if MAY_TIP
  // Rounding a scaled coordinate may take a point read to the next texel.
  for (int corner = 0; corner < 1 << exact::blended_axes; ++corner) {
    const auto nudge = [&](int axis) { return axis >= exact::blended_axes ? 0 : corner >> axis & 1 ? TIP : -TIP; };
    const Expected near = exactly(source, at, {nudge(0), nudge(1), nudge(2)});
    bool is_read = true;
    for (int c = 0; c < channels; ++c) is_read = is_read && fabs(near.of[c] - looked_up(data, at, c)) <= 0x1p-22;
    if (is_read) return near;
  }
#endif
  return exactly(source, at);
}

__device__ inline double own_error(GIVEN_PARAMETERS, int row, int /*y*/, int /*z*/, int c, double /*found*/) {
  const Place at = Place::of(coordinates, row);
  return looked_up(data, at, c) - exactly(source, at).of[c];
}
