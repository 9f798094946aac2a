// One number for a whole buffer, to tell whether two are the same without bringing them to the host.
__global__ void digest(const unsigned* words, long long count, unsigned long long* total) {
  unsigned long long sum = 0;
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * 1LL * blockDim.x) {
    sum += hash(words[i] ^ hash(unsigned(i)));
  }
  for (int gap = 1; gap < 32; gap *= 2) sum += __shfl_xor_sync(~0U, sum, gap);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
