// Starts to copy 16 bytes. Before sm_80 they pass through registers.
__device__ __forceinline__ void copy_piece(unsigned to, const void* from) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from));
#else
  shared_at<uint4>(to) = *static_cast<const uint4*>(from);
#endif
}

// Ends a batch of copies.
__device__ __forceinline__ void commit_pieces() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;");
#endif
}

// Waits until the block has all batches but so many of the latest.
template <int pending>
__device__ __forceinline__ void await_pieces() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory");
#endif
  __syncthreads();
}
