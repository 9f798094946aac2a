#include <algorithm>

#include "device/gpu/handles.hpp"
#include "device/gpu/kernels.hpp"
#include "device/texels.hpp"
#include "texbench/layout.hpp"

namespace texbench::gpu {
namespace {

// The texel of the case's data that an array holds at a position.
__device__ Extent logical_position(const Allocation& allocation, Extent at) {
  if (allocation.line_layers) return {at.x, at.z, 0};
  if (allocation.atlas_columns_log2 < 0) return at;
  const auto width = static_cast<unsigned>(allocation.logical.x);
  const auto height = static_cast<unsigned>(allocation.logical.y);
  const auto x = static_cast<unsigned>(at.x);
  const auto y = static_cast<unsigned>(at.y);
  return {x % width, y % height, ((y / height) << allocation.atlas_columns_log2) + (x / width)};
}

__device__ std::int64_t plain_index(const Fill& fill, Extent at) {
  const Allocation& plain = fill.allocation;
  if (plain.layout == Layout::row_major) {
    const std::int64_t row = at.y + first_row_of_level(static_cast<int>(plain.logical.y), fill.level);
    return at.x + (row * plain.row_stride) + (at.z * plain.slice_stride);
  }
  const int index =
      x_part(plain.layout, plain.axes, static_cast<int>(at.x)) +
      index_part(plain.layout, plain.axes, 1, static_cast<int>(at.y), static_cast<int>(plain.row_stride)) +
      index_part(plain.layout, plain.axes, 2, static_cast<int>(at.z), static_cast<int>(plain.slice_stride));
  const int within = index % hilbert_tile_texels;
  return plain.layout == Layout::hilbert ? index - within + fill.curve[within] : index;
}

template <class Channel, int Channels>
struct alignas(sizeof(Channel) * Channels) Texel {
  Channel channels[Channels];
};

constexpr int fill_threads = 128;

template <class Channel, int Channels>
__global__ void fill_kernel(const __grid_constant__ Fill fill) {
  using T = Texel<Channel, Channels>;
  const Extent logical = fill.allocation.logical;
  for (std::int64_t z = blockIdx.z; z < fill.box.z; z += gridDim.z) {
    for (std::int64_t y = blockIdx.y; y < fill.box.y; y += gridDim.y) {
      for (std::int64_t x = (blockIdx.x * fill_threads) + threadIdx.x; x < fill.box.x;
           x += std::int64_t{gridDim.x} * fill_threads) {
        const Extent stored{fill.origin.x + x, fill.origin.y + y, fill.origin.z + z};
        const Extent at = logical_position(fill.allocation, stored);
        T texel{};
        if (fill.texels == nullptr) {
          const std::uint32_t row = row_key(fill.seed, at.y, at.z, fill.level);
          for (int c = 0; c < Channels; ++c) {
            texel.channels[c] = static_cast<Channel>(hashed_channel(fill.allocation.format, row, at.x, c));
          }
        } else if (at.z < logical.z) {
          texel = static_cast<const T*>(fill.texels)[(((at.z * logical.y) + at.y) * logical.x) + at.x];
        }
        const std::int64_t packed = (((z * fill.box.y) + y) * fill.box.x) + x;
        static_cast<T*>(fill.to)[fill.allocation.is_array ? packed : plain_index(fill, stored)] = texel;
      }
    }
  }
}

template <class Channel>
auto fill_kernel_for(int channels) {
  return channels == 1 ? fill_kernel<Channel, 1> : (channels == 2 ? fill_kernel<Channel, 2> : fill_kernel<Channel, 4>);
}

__global__ void count_kernel(const uint4* words, std::uint64_t count, unsigned long long* total) {
  unsigned bits = 0;
  for (std::uint64_t i = (blockIdx.x * blockDim.x) + threadIdx.x; i < count;
       i += std::uint64_t{gridDim.x} * blockDim.x) {
    const uint4 word = words[i];
    bits += __popc(word.x) + __popc(word.y) + __popc(word.z) + __popc(word.w);
  }
  for (int lanes = 16; lanes > 0; lanes /= 2) bits += __shfl_xor_sync(~0U, bits, lanes);
  if (threadIdx.x % 32 == 0 && bits != 0) atomicAdd(total, bits);
}

__device__ std::uint64_t nanoseconds() {
  std::uint64_t now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// The timer ticks coarsely, so both ends wait for a tick. The cycle limit ends the kernel even if it stands still.
__global__ void clock_kernel(double* hz) {
  constexpr std::uint64_t span_ns = 60000;
  const long long give_up = clock64() + 20000000;
  const auto tick_after = [&](std::uint64_t time) {
    std::uint64_t now = nanoseconds();
    while (now <= time && clock64() < give_up) now = nanoseconds();
    return now;
  };
  const std::uint64_t start = tick_after(nanoseconds());
  const long long first_cycle = clock64();
  const std::uint64_t end = tick_after(start + span_ns);
  const long long cycles = clock64() - first_cycle;
  *hz = end > start ? 1e9 * static_cast<double>(cycles) / static_cast<double>(end - start) : 0;
}

}  // namespace

void fill_texels(const Fill& fill, cudaStream_t stream) {
  const Format format = fill.allocation.format;
  const auto kernel = format.channel_bytes() == 1   ? fill_kernel_for<std::uint8_t>(format.channels)
                      : format.channel_bytes() == 2 ? fill_kernel_for<std::uint16_t>(format.channels)
                                                    : fill_kernel_for<std::uint32_t>(format.channels);
  // About 32 thousand blocks, so that each thread has several texels.
  const auto z = std::min<std::int64_t>(fill.box.z, 1024);
  const auto y = std::min<std::int64_t>(fill.box.y, 32768 / z);
  const auto x = std::min<std::int64_t>(divide_up<std::int64_t>(fill.box.x, fill_threads), 32768 / (y * z));
  kernel<<<dim3(x, y, z), fill_threads, 0, stream>>>(fill);
  check(cudaGetLastError(), "filling an image");
}

void count_bits(const void* memory, std::uint64_t bytes, std::uint64_t* total, cudaStream_t stream) {
  count_kernel<<<1024, 256, 0, stream>>>(static_cast<const uint4*>(memory), bytes / 16,
                                         reinterpret_cast<unsigned long long*>(total));
  check(cudaGetLastError(), "counting");
}

void measure_clock(double* hz, cudaStream_t stream) {
  clock_kernel<<<1, 1, 0, stream>>>(hz);
  check(cudaGetLastError(), "measuring the clock");
}

}  // namespace texbench::gpu
