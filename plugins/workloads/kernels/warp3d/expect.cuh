__device__ inline Expected expect(GIVEN_PARAMETERS, int x, int y, int z) {
  const float3 at = source_of(x, y, z AND_MAP);
  Expected expected;
  for (int c = 0; c < numbers_each; ++c) expected.of[c] = exact::read(source, at.x, at.y, at.z, c - 1).of[0];
  return expected;
}
