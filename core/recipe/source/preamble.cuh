#include <cuda_runtime.h>

#ifndef CHECK
#define CHECK(call) \
  if (const cudaError_t status = (call)) return status
#endif
