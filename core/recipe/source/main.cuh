#include <algorithm>
#include <cstdio>
#if FILES
#include <filesystem>
#include <fstream>
#endif
#include <vector>

using namespace tuned;

constexpr unsigned seed = 1;

#include "timing.cuh"

cudaError_t run_job([[maybe_unused]] const char* program, Errors& found, double& time_ns) {
  Job job{};
#include "making"
  CHECK(create(job));
  CHECK(time_a_pass(job, time_ns));

  Errors* errors;
  CHECK(cudaMalloc(&errors, sizeof found));
  CHECK(cudaMemset(errors, 0, sizeof found));
#include "checking"
  CHECK(cudaMemcpy(&found, errors, sizeof found, cudaMemcpyDeviceToHost));
  destroy(job);
  return cudaGetLastError();
}

int main(int /*count*/, char** arguments) {
  Errors errors{};
  double time_ns = 0;
  if (const cudaError_t status = run_job(arguments[0], errors, time_ns)) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 2;
  }
  if (errors.wrong > 0) {
    std::fprintf(stderr, "%llu of %llu numbers are wrong. Number %llu is %.9g, and should be %.9g.\n", errors.wrong,
                 errors.count, errors.where, errors.found, errors.wanted);
  }
  std::printf("{\"time_ns\": %.1f, \"max_error\": %.3g}\n", time_ns, errors.largest);
  return errors.wrong > 0 ? 1 : 0;
}
