// Warps an image: each output pixel is one lookup of the source.
//
// A block makes a tile. A warp reads a compact patch of it, and a thread reads a batch of pixels before it stores any.
#if SHIFT
// The shift is the same everywhere, so the weights are constants, and neighbouring pixels share loads and blends.
#endif
#if PREFETCHES
// Each block first asks L2 for a later block's texels, since too few reads are in flight to keep DRAM busy.
#endif

#include "warp/pixels.cuh"
#if PREFETCHES
#include "warp/prefetch.cuh"
#endif
template <class Sample>
__device__ __forceinline__ void write_all(const Writer& write, const Sample& sample) {
#pragma unroll
  for (int first = 0; first < count; first += batch) {
    Pixel pixels[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k) pixels[k] = encode(sample(first + k));
#pragma unroll
    for (int k = 0; k < batch; k += group) write(first + k, pixels + k);
  }
}

#if PREFETCHES && TEXTURE
__device__ __forceinline__ void make_tile(int left, int top, input::Handle source, const input::Texel* memory,
                                          Channel* output) {
  prefetch(memory, left, top);
#else
__device__ __forceinline__ void make_tile(int left, int top, input::Handle source, Channel* output AND_MAP_PARAMETER) {
#if PREFETCHES
  prefetch(source, left, top);
#endif
#endif
  const int x = left + int(threadIdx.x) * run, y = top + int(threadIdx.y);
  const Writer write(output, left, top);
#if SHIFT
  const input::Taps u = input::taps_at<0>(origin_x), v = input::taps_at<1>(origin_y);
  if (left + u.first >= 0 && left + u.first + tile_width + u.count <= input::width && top + v.first >= 0 &&
      top + v.first + tile_height + v.count <= input::height) {
    const input::Texel* own = source + input::index(x + u.first, y + v.first, 0);
    write_all(write, [&](int k) {
      return input::blend(u, v, [&](int i, int j) {
        return input::widen(input::load(own + input::index(dx(k) + i - u.first, dy(k) + j - v.first, 0)));
      });
    });
  } else {
    write_all(write, [&](int k) {
      return input::blend(u, v, [&](int i, int j) { return input::texel(source, x + dx(k) + i, y + dy(k) + j, 0); });
    });
  }
#else
  write_all(write, [&](int k) {
    const float2 at = source_of(x, y, dx(k), dy(k) AND_MAP);
#if MIPMAP
    return input::read(source, at.x, at.y, level);
#else
    return input::read(source, at.x, at.y);
#endif
  });
#endif
}
