#include "outputs"

struct Expected {
  double of[numbers_each];
};

#include "number.cuh"
#include "expecting"

// Of the n-th output to check along one axis, where not all are. Corners and edges come up often.
__device__ inline int chosen(long long n, unsigned seed, int axis, int size) {
  const unsigned random = hash(hash(seed + axis) + unsigned(n));
  if (n < 8) return int(n >> axis & 1) * (size - 1);
  return random % 16 == 0 ? int(random >> 4 & 1) * (size - 1) : int(__umulhi(random, size));
}

__global__ void check(const void* output, GIVEN_PARAMETERS, long long count, unsigned seed, double tolerance,
                      Errors* errors) {
  const bool all = count == 1LL * outputs_x * outputs_y * outputs_z;
  double squares = 0;
  float largest = 0;
  for (long long n = blockIdx.x * blockDim.x + threadIdx.x; n < count; n += gridDim.x * 1LL * blockDim.x) {
    const int x = all ? int(n % outputs_x) : chosen(n, seed, 0, outputs_x);
    const int y = all ? int(n / outputs_x % outputs_y) : chosen(n, seed, 1, outputs_y);
    const int z = all ? int(n / outputs_x / outputs_y) : chosen(n, seed, 2, outputs_z);
    const Expected expected = expect(GIVEN, x, y, z);
#pragma unroll
    for (int c = 0; c < numbers_each; ++c) {
      const long long where = ((1LL * z * outputs_y + y) * outputs_x + x) * numbers_each + c;
      const double found = number_at(output, where);
      const bool is_right = fabs(found - expected.of[c]) <= tolerance * range;
      if (!is_right && atomicAdd(&errors->wrong, 1) == 0) {
        errors->where = where, errors->found = found, errors->wanted = expected.of[c];
      }
#if OWN_ERROR
      const double error = own_error(GIVEN, x, y, z, c, found) / range;
#else
      const double error = (found - expected.of[c]) / range;
#endif
      squares += error * error, largest = fmaxf(largest, float(fabs(error)));
    }
  }
  for (int gap = 1; gap < 32; gap *= 2) {
    squares += __shfl_xor_sync(~0U, squares, gap), largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, gap));
  }
  if (threadIdx.x % 32 != 0) return;
  atomicAdd(&errors->squares, squares);
  atomicMax(reinterpret_cast<int*>(&errors->largest), __float_as_int(largest));
  if (blockIdx.x + threadIdx.x == 0) atomicAdd(&errors->count, count * numbers_each);
}
