extern __shared__ __align__(128) unsigned char shared_bytes[];

// Addresses in shared memory are 32-bit numbers, so that a kernel may offset them freely.
__device__ __forceinline__ unsigned shared_start() { return unsigned(__cvta_generic_to_shared(shared_bytes)); }
template <class T>
__device__ __forceinline__ T& shared_at(unsigned address, int more_bytes = 0) {
  return *reinterpret_cast<T*>(static_cast<char*>(__cvta_shared_to_generic(address)) + more_bytes);
}
