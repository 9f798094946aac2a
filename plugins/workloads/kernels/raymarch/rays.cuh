#include "constants"

struct Ray {
  float3 origin;
  float first, last;  // steps, both included; a ray that misses has none

  // Clipped to the volume, and to these steps.
  __device__ __forceinline__ Ray(int x, int y, float first_step, float last_step) : first(first_step), last(last_step) {
    const float u = float(x), v = float(y);
    origin = {fmaf(v, down_x, fmaf(u, right_x, origin_x)), fmaf(v, down_y, fmaf(u, right_y, origin_y)),
              fmaf(v, down_z, fmaf(u, right_z, origin_z))};
    clip(origin.x, forward_x, side_x), clip(origin.y, forward_y, side_y), clip(origin.z, forward_z, side_z);
  }

  __device__ __forceinline__ float3 at(float step) const {
    return {fmaf(step, forward_x, origin.x), fmaf(step, forward_y, origin.y), fmaf(step, forward_z, origin.z)};
  }

  // To the texels' centres, less room for rounding, so that no read handles an edge.
  __device__ __forceinline__ void clip(float from, float along, float side) {
    const float low = 0.53125F - from, high = side - 0.53125F - from;
    if (along == 0) {
      if (low > 0 || high < 0) last = -1;
      return;
    }
    first = fmaxf(first, ceilf(__fdiv_rn(along > 0 ? low : high, along)));
    last = fminf(last, floorf(__fdiv_rn(along > 0 ? high : low, along)));
  }
};
