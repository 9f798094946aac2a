__global__ void make(void* data, long long count, unsigned seed) {
  for (long long index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += gridDim.x * 1LL * blockDim.x) {
    float value = noise(index, seed);
#include "shaping"
    auto& stored = static_cast<CHANNEL*>(data)[index];
#if FLOAT
    stored = value;
#elif HALF
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(stored) : "f"(value));
#else
    stored = static_cast<CHANNEL>(unsigned(value * float(1LL << 8 * sizeof stored)));
#endif
  }
}
