constexpr int piece_bytes = 16, row_bytes = input::width * pixel_bytes;

// Where a row starts within 16 bytes. It starts at the same place in shared memory, so that pieces are whole in both.
__device__ __forceinline__ int skew(int y) { return y * (row_bytes % 16) & 15; }

// The address in shared memory of a box's first texel.
__device__ __forceinline__ unsigned first_texel(Box box) {
#if SKEWED
  return shared_start() + 16 + skew(box.top) + (box.left * pixel_bytes & 15);
#else
  return shared_start() + (box.left * pixel_bytes & 15);
#endif
}

#if !CLAMPS_EARLY || !ENGINE
#include "copy_piece.cuh"
#if !CLAMPS_EARLY || SKEWED
// Texel by texel: the 16 bytes of row y from `byte` on.
#if WORD_TEXELS && !CLAMPS_EARLY && !BORDER && !MIXED
__device__ __forceinline__ void address_piece(input::Handle source, int, int, unsigned to, int byte, int y) {
#pragma unroll
  for (int i = 0; i < 16; i += pixel_bytes) {
    const input::Texel* from = source + input::index(input::place<0>((byte + i) / pixel_bytes), input::place<1>(y), 0);
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to + i), "l"(from), "n"(pixel_bytes));
#else
    shared_at<input::Bits>(to + i) = input::load(from);
#endif
  }
}
#else
__device__ __noinline__ void address_piece(input::Handle source, int left, int right, unsigned to, int byte, int y) {
  const int first = (byte >= 0 ? byte : byte - pixel_bytes + 1) / pixel_bytes;
#pragma unroll 4
  for (int x = max(first, left); x <= right && x * pixel_bytes < byte + 16; ++x) {
    shared_at<input::Bits>(to + (x * pixel_bytes - byte)) = input::stored(source, x, y, 0);
  }
}
#endif

// The same piece, of a box that reaches an edge.
__device__ __forceinline__ void copy_edge_piece(input::Handle source, Box box, unsigned to, int byte, int y) {
#if CLAMPS_EARLY || BORDER || MIXED
  const int row = y;
#else
  const int row = input::place<1>(y);
#endif
#if WRAP
  const int within = (byte % row_bytes + row_bytes) % row_bytes;
  const bool is_plain = within + 16 <= row_bytes;
#else
  const int within = byte;
  const bool is_plain = (byte >= 0 || box.left >= 0) && (byte + 16 <= row_bytes || box.right < input::width);
#endif
  const long long from = 1LL * row * row_bytes + within;
  if (is_plain && unsigned(row) < input::height && from % 16 == 0 && from >= 0 &&
      from + 16 <= 1LL * row_bytes * input::height) {
    copy_piece(to, reinterpret_cast<const char*>(source) + from);
  } else {
    address_piece(source, box.left, box.right, to, byte, y);
  }
}

#endif
// Whether no piece needs an address mode, or reaches past the source's end.
__device__ __forceinline__ bool lies_inside([[maybe_unused]] Box box) {
#if SKEWED
  return box.left >= 0 && box.top >= 0 && box.right < input::width && box.bottom < input::height - 1;
#elif CLAMPS_EARLY
  return true;
#else
  return box.left >= 0 && box.top >= 0 && box.right < input::width && box.bottom < input::height;
#endif
}

// `misses(byte, top, row)` may spare a piece of the row `top + row`.
template <class Misses>
__device__ __forceinline__ void copy_box(input::Handle source, Box box, const Misses& misses) {
  constexpr int rows_at_once = threads / pieces;
  const unsigned thread = threadIdx.y * across + threadIdx.x;
  const int own_row = int(thread / pieces);
  const int start = (box.left * pixel_bytes & ~15) + int(thread % pieces) * 16, end = (box.right + 1) * pixel_bytes;
  const unsigned to = first_texel(box) + (start - box.left * pixel_bytes) + own_row * pitch;
  const int top = box.top + own_row;
  if (own_row < rows_at_once && lies_inside(box)) {
    const char* from = reinterpret_cast<const char*>(source) + (1LL * top * row_bytes + start);
#pragma unroll
    for (int row = 0; row < box_rows; row += rows_at_once) {
      const int back = skew(top + row);
      if (!misses(start - back, top, row) & (start - back < end) & (row <= box.bottom - top))
        copy_piece(to + row * pitch - back, from + (1LL * row * row_bytes - back));
    }
  }
#if !CLAMPS_EARLY || SKEWED
#pragma unroll 1
  for (int y = top; own_row < rows_at_once && !lies_inside(box) && y <= box.bottom; y += rows_at_once) {
    if (start - skew(y) < end) copy_edge_piece(source, box, to + (y - top) * pitch - skew(y), start - skew(y), y);
  }
#endif
  commit_pieces();
#if !SPLIT || !AFFINE
  await_pieces<0>();
#endif
}

#endif
#if ENGINE
// Has the copy engine bring all that there is room for. One thread asks, and all wait.
__device__ __forceinline__ void fetch_box(const TensorMap& boxes, Box box) {
  const unsigned barrier = shared_start() + (box_rows + 1) * pitch + 32;
  if (threadIdx.x + threadIdx.y == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrier));
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "n"(box_rows * pitch));
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::"r"(
            shared_start()),
        "l"(&boxes), "r"((box.left * pixel_bytes & ~15) / 4), "r"(box.top), "r"(barrier)
        : "memory");
  }
  __syncthreads();
  const long long start = clock64();
  while (true) {
    unsigned has_come;
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                 : "=r"(has_come)
                 : "r"(barrier)
                 : "memory");
    if (has_come != 0) return;
    if (clock64() - start > 1LL << 32) __trap();  // the map doesn't describe this box
  }
}

#endif
