// Input that the device makes and the host can recompute, in tight row-major memory as a user would hold it.
#pragma once

#include <texbench/launch.cuh>
#include <texbench/read/stored.cuh>

#include "common/words.hpp"

// Numbers in [0, 1) with no likeness between neighbours: the hardest case for a filter, and for a wrong read to hide
// in.
struct Noise {
  std::uint32_t key = 0;

  TEXBENCH_HD float operator()(std::int64_t index) const {
    const auto high = static_cast<std::uint32_t>(index >> 32);
    return texbench::fraction_of(texbench::hash(key + static_cast<std::uint32_t>(index) + (high * 0x6a09e667U)));
  }
};

inline Noise noise_of(const texbench::Host& host) { return {texbench::hash(host.seed())}; }

// The bits that store a number in [0, 1) as f32, f16, unorm8 or unorm16.
TEXBENCH_HD std::uint32_t encoded(texbench::Scalar scalar, float value) {
  if (scalar == texbench::Scalar::f32) return texbench::bits_of(value);
  if (scalar == texbench::Scalar::f16) return __half_raw(__float2half_rn(value)).x;
  return static_cast<std::uint32_t>(value * (scalar == texbench::Scalar::unorm8 ? 256.0F : 65536.0F));
}

// What those bits stand for.
inline double as_stored(texbench::Scalar scalar, float value) {
  if (scalar == texbench::Scalar::f32) return value;
  if (scalar == texbench::Scalar::f16) return __half2float(__float2half_rn(value));
  return encoded(scalar, value) / (scalar == texbench::Scalar::unorm8 ? 255.0 : 65535.0);
}

template <class Field>
__global__ void generate_kernel(Field field, texbench::Scalar scalar, std::int64_t count, void* memory) {
  const std::int64_t stride = std::int64_t{gridDim.x} * blockDim.x;
  TEXBENCH_ROLLED
  for (std::int64_t i = (std::int64_t{blockIdx.x} * blockDim.x) + threadIdx.x; i < count; i += stride) {
    const std::uint32_t bits = encoded(scalar, field(i));
    const int bytes = Format{scalar}.channel_bytes();
    if (bytes == 4) static_cast<std::uint32_t*>(memory)[i] = bits;
    if (bytes == 2) static_cast<std::uint16_t*>(memory)[i] = static_cast<std::uint16_t>(bits);
    if (bytes == 1) static_cast<std::uint8_t*>(memory)[i] = static_cast<std::uint8_t>(bits);
  }
}

// For a kernel that strides over its work.
inline dim3 striding_grid(const texbench::Host& host) { return {8U * host.sm_count()}; }

// Channel c of texel i is field(i * channels + c). Zeros follow, since a filter reads one texel past each axis.
template <class Field>
texbench_image generate(const texbench::Host& host, Format format, Extent extent, Field field) {
  const std::int64_t slice = extent.x * extent.y;
  const std::int64_t texels = extent.count() + (extent.z > 1 ? slice : 0) + extent.x + 16;
  texbench_image image{};
  image.memory = host.create_buffer<std::byte>(texels * format.texel_bytes());
  image.row_stride = static_cast<std::int32_t>(extent.x);
  image.slice_stride = static_cast<std::int32_t>(slice);
  texbench::launch(host, generate_kernel<Field>, striding_grid(host), 256, field, format.scalar,
                   extent.count() * format.channels, image.memory);
  return image;
}

// Skips data that the kernels' 32-bit indices don't reach.
inline void need_small_indices(Extent extent, const char* what) {
  const double texels = static_cast<double>(extent.x + 1) * static_cast<double>(extent.y + 1) *
                        static_cast<double>(extent.z > 1 ? extent.z + 1 : 1);
  if (texels >= 0x1p31) {
    throw texbench::Skip(std::string(what) + " of " + to_string(extent, extent.z > 1 ? 3 : 2) +
                         " is over this benchmark's limit of 2^31 texels");
  }
}
