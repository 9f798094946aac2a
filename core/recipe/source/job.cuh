#include "preamble.cuh"

#if TENSOR_MAPS
#include "tensor_map.cuh"
#endif
namespace tuned {

#include "forms"

struct Job {
  // Yours to set before `create`: tight row-major device memory, aligned as cudaMalloc's is.
#include "given"

  // Made by `create`.
#include "own"
};

// Copies the input into the form that the kernel reads, if that is another. When it changes, that form's `upload` does
// so again.
inline cudaError_t create(Job& job) {
#include "creating"
  return cudaGetLastError();
}

// One pass.
inline cudaError_t launch(const Job& job, cudaStream_t stream) {
#include "pass"
  return cudaGetLastError();
}

inline void destroy(Job& job) {
#include "destroying"
}

}  // namespace tuned
