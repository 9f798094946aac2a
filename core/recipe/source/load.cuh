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
