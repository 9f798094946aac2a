// A position as the texture takes it. A whole number stands for a texel's centre.
#if ATLAS
template <int axis>
__device__ __forceinline__ float centre(float x, int layer) {
#if BY_UNIT && CLAMP
  // So that the filter never reaches the next layer.
  x = fminf(fmaxf(x, 0.5F), side(axis) - 0.5F);
#endif
  const unsigned tile = axis == 0 ? unsigned(layer) % atlas_columns : unsigned(layer) / atlas_columns;
  return x + float(tile * side(axis));
}
template <int axis>
__device__ __forceinline__ float centre(int i, int layer) {
#if PLACES
  i = place<axis>(i);
#endif
  return centre<axis>(float(i) + 0.5F, layer);
}
#else
template <int axis>
__device__ __forceinline__ float centre(float x AND_INT_LEVEL) {
#if NORMALIZED_SAMPLER && !NORMALIZED
  return x * (1 / float(side(axis AND_LEVEL)));
#else
  return x;
#endif
}
template <int axis>
__device__ __forceinline__ float centre(int i AND_INT_LEVEL) {
#if NORMALIZED_SAMPLER
  return (float(i) + 0.5F) * (1 / float(side(axis AND_LEVEL)));
#else
  return float(i) + 0.5F;
#endif
}
#endif

#if GATHER
// The texel at (i, j) among the taps. A gather brings a channel of four, and the compiler makes each gather only once.
__device__ __forceinline__ Value texel(Handle from, int first_x, int first_y, int i, int j, [[maybe_unused]] int z) {
  // Between the four centres, where no rounding can choose other texels.
  const auto corner = [](int first, int tap) { return float(first) + float(tap / 2 * 2 + 1); };
#if ATLAS
  const float u = centre<0>(corner(first_x, i), z), v = centre<1>(corner(first_y, j), z);
#elif NORMALIZED
  const float u = corner(first_x, i) * (1.0F / width), v = corner(first_y, j) * (1.0F / height);
#else
  const float u = centre<0>(corner(first_x, i)), v = centre<1>(corner(first_y, j));
#endif
  Value value;
#pragma unroll
  for (int c = 0; c < channels; ++c) {
    const Quad quad = tex2Dgather<Quad>(from, u, v, c);
    channel(value, c) = float(j % 2 == 0 ? (i % 2 == 0 ? quad.w : quad.z) : (i % 2 == 0 ? quad.x : quad.y));
  }
  return value;
}
#else
template <class X, class Y, class Z>
__device__ __forceinline__ Value texel(Handle from, X x, [[maybe_unused]] Y y, [[maybe_unused]] Z z AND_INT_LEVEL) {
#if BETWEEN_LAYERS && BORDER
  if (unsigned(z) >= depth) return {};
#elif BETWEEN_LAYERS && PLACES
  z = place<2>(z);
#elif ATLAS && BORDER
  if (OUTSIDE) return {};
#endif
#if CONVERTS
  const Texel found = TEXTURE_READ;
  return widen(reinterpret_cast<const Bits&>(found));
#else
  return TEXTURE_READ;
#endif
}
#endif
