#include <cuda.h>
#include <cuda_runtime_api.h>

// Lets the copy engine of sm_90 fetch boxes of tight rows. Rows and boxes are multiples of 16 bytes wide.
inline cudaError_t describe_rows(void* map, void* rows, size_t row_bytes, size_t row_count, unsigned box_bytes,
                                 unsigned box_rows) {
  void* function = nullptr;
#if (CUDART_VERSION >= 12050)
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault);
#else
  cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &function, cudaEnableDefault);
#endif
  if (function == nullptr) return cudaErrorNotSupported;
  const cuuint64_t sides[]{row_bytes / 4, row_count}, strides[]{row_bytes};
  const cuuint32_t box[]{box_bytes / 4, box_rows}, steps[]{1, 1};
  const CUresult status = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function)(
      static_cast<CUtensorMap*>(map), CU_TENSOR_MAP_DATA_TYPE_UINT32, 2, rows, sides, strides, box, steps,
      CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return status == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue;
}
