// Image warping: each output pixel is one interpolated read of the source.
#pragma once

#include "cubic.cuh"
#include "shared_tile.cuh"

enum class Order : std::uint8_t { nearest, bilinear, bicubic };

// From an output pixel to the source.
struct WarpMap {
  float2 origin, right, down;
  float2 centre;     // of the lens, in the source
  float distortion;  // per square texel from the centre

  [[nodiscard]] TEXBENCH_HD Coordinate affine(int x, int y) const {
    const auto u = static_cast<float>(x);
    const auto v = static_cast<float>(y);
    return {fmaf(v, down.x, fmaf(u, right.x, origin.x)), fmaf(v, down.y, fmaf(u, right.y, origin.y))};
  }

  [[nodiscard]] TEXBENCH_HD Coordinate through_lens(int x, int y) const {
    const Coordinate at = affine(x, y);
    const float u = at.x - centre.x;
    const float v = at.y - centre.y;
    const float stretch = distortion * fmaf(u, u, v * v);
    return {fmaf(u, stretch, at.x), fmaf(v, stretch, at.y)};
  }
};

struct WarpJob {
  View view;
  WarpMap map;
  const float2* coordinates;  // instead of the affine map, or null
  int width, height;
  bool eight_bits;
  void* output;
  texbench::Divisor tile_side;  // of a block's part of the source
  int tile_pitch, tile_texels;
};

// Row-major texels of three channels, which no load fetches at once.
template <Scalar scalar>
struct TripleTexels : texbench::Codec<scalar, 1> {
  static constexpr Edge edge = Edge::clamp;

  __device__ static Value<3> texel(const View& view, Tap x, Tap y, Tap /*z*/) {
    using Codec = texbench::Codec<scalar, 1>;
    const std::int64_t index = ((y.index + y.offset) * view.image.row_stride) + x.index;
    const auto* at = static_cast<const typename Codec::Texel*>(view.image.memory) + (3 * index) + (3 * x.offset);
    return {
        {Codec::widen(__ldg(at)).bits[0], Codec::widen(__ldg(at + 1)).bits[0], Codec::widen(__ldg(at + 2)).bits[0]}};
  }
};

template <Scalar scalar, int Channels, Layout layout>
using LoadedTexels = std::conditional_t<
    Channels == 3 && layout == Layout::row_major, TripleTexels<scalar>,
    texbench::PlainTexels<Path::ldg, texbench::Codec<scalar, Channels == 1 ? 1 : 4>, 2, layout, Edge::clamp>>;

template <int Channels>
using Texture2d = texbench::Hardware<Space::image, Path::tex2d, Channels == 1 ? 1 : 4, false>;

// The ways to read. `open` may work with the whole block, and gives the view that `read` takes.
struct Direct {
  static constexpr bool loads = false;
  static constexpr bool takes_maps = true;
  __device__ static const View& open(const WarpJob& job) { return job.view; }
};

template <class Texels>
struct Blended : Direct {
  static constexpr bool loads = Texels::edge == Edge::clamp;

  template <Order order>
  __device__ static auto read(const View& view, Coordinate at) {
    if constexpr (order == Order::nearest) return texbench::read_nearest<Texels, Space::image>(view, at);
    if constexpr (order == Order::bilinear) return texbench::read_blended<Texels, Space::image>(view, at);
    if constexpr (order == Order::bicubic) return read_cubic<Texels>(view, at);
  }
};

template <int Channels>
struct Filtered : Direct {
  template <Order order>
  __device__ static auto read(const View& view, Coordinate at) {
    if constexpr (order == Order::bicubic) return read_cubic_filtered<Texture2d<Channels>>(view, at);
    if constexpr (order != Order::bicubic) return Texture2d<Channels>::read(view, at);
  }
};

template <int Channels>
struct Gathered : Direct {
  template <Order order>
  __device__ static auto read(const View& view, Coordinate at) {
    if constexpr (order == Order::bicubic) return read_cubic_gathered<Channels>(view, at);
    if constexpr (order != Order::bicubic) return texbench::read_gathered<Channels>(view, at);
  }
};

inline constexpr int warp_rows_per_thread = 4;
inline constexpr int warp_tile = 32;  // the side of a staging block's output
inline constexpr int warp_tile_threads = warp_tile * warp_tile / warp_rows_per_thread;

// Copies the bounding box of the block's reads to shared memory, converting each texel once.
template <int Channels>
struct Staged : Blended<SharedTexels<Channels>> {
  using Tile = SharedTexels<Channels>;
  static constexpr bool takes_maps = false;

  __device__ static View open(const WarpJob& job) {
    const auto first = [](unsigned block, float slope) {
      return static_cast<int>(block * warp_tile) + (slope < 0 ? warp_tile - 1 : 0);
    };
    const WarpMap& map = job.map;
    const int left =
        __float2int_rd(map.affine(first(blockIdx.x, map.right.x), first(blockIdx.y, map.down.x)).x - 0.5F) - 1;
    const int top =
        __float2int_rd(map.affine(first(blockIdx.x, map.right.y), first(blockIdx.y, map.down.y)).y - 0.5F) - 1;
    if (job.eight_bits) {
      copy<LoadedTexels<Scalar::unorm8, Channels, Layout::row_major>>(job, left, top);
    } else {
      copy<LoadedTexels<Scalar::f32, Channels, Layout::row_major>>(job, left, top);
    }
    __syncthreads();
    return Tile::view_of(left, top, job.tile_pitch);
  }

 private:
  template <class Texels>
  __device__ static void copy(const WarpJob& job, int left, int top) {
    constexpr int batch = Channels == 1 ? 5 : 3;
    TEXBENCH_ROLLED
    for (auto i = static_cast<int>((threadIdx.y * warp_tile) + threadIdx.x); i < job.tile_texels;
         i += batch * warp_tile_threads) {
      Value<Channels> values[batch];
      int places[batch];
      TEXBENCH_UNROLL
      for (int k = 0; k < batch; ++k) {
        const int texel = min(i + (k * warp_tile_threads), job.tile_texels - 1);
        const int x = job.tile_side.remainder(texel);
        const int y = job.tile_side.quotient(texel);
        places[k] = (y * job.tile_pitch) + x;
        values[k] = Texels::texel(job.view, {__viaddmin_s32_relu(left, x, job.view.axes[0].last)},
                                  {__viaddmin_s32_relu(top, y, job.view.axes[1].last)}, {});
      }
      TEXBENCH_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (i + (k * warp_tile_threads) < job.tile_texels) Tile::tile()[places[k]] = {Texels::scale(values[k])};
      }
    }
  }
};

template <Scalar scalar, int Channels, int Read>
__device__ __forceinline__ void write_pixel(void* output, int index, Value<Read> value) {
  using Channel = texbench::Stored<Format{scalar}.channel_bytes()>;
  if constexpr (scalar == Scalar::unorm8) {
    // Adding 2^23 rounds, and leaves the byte in the low bits.
    TEXBENCH_UNROLL
    for (auto& bits : value.bits) bits = texbench::bits_of(fmaf(__saturatef(float_of(bits)), 255, 8388608));
  }
  if constexpr (Channels == 4) {
    const auto [r, g, b, a] = value.bits;
    if constexpr (scalar == Scalar::f32) {
      static_cast<uint4*>(output)[index] = {r, g, b, a};
    } else {
      static_cast<unsigned*>(output)[index] = __byte_perm(__byte_perm(r, g, 0x40), __byte_perm(b, a, 0x40), 0x5410);
    }
  } else {
    Channel* pixel = static_cast<Channel*>(output) + (std::int64_t{index} * Channels);
    TEXBENCH_UNROLL
    for (int c = 0; c < Channels; ++c) pixel[c] = static_cast<Channel>(value.bits[c]);
  }
}

// The launch bounds that set a kernel's registers. Held to 32, one that loads waits for each pixel's loads before the
// next's. Row-major texels of one channel are fastest with 40, and the rest with up to 64.
template <class Way>
struct Bounds {
  static constexpr bool lean = std::is_same_v<Way, Blended<LoadedTexels<Scalar::f32, 1, Layout::row_major>>> ||
                               std::is_same_v<Way, Blended<LoadedTexels<Scalar::unorm8, 1, Layout::row_major>>>;
  static constexpr int threads = lean ? 256 : 1024;
  static constexpr int blocks = lean ? 6 : (Way::loads ? 1 : 0);
};

template <class Way, Order order, int Channels>
__global__ void __launch_bounds__(Bounds<Way>::threads, Bounds<Way>::blocks)
    warp_kernel(const __grid_constant__ WarpJob job) {
  const View& view = Way::open(job);
  const auto x = static_cast<int>((blockIdx.x * blockDim.x) + threadIdx.x);
  if (x >= job.width) return;
  // A bicubic read has loads enough in flight by itself.
  constexpr int batch = order == Order::bicubic ? 1 : warp_rows_per_thread;
  TEXBENCH_ROLLED
  for (int first = 0; first < warp_rows_per_thread; first += batch) {
    const auto row = [&](int k) {
      return static_cast<int>((((blockIdx.y * warp_rows_per_thread) + first + k) * blockDim.y) + threadIdx.y);
    };
    Coordinate at[batch];
    TEXBENCH_UNROLL
    for (int k = 0; k < batch; ++k) at[k] = job.map.affine(x, row(k));
    if (Way::takes_maps && job.coordinates != nullptr) {
      TEXBENCH_UNROLL
      for (int k = 0; k < batch; ++k) {
        const float2 mapped = __ldg(job.coordinates + ((min(row(k), job.height - 1) * job.width) + x));
        at[k] = {mapped.x, mapped.y};
      }
    }
    decltype(Way::template read<order>(view, {})) values[batch];
    TEXBENCH_UNROLL
    for (int k = 0; k < batch; ++k) values[k] = Way::template read<order>(view, at[k]);
    const auto write = [&](auto scalar) {
      TEXBENCH_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (row(k) < job.height)
          write_pixel<decltype(scalar)::value, Channels>(job.output, (row(k) * job.width) + x, values[k]);
      }
    };
    if (job.eight_bits) {
      write(std::integral_constant<Scalar, Scalar::unorm8>{});
    } else {
      write(std::integral_constant<Scalar, Scalar::f32>{});
    }
  }
}

static __global__ void lens_kernel(WarpMap map, int width, int count, float2* coordinates) {
  const std::int64_t i = (std::int64_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  if (i >= count) return;
  const Coordinate at = map.through_lens(static_cast<int>(i) % width, static_cast<int>(i) / width);
  coordinates[i] = {at.x, at.y};
}
