// What is uploaded, in tight row-major memory as a user would hold it.
#pragma once

#include <texbench/kernel.hpp>

#include "common/words.hpp"

// For a kernel that strides over its work.
inline Dim3 striding_grid(const texbench::Host& host) { return {std::uint64_t{8} * host.sm_count()}; }

// Only bytes are moved, so any noise will do.
inline void* noise_of(const texbench::Host& host, const texbench::Kernel& generate, std::int64_t bytes) {
  const auto words = texbench::divide_up<std::int64_t>(bytes, 4);
  auto* const memory = host.create_buffer<std::uint32_t>(words);
  launch(host, generate, striding_grid(host), 256, texbench::hash(host.seed()), words, memory);
  return memory;
}

// Skips data that the kernels' 32-bit indices don't reach.
inline void need_small_indices(Extent extent) {
  const double texels = static_cast<double>(extent.x + 1) * static_cast<double>(extent.y + 1) *
                        static_cast<double>(extent.z > 1 ? extent.z + 1 : 1);
  if (texels >= 0x1p31) {
    throw Skip(Cause::unsupported, "an extent of " + to_string(extent, extent.z > 1 ? 3 : 2) +
                                       " is over this benchmark's limit of 2^31 texels");
  }
}
