#include "constants"

// A row's place in the data. Coordinates are laid out for the fewest and widest loads.
struct Place {
#if INDEXED
  int x;
#else
  float x;
#endif
#if HAS_Y
  float y;
#endif
#if HAS_Z
  float z;
#elif LAYERS
  int z;
#endif

  __device__ __forceinline__ static Place of(const float* coordinates, int row) {
#if INDEXED
    return {__float_as_int(__ldg(coordinates + row))};
#elif !HAS_Y
    return {__ldg(coordinates + row)};
#else
    const float2 pair = __ldg(reinterpret_cast<const float2*>(coordinates) + row);
#if HAS_Z
    return {pair.x, pair.y, __ldg(coordinates + third + row)};
#elif LAYERS
    return {pair.x, pair.y, __float_as_int(__ldg(coordinates + third + row))};
#else
    return {pair.x, pair.y};
#endif
#endif
  }
};
