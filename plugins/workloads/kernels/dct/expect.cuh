__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const auto basis = [](int k, int i) { return cospi((2 * i + 1) * k / 16.0) / (k == 0 ? sqrt(8.0) : 2); };
  double sum = 0;
  for (int j = 0; j < 8; ++j) {
    double row = 0;
    for (int i = 0; i < 8; ++i) row += exact::texel(image, x / 8 * 8 + i, y / 8 * 8 + j, 0, 0) * basis(x % 8, i);
    sum += row * basis(y % 8, j);
  }
  return {{sum}};
}
