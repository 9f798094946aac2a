#include "shape"
constexpr int threads = across * down, count = columns * rows;
constexpr int tile_width = across * columns, tile_height = down * rows;
constexpr int pixel_bytes = channels * int(sizeof(Channel));

// From a thread's first pixel to its k-th. Runs lie a block's width apart, so that a warp reads a compact patch.
__device__ constexpr int dx(int k) { return k % columns / run * (across * run) + k % run; }
__device__ constexpr int dy(int k) { return k / columns * down; }

#include "encode.cuh"
#if ONE_BYTE && STORES_RUNS || STORES_TRANSPOSED
__device__ __forceinline__ unsigned word_of(const Pixel* four) {
#if FIXED_POINT
  constexpr unsigned pick = 0x62;
#else
  constexpr unsigned pick = 0x40;
#endif
  return __byte_perm(__byte_perm(four[0].words[0], four[1].words[0], pick),
                     __byte_perm(four[2].words[0], four[3].words[0], pick), 0x5410);
}

#endif
struct Writer {
  char* first;
  int room_x, room_y;

  __device__ __forceinline__ Writer(Channel* output, int left, int top) {
    const unsigned lane = threadIdx.x;
    const int y = top + int(threadIdx.y);
#if STORES_TRANSPOSED
    const int x = left + int(lane % 4 * across + lane / 4 * 4);
#else
    const int x = left + int(lane) * run;
#endif
    first = reinterpret_cast<char*>(output) + (size_t(unsigned(y)) * output_width + unsigned(x)) * pixel_bytes;
    room_x = output_width - x, room_y = output_height - y;
#if STORES_TRIPLES
    first += lane % 4 == 3 ? -1 : int(lane % 4);
#endif
#if PREFETCHES
    // Or the compiler works the address out again, in a branch around each store.
    asm("" : "+l"(first));
    __builtin_assume(__isGlobal(first));
#endif
  }

  template <class Stored>
  __device__ __forceinline__ void put(int k, Stored stored, int place = 0) const {
    const bool fits_x = output_width % tile_width == 0 || dx(k) < room_x;
    const bool fits_y = output_height % tile_height == 0 || dy(k) < room_y;
    const long long offset = (1LL * dy(k) * output_width + dx(k)) * pixel_bytes;
    if (fits_x && fits_y) store(reinterpret_cast<Stored*>(first + offset) + place, stored);
  }

  // The group that starts with the thread's k-th pixel.
  __device__ __forceinline__ void operator()(int k, const Pixel* pixels) const {
#if STORES_TRANSPOSED
    // Four lanes transpose their 4x4 bytes, so that each stores a word.
    unsigned word = word_of(pixels);
    word = __byte_perm(word, __shfl_xor_sync(~0U, word, 1), threadIdx.x & 1 ? 0x3715 : 0x6240);
    put(k, __byte_perm(word, __shfl_xor_sync(~0U, word, 2), threadIdx.x & 2 ? 0x3276 : 0x5410));
#elif STORES_TRIPLES
    // Four lanes' pixels make three words. The last lane stores the third again, which is cheaper than a branch.
    const unsigned lane = threadIdx.x % 4, own = pixels[0].words[0];
    const unsigned other = __shfl_sync(~0U, own, lane == 3 ? 2 : int(lane) + 1, 4);
    put(k, __byte_perm(own, other, unsigned(0x2106654254214210 >> (16 * lane))));
#elif STORES_RUNS && ONE_BYTE
    put(k, word_of(pixels));
#elif STORES_RUNS && THREE_BYTES
    put(k, __byte_perm(pixels[0].words[0], pixels[1].words[0], 0x4210), 0);
    put(k, __byte_perm(pixels[1].words[0], pixels[2].words[0], 0x5421), 1);
    put(k, __byte_perm(pixels[2].words[0], pixels[3].words[0], 0x6542), 2);
#elif STORES_RUNS && TWO_BYTES
    STORED stored;
#pragma unroll
    for (int i = 0; i < run; i += 2) {
      reinterpret_cast<unsigned*>(&stored)[i / 2] = __byte_perm(pixels[i].words[0], pixels[i + 1].words[0], 0x5410);
    }
    put(k, stored);
#elif STORES_CHANNELS
#pragma unroll
    for (int c = 0; c < channels; ++c) {
      Channel one;
      memcpy(&one, reinterpret_cast<const char*>(pixels) + c * sizeof one, sizeof one);
      put(k, one, c);
    }
#elif ONE_BYTE && FIXED_POINT
    put(k, Channel(pixels[0].words[0] >> 16));
#else
    STORED stored;
    memcpy(&stored, pixels, sizeof stored);
    put(k, stored);
#endif
  }
};
