#include "constants"

struct Values {
  double of[channels];
};

#include "number.cuh"
enum class Address { clamp, border, wrap, mirror };

// The texel that stands for position i, or -1 for the border.
__device__ inline long long place(int axis, long long i, long long size) {
  const Address modes[]{ADDRESS_MODES};
  if (i >= 0 && i < size) return i;
  if (modes[axis] == Address::border) return -1;
  if (modes[axis] == Address::clamp) return i < 0 ? 0 : size - 1;
  const long long period = modes[axis] == Address::wrap ? size : 2 * size, within = (i % period + period) % period;
  return within < size ? within : period - 1 - within;
}

__device__ inline double texel(const void* source, long long x, long long y, long long z, int c) {
  const float border[]{BORDER_VALUES};
  x = place(0, x, width), y = place(1, y, height), z = place(2, z, depth);
  return x < 0 || y < 0 || z < 0 ? border[c] : number_at(source, ((z * height + y) * width + x) * channels + c);
}

// The filter along one axis. Along one that it doesn't blend, it takes the texel that holds the coordinate.
struct Axis {
  int number;
  double at;
  bool slope;

  __device__ double radius() const {
#if POINT
    return 0.5;
#elif LINEAR
    return number < blended_axes ? 1 : 0.5;
#elif AREA
    return number < blended_axes ? (number == 0 ? box_x : box_y) / 2.0 + 0.5 : 0.5;
#else
    return number < blended_axes ? 2 : 0.5;
#endif
  }
  __device__ long long first() const { return static_cast<long long>(floor(at - 0.5 - radius())) + 1; }
  __device__ long long last() const { return static_cast<long long>(floor(at - 0.5 + radius())); }

#if POINT
  __device__ double weight(long long /*i*/) const { return 1; }
#else
  __device__ double weight(long long i) const {
    if (number >= blended_axes) return 1;
    const double ahead = double(i) + 0.5 - at, d = fabs(ahead);
#if GRADIENT && LINEAR
    if (slope) return ahead > 0 ? 1 : -1;
#elif GRADIENT
    if (slope) return copysign(d < 1 ? d * (2 - 1.5 * d) : (2 - d) * (2 - d) / 2, ahead);
#endif
#if LINEAR
    return 1 - d;
#elif CUBIC
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
#elif BSPLINE
    return d < 1 ? 2.0 / 3 - d * d + d * d * d / 2 : (2 - d) * (2 - d) * (2 - d) / 6;
#else
    const double half = radius() - 0.5;
    return (fmin(ahead + 0.5, half) - fmax(ahead - 0.5, -half)) / (2 * half);
#endif
  }
#endif
};

// Texel i lies at i + 0.5. Given an axis, it is the slope along that.
__device__ inline Values read(const void* source, double x, double y, double z, int slope_axis = -1) {
  const Axis u{0, x, slope_axis == 0}, v{1, y, slope_axis == 1}, w{2, z, slope_axis == 2};
  Values sum{};
  for (long long k = w.first(); k <= w.last(); ++k) {
    for (long long j = v.first(); j <= v.last(); ++j) {
      for (long long i = u.first(); i <= u.last(); ++i) {
        const double weight = u.weight(i) * v.weight(j) * w.weight(k);
        for (int c = 0; c < channels; ++c) sum.of[c] += weight * texel(source, i, j, k, c);
      }
    }
  }
  return sum;
}
