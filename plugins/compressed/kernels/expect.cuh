__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int y, int /*z*/) {
  const auto texel = [&](int i, int j, int c) {
    return double(values[(min(j, height - 1) % patch_height * patch_width + min(i, width - 1) % patch_width) * 4 + c]);
  };
  const double share = offset - 0.5;
  double total = 0;
  for (int k = 0; k < reads * channels; ++k) {
    const int i = x % width, j = y * reads % height + k / channels, c = k % channels;
    const auto row = [&](int below) {
      return (1 - share) * texel(i, j + below, c) + share * texel(i + 1, j + below, c);
    };
    total += (c + 1) * ((1 - share) * row(0) + share * row(1));
  }
  return {{total * 2 / (reads * channels * (channels + 1))}};
}
