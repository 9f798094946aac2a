// Warps an image through shared memory, from the source as it is.
//
#if ENGINE
// A block makes a tile. The copy engine of sm_90 brings the raw bytes under it, and the block blends from there.
#elif PAIRED
// A block makes a tile. It copies the bytes under it, each beside the one below, and blends from there.
#elif TURNED
// A block makes a tile. It copies the raw bytes under it, 16 at a time and only where the turned tile reaches, and
// blends from there.
#else
// A block makes a tile. It copies the raw bytes under it, 16 at a time, and blends from there.
#endif
#if AFFINE
// The room for them is sized for this matrix.
#else
// A block whose texels lie too far apart for the room reads them where they are.
#endif
#if SPLIT
// The block also makes the tile below, by the texture unit, so that both units are busy.
#endif
// The source must be aligned to 16 bytes.

#include "warp/pixels.cuh"
#include "shared.cuh"
// Texels, with both ends included.
struct Box {
  int left, top, right, bottom;
};

#if PAIRED
#include "warp/paired.cuh"
#else
#include "warp/box.cuh"
#if FIXED_POINT
#include "warp/bytes.cuh"
#endif
#endif
template <int axis>
__device__ __forceinline__ input::Taps taps_of(float x) {
#if CLAMP && !CLAMPS_EARLY || BORDER
  // Further out, all taps read the same.
  const float margin = float(input::taps_at<axis>(0).count) / 2 + 1;
  x = fminf(fmaxf(x, -margin), input::side(axis) + margin);
#endif
  return input::taps_at<axis>(x);
}

#if !FIXED_POINT || !AFFINE
__device__ __forceinline__ Pixel pixel_at(Box box, float2 at) {
  const input::Taps u = taps_of<0>(at.x), v = taps_of<1>(at.y);
#if FIXED_POINT
  const auto fixed = [](input::Taps taps, int from) {
    return (taps.first - from) * 65536 + (__float_as_int(fmaf(taps.fraction, 65536, 8388608)) - 0x4b000000);
  };
  return blend_bytes(first_texel(box), fixed(u, box.left), fixed(v, box.top));
#else
  const unsigned origin = first_texel(box) - unsigned(box.top) * pitch - unsigned(box.left) * pixel_bytes;
  const unsigned first = origin + unsigned(v.first) * pitch + unsigned(u.first) * pixel_bytes;
  return encode(input::blend(u, v, [&](int i, int j) {
    return input::widen(shared_at<input::Bits>(first, (j - v.first) * pitch + (i - u.first) * pixel_bytes));
  }));
#endif
}

#endif
#if SPLIT || !AFFINE
__device__ __forceinline__ Pixel pixel_of(input::Value value) {
#if FIXED_POINT && ONE_BYTE
  // In the third byte, where `blend_bytes` leaves it.
  return {{__float_as_uint(tiny_fma(value, __uint_as_float(255 << 16), __uint_as_float(0x8000)))}};
#else
  return encode(value);
#endif
}

#endif
template <int batch = count % 4 == 0 ? 4 : group, class Make>
__device__ __forceinline__ void write_all(const Writer& write, const Make& pixel) {
#pragma unroll
  for (int first = 0; first < count; first += batch) {
    Pixel pixels[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k) pixels[k] = pixel(first + k);
#pragma unroll
    for (int k = 0; k < batch; k += group) write(first + k, pixels + k);
  }
}

#if SPLIT
#include "warp/lower_tile.cuh"

#endif
#if AFFINE
#include "warp/staged_affine.cuh"
#else
#include "warp/staged_mapped.cuh"
#endif
