#if PLAIN
#include "load.cuh"
#endif
__device__ __forceinline__ Bits stored(Handle from, int x, int y, int z AND_INT_LEVEL) {
#if BORDER
  if (OUTSIDE) return BORDER_TEXEL;
#endif
#if PLACES
  x = place<0>(x AND_LEVEL);
#if HAS_Y
  y = place<1>(y AND_LEVEL);
#endif
#if HAS_Z
  z = place<2>(z AND_LEVEL);
#endif
#endif
#if PLAIN && ROW_MAJOR
  return load(from + index(0, y, z AND_LEVEL) + x);
#elif PLAIN
  return load(from + sealed(index(x, y, z AND_LEVEL)));
#else
  return SURFACE_READ<Bits>(from, SURFACE_ARGUMENTS);
#endif
}

__device__ __forceinline__ Value texel(Handle from, int x, int y, int z AND_INT_LEVEL) {
  return widen(stored(from, x, y, z AND_LEVEL));
}
