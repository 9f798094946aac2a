// The least of a number over a warp.
__device__ __forceinline__ int warp_least(int number) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(~0U, number);
#else
  for (int gap = 1; gap < 32; gap *= 2) number = min(number, __shfl_xor_sync(~0U, number, gap));
  return number;
#endif
}

#if BLOCK_LEAST
// The same for each of several, over a block of whole warps.
template <int count>
__device__ __forceinline__ void block_least(int (&numbers)[count], int thread) {
  __shared__ int of_warp[count][threads / 32];
#pragma unroll
  for (int i = 0; i < count; ++i) {
    const int least = warp_least(numbers[i]);
    if (thread % 32 == 0) of_warp[i][thread / 32] = least;
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < count; ++i) numbers[i] = warp_least(of_warp[i][unsigned(thread) % 32 % (threads / 32)]);
}

#endif
