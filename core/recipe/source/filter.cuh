#if INDEXED
__device__ __forceinline__ Value read(Handle from, int x) { return scaled(texel(from, x, 0, 0)); }
#elif QUAD
// The first channel of the four texels around (x, y), in a gather's order: w and z are the upper row.
__device__ __forceinline__ Quad read(Handle from, float x, float y) {
  const int left = taps_at<0>(x).first, top = taps_at<1>(y).first;
  const auto first = [&](int i, int j) {
    const Value value = scaled(texel(from, left + i, top + j, 0));
    return reinterpret_cast<const decltype(Quad::x)&>(value);
  };
  return {first(0, 1), first(1, 1), first(1, 0), first(0, 0)};
}
#else
#if BY_UNIT && LINEAR && !GRADIENT
#include "centres.cuh"
__device__ __forceinline__ Value READ_LEVEL(Handle from, PLACE_PARAMETERS) {
#if BETWEEN_LAYERS
  return along(taps_at<2>(z), [&](int k) { return texel(from, x, y, k); });
#elif NORMALIZED
  return texel(from, x * width, y * height, z);
#else
  return texel(from, x, y, z);
#endif
}
#else
#if BY_UNIT
using Tap = float;  // a coordinate
#else
using Tap = int;  // a texel's number
#endif

// The filter, on `read(i, j, k)` of as many axes as it has.
template <class Read>
#if HAS_Z
__device__ __forceinline__ Value blend(Taps x, Taps y, Taps z, const Read& read) {
  const auto row = [&](Tap j, Tap k) { return along(x, [&](Tap i) { return read(i, j, k); }); };
  return scaled(along(z, [&](Tap k) { return along(y, [&](Tap j) { return row(j, k); }); }));
}
#elif HAS_Y
__device__ __forceinline__ Value blend(Taps x, Taps y, const Read& read) {
  return scaled(along(y, [&](Tap j) { return along(x, [&](Tap i) { return read(i, j); }); }));
}
#else
__device__ __forceinline__ Value blend(Taps x, const Read& read) {
  return scaled(along(x, read));
}
#endif

#if GRADIENT
// The value, and then its slopes along x, y and z. The compiler shares what the four have in common.
template <class Read>
__device__ __forceinline__ float4 blend_with_gradient(Taps x, Taps y, Taps z, const Read& read) {
  const auto slope = [](Taps taps) { return taps.slope = true, taps; };
  return {blend(x, y, z, read), blend(slope(x), y, z, read), blend(x, slope(y), z, read), blend(x, y, slope(z), read)};
}

#endif
#if OFFSETS && !ALL_INSIDE
template <int axis>
__device__ __forceinline__ bool lie_inside(Taps taps) {
  return taps.first >= 0 && taps.first <= side(axis) - taps.count;
}

#endif
#if !CUBE
#include "centres.cuh"
#endif
__device__ __forceinline__ RESULT READ_LEVEL(Handle from, PLACE_PARAMETERS AND_INT_LEVEL) {
#if HAS_Z
  const Taps u = taps_at<0>(x AND_LEVEL), v = taps_at<1>(y AND_LEVEL), w = taps_at<2>(z AND_LEVEL);
#elif HAS_Y
  const Taps u = taps_at<0>(x AND_LEVEL), v = taps_at<1>(y AND_LEVEL);
#else
  const Taps u = taps_at<0>(x AND_LEVEL);
#endif
#if GATHER && HAS_Y
  return blend(u, v, [&](int i, int j) { return texel(from, u.first, v.first, i - u.first, j - v.first, LAYER); });
#elif GATHER
  return blend(u, [&](int i) { return texel(from, u.first, ROW, i - u.first, 0, 0); });
#else
#if OFFSETS
  // One address serves all taps, since a load adds a constant for free.
  const Texel* first = from + sealed(index(FIRST_TAP));
  const auto near = [&](TAP_PARAMETERS) { return widen(load(first + index(TAP_OFFSETS))); };
#endif
#if OFFSETS && ALL_INSIDE
  return BLEND(TAPS, near);
#else
#if OFFSETS
  if (LIE_INSIDE) return BLEND(TAPS, near);
#endif
  return BLEND(TAPS, [&](TAP_PARAMETERS) { return texel(from, TAP AND_LEVEL); });
#endif
#endif
}
#endif

#if MIPMAP
__device__ __forceinline__ Value READ_FACE(Handle from, PLACE_PARAMETERS, float level) {
  level = fminf(fmaxf(level, 0), levels - 1);
#if POINT
  return read_level(from, PLACE_ARGUMENTS, int(level + 0.5F));
#else
  const Value finer = read_level(from, PLACE_ARGUMENTS, int(level));
  const float share = level - floorf(level);
  return share > 0 ? mix(finer, read_level(from, PLACE_ARGUMENTS, int(level) + 1), share) : finer;
#endif
}

#endif
#if CUBE
// Along a direction from the cube's middle. Faces are layers, in the order +X, -X, +Y, -Y, +Z, -Z.
__device__ __forceinline__ Value read(Handle from, PARAMETERS) {
  // As CUDA does. The rounding decides the face of a direction that is next to an edge.
  const float scale = __fdividef(1, fmaxf(fabsf(z), fmaxf(fabsf(x), fabsf(y))));
  x *= scale, y *= scale, z *= scale;
  const bool along_z = fabsf(z) >= fmaxf(fabsf(x), fabsf(y)), along_y = !along_z && fabsf(y) >= fabsf(x);
  const float major = along_z ? z : along_y ? y : x;
#if NORMALIZED
  constexpr float half = 0.5F;
#else
  constexpr float half = 0.5F * width;
#endif
  const float signed_half = copysignf(half, major);
  const float u = fmaf(along_z || along_y ? x : -z, along_y ? half : signed_half, half);
  const float v = fmaf(along_y ? z : -y, along_y ? signed_half : half, half);
  const int face = (along_z ? 4 : along_y ? 2 : 0) + (major < 0 ? 1 : 0);
#if CUBE_LAYERS
  return read_face(from, u, v, 6 * layer + face AND_LEVEL);
#else
  return read_face(from, u, v, face AND_LEVEL);
#endif
}
#endif
#endif
