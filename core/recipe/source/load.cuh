__device__ __forceinline__ Bits load(const Texel* texel) {
#include "on_load"
#if READ_ONLY && TRIPLES
  return {__ldg(&texel->x), __ldg(&texel->y), __ldg(&texel->z)};
#elif READ_ONLY
  return __ldg(reinterpret_cast<const Bits*>(texel));
#else
  return *reinterpret_cast<const Bits*>(texel);
#endif
}

// Hides how an index was made. CUDA 13.0 may move a constant out of it and into the 64-bit address, and misses that
// the rest then overflows, as it does with the bias of a floor.
__device__ __forceinline__ Index sealed(Index index) {
  if (sizeof(Index) > 4) return index;
  int narrow = int(index);
  asm("" : "+r"(narrow));
  return narrow;
}
