#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "preamble.cuh"

namespace harness {

#include "support.cuh"
#include "noise"

struct Copy {
  void *to, *from;
  size_t bytes;
};

struct Job {
  const void* kernel;
  std::vector<std::string> arguments;
  std::vector<Copy> restoring;  // before each pass
};

inline cudaError_t launch(const Job& job, cudaStream_t stream) {
  std::vector<void*> arguments;
  for (const std::string& bytes : job.arguments) arguments.push_back(const_cast<char*>(bytes.data()));
  for (const Copy& copy : job.restoring)
    CHECK(cudaMemcpyAsync(copy.to, copy.from, copy.bytes, cudaMemcpyDefault, stream));
  return cudaLaunchKernel(job.kernel, GRID, BLOCK, arguments.data(), SHARED_BYTES, stream);
}

#include "timing.cuh"

// Puts a pointer or a handle among bytes, on the host or on the GPU.
template <class Value>
cudaError_t patch(void* bytes, size_t offset, Value value) {
  return cudaMemcpy(static_cast<char*>(bytes) + offset, &value, sizeof value, cudaMemcpyDefault);
}

#if RESTORES
inline cudaError_t keep(Job& job, void* memory, size_t bytes) {
  job.restoring.push_back({memory, nullptr, bytes});
  CHECK(cudaMalloc(&job.restoring.back().from, bytes));
  return cudaMemcpy(job.restoring.back().from, memory, bytes, cudaMemcpyDefault);
}

#endif
#if CHECKS
// With what the exact filter gave, as a share of the output's range.
inline cudaError_t compare(const void* output, size_t bytes, char kind, size_t size, double range, const char* name,
                           const char* program, double& max_error) {
  std::string found(bytes, 0), exact(bytes, 0);
  CHECK(cudaMemcpy(found.data(), output, bytes, cudaMemcpyDefault));
  CHECK(load(exact.data(), bytes, name, program));
  max_error = std::max(max_error, texbench::own::difference({found, kind, size}, exact, range).largest);
  return cudaSuccess;
}

#endif
inline cudaError_t run_job(Job job, [[maybe_unused]] const std::vector<const void*>& variables,
                           [[maybe_unused]] const char* program, [[maybe_unused]] double& max_error, double& time_ns) {
#include "making"
  CHECK(cudaFuncSetAttribute(job.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, SHARED_BYTES));
  CHECK(launch(job, nullptr));
#include "checking"
  return time_a_pass(job, time_ns);
}

inline int run(const void* kernel, const std::vector<const void*>& variables, const char* program) {
  double max_error = 0, time_ns = 0;
  if (const cudaError_t status = run_job({kernel, {}, {}}, variables, program, max_error, time_ns)) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 2;
  }
#if CHECKS
  if (max_error > TOLERANCE)
    std::fprintf(stderr, "The output is wrong: its error should be at most %.3g.\n", TOLERANCE);
  std::printf("{\"time_ns\": %.1f, \"max_error\": %.3g}\n", time_ns, max_error);
  return max_error > TOLERANCE ? 1 : 0;
#else
  std::fprintf(stderr, "This was written with no GPU, so there are no outputs to compare with.\n");
  std::printf("{\"time_ns\": %.1f, \"max_error\": null}\n", time_ns);
  return 0;
#endif
}

}  // namespace harness

#undef CHECK
