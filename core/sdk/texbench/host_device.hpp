// The one macro for code that the host and the device share.
#pragma once

#ifdef __CUDACC__
#define TEXBENCH_HD __host__ __device__ __forceinline__
#else
#define TEXBENCH_HD inline
#endif

#ifdef __CUDA_ARCH__
#define TEXBENCH_UNROLL _Pragma("unroll")
#define TEXBENCH_ROLLED _Pragma("unroll 1")
#else
#define TEXBENCH_UNROLL
#define TEXBENCH_ROLLED
#endif
