__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const Ray ray(x, y, first_step, last_step);
  Expected sum{};
  for (int step = 0; ray.first + float(step) <= ray.last; ++step) {
    const float3 at = ray.at(ray.first + float(step));
    const double density = exact::read(volume, at.x, at.y, at.z).of[0];
#if TRANSFER
    const double place = density * (entries - 1), clear = 1 - sum.of[3];
    const int entry = min(int(place), entries - 2);
    const float* low = &colours[entry].x;
    for (int c = 0; c < 4; ++c) sum.of[c] += clear * (low[c] + (place - entry) * (double(low[c + 4]) - low[c]));
#else
    sum.of[0] += density / steps;
#endif
  }
  return sum;
}
