__device__ inline unsigned hash(unsigned x) {
  x = (x ^ x >> 16) * 0x7feb352dU;
  x = (x ^ x >> 15) * 0x846ca68bU;
  return x ^ x >> 16;
}

// From 0 to just under 1.
__device__ inline float noise(long long index, unsigned seed) {
  return float(hash(hash(seed) + unsigned(index) + unsigned(index >> 32) * 0x6a09e667U) >> 8) / (1 << 24);
}

struct Errors {
  double squares;
  double found, wanted;  // of one that is wrong
  unsigned long long count, wrong, where;
  float largest;
};
