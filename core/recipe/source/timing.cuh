// Filled with ones, so that an output which is never written shows.
template <class T>
cudaError_t allocate(T*& memory, size_t bytes) {
  CHECK(cudaMalloc(&memory, bytes));
  return cudaMemset(memory, 0xff, bytes);
}

#if FILES
// From beside this file, or beside the program.
cudaError_t load(void* memory, size_t bytes, const char* name, const char* program) {
  std::vector<char> content(bytes);
  for (const std::filesystem::path beside : {__FILE__, program}) {
    if (std::ifstream(beside.parent_path() / name, std::ios::binary).read(content.data(), std::streamsize(bytes))) {
      return cudaMemcpy(memory, content.data(), bytes, cudaMemcpyDefault);
    }
  }
  std::fprintf(stderr, "Cannot read %s. Put it beside the program.\n", name);
  return cudaErrorFileNotFound;
}

#endif
#if COLD
// Reads more than L2 holds.
__global__ void sweep(const uint4* words, size_t count, unsigned* found) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += size_t(gridDim.x) * blockDim.x) {
    const uint4 word = words[i];
    if ((word.x & word.y & word.z & word.w) == 0) *found = 1;
  }
}

#endif
// Keeps the GPU busy while the host queues what is timed.
__global__ void stall() {
  for (const long long start = clock64(); clock64() - start < 120000;) __nanosleep(100);
}

#if COLD
// The median of several passes, each from empty caches.
#else
// The median of several runs of about a millisecond, with warm caches.
#endif
cudaError_t time_a_pass(const Job& job, double& time_ns) {
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
#if COLD
  int l2_bytes;
  uint4* words;
  CHECK(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, 0));
  CHECK(allocate(words, 4 * size_t(l2_bytes)));
#endif
  constexpr int warming = 3, repetitions = 15;
  std::vector<double> times;
  for (int passes = 1; times.size() < warming + repetitions;) {
#if COLD
    sweep<<<1024, 256>>>(words, l2_bytes / 4, &words->x);
#else
    CHECK(launch(job, nullptr));
#endif
    stall<<<1, 1>>>();
    CHECK(cudaEventRecord(start));
    for (int pass = 0; pass < passes; ++pass) CHECK(launch(job, nullptr));
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    times.push_back(1e6 * milliseconds / passes);
#if !COLD
    if (times.size() <= warming) passes = std::max(1, int(1e6 / times.back()));
#endif
  }
  std::sort(times.begin() + warming, times.end());
  time_ns = times[warming + repetitions / 2];
  return cudaSuccess;
}
