__device__ inline Expected expect(GIVEN_PARAMETERS, int i, int j, int k) {
  const double x = offset(i, size_x), y = offset(j, size_y);
#if CONE
  const double z = offset(k, size_z);
#endif
  double sum = 0;
  for (int angle = first_angle; angle < end_angle; angle += gap) {
#if FREE
    const auto row = [&](int n) {
      return x * views[3 * angle + n].x + y * views[3 * angle + n].y + z * views[3 * angle + n].z +
             views[3 * angle + n].w;
    };
    sum += exact::read(projections, row(0) / row(2), row(1) / row(2), angle + 0.5).of[0] / (row(2) * row(2));
#elif CONE
    const double c = views[angle].x, s = views[angle].y, zoom = distance / (distance + x * s - y * c);
    sum += exact::read(projections, bins / 2.0 + (x * c + y * s) * zoom, rows / 2.0 + z * zoom, angle + 0.5).of[0] *
           zoom * zoom;
#else
    sum += exact::read(projections, bins / 2.0 + x * views[angle].x + y * views[angle].y, angle + 0.5, k + 0.5).of[0];
#endif
  }
  return {{sum / angles}};
}
