#include "constants"

// Where a pixel lies on the plane, from 0 to 1, and the steps to the next pixel across and down. From the bottom of the
// picture to its top, the second grows from about twice the first to 16 times.
struct Footprint {
  float2 at, across, down;

  __device__ __forceinline__ Footprint(int x, int y) {
    const float distance = __fdividef(1, 0.125F + 0.875F * (float(y) + 0.5F) / height);
    const float step = 0.11F / width, u = float(x - width / 2) * step;
    const float farther = -distance * distance * (0.875F / height);
    at = {fmaf(u, distance, 0.5F), fmaf(distance, 2 * step * height, -0.03F)};
    across = {step * distance, 0}, down = {u * farther, 2 * step * height * farther};
  }

  __device__ __forceinline__ float length() const { return side * sqrtf(fmaf(down.x, down.x, down.y * down.y)); }
  __device__ __forceinline__ float taps() const {
    return fminf(length() * length() / (side * side * across.x * fabsf(down.y)), max_anisotropy);
  }
};
