#include "constants"

// From the middle of the volume. The detector's middle lies at (bins / 2, rows / 2), where texel i lies at i + 0.5.
__device__ __forceinline__ float offset(int i, int size) { return float(2 * i + 1 - size) / 2; }

#if FREE
using Views = const float4*;

// A view's three rows, each times (x, y, z, 1), give u w, v w and w, for the place (u, v) on the detector and the
// weight 1 / w^2.
__device__ __forceinline__ float project(float4 row, float x, float y, float z) {
  return fmaf(z, row.z, fmaf(y, row.y, fmaf(x, row.x, row.w)));
}
#else
using Views = const float2*;
#endif
