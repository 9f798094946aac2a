__device__ inline double number_at(const void* data, long long index) {
  const CHANNEL stored = static_cast<const CHANNEL*>(data)[index];
#if HALF
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(stored));
  return value;
#elif UNIT_RANGE
  return fmax(stored * (1.0 / TOP), -1.0);
#else
  return stored;
#endif
}
