// One number for a whole buffer on the device, to tell whether two are the same without bringing them to the host.
#pragma once

#include "common/data.cuh"

static __global__ void digest_kernel(const std::uint32_t* words, std::int64_t count, unsigned long long* digest) {
  unsigned long long sum = 0;
  const std::int64_t stride = std::int64_t{gridDim.x} * blockDim.x;
  for (std::int64_t i = (std::int64_t{blockIdx.x} * blockDim.x) + threadIdx.x; i < count; i += stride) {
    sum += texbench::hash(words[i] ^ texbench::hash(static_cast<std::uint32_t>(i)));
  }
  atomicAdd(digest, sum);
}

// The buffer must reach to a whole word, with zeros.
inline std::uint64_t digest_of(const texbench::Host& host, const void* memory, std::int64_t bytes) {
  auto* on_device = host.create_buffer<unsigned long long>(1);
  texbench::launch(host, digest_kernel, striding_grid(host), 256, static_cast<const std::uint32_t*>(memory),
                   texbench::divide_up<std::int64_t>(bytes, 4), on_device);
  unsigned long long digest = 0;
  texbench::download(host, std::span(&digest, 1), on_device);
  return digest;
}
