#include "backproject/voxels.cuh"
#include "shared.cuh"
#include "copy_piece.cuh"
// Shared memory has three slots for a block's shadow, so that two are on their way while one is read. What the block
// knows of each view follows.
constexpr int texel_bytes = int(sizeof(input::Texel)), piece_texels = 16 / texel_bytes;
constexpr int plane_bytes = tile_rows * pitch * texel_bytes, slot_bytes = planes * plane_bytes;
constexpr float bias = 12582912;  // adding it leaves a number's whole part in the low bits

struct alignas(16) Box {
  unsigned first, first_mirrored;  // bytes into the projection
  unsigned columns, rows;
};

__device__ __forceinline__ float4& note_of(int view) {
  return shared_at<float4>(shared_start() + 32 * view, 3 * slot_bytes);
}
__device__ __forceinline__ Box& box_of(int view) {
  return shared_at<Box>(shared_start() + 32 * view, 3 * slot_bytes + 16);
}

// For the places from `least` to `most`, where texel i lies at i. Gives the address that texel (0, 0) has in the first
// slot, less what `bias` adds to one.
__device__ __forceinline__ unsigned note_box(int view, float2 least, float2 most) {
  const unsigned left = unsigned(least.x - 0.01F) / piece_texels * piece_texels, top = unsigned(least.y - 0.01F);
  const Box box{(top * bins + left) * texel_bytes, ((rows - 1 - top) * bins + left) * texel_bytes,
                unsigned(most.x + 0.01F) + 2 - left, unsigned(most.y + 0.01F) + 2 - top};
  // The magnification is too strong for the room.
  if (box.columns > min(pitch / piece_texels * piece_texels, 40) || box.rows > tile_rows) __trap();
  box_of(view) = box;
  return shared_start() - ((0x4b400000U + top) * pitch + 0x4b400000U + left) * texel_bytes;
}

__device__ __forceinline__ void stage(const char* projection, int view, int slot) {
  constexpr unsigned lanes = 32 / piece_texels, rows_at_once = 256 / lanes, spare = 8 / piece_texels;
  const Box box = box_of(view);
  // The pieces at (x, y) and every `step` rows below.
  const auto copy = [&](unsigned x, unsigned y, unsigned step) {
    if (x >= box.columns) return;
    const unsigned to = shared_start() + slot * slot_bytes + (y * pitch + x) * texel_bytes;
    const char* from = projection + (box.first + (x + y * bins) * texel_bytes);
#if TWO_PLANES
    // For the slices opposite, upside down, so that both are read alike.
    const char* mirrored = projection + (box.first_mirrored + (x - y * bins) * texel_bytes);
#endif
#pragma unroll
    for (int row = 0; row < tile_rows; row += int(step)) {
      if (row >= int(box.rows - y)) continue;
      copy_piece(to + row * pitch * texel_bytes, from + row * bins * texel_bytes);
#if TWO_PLANES
      copy_piece(to + row * pitch * texel_bytes + plane_bytes, mirrored - row * bins * texel_bytes);
#endif
    }
  };
  copy(threadIdx.x % lanes * piece_texels, threadIdx.x / lanes, rows_at_once);
  if (box.columns > 32) {
    // Asked for here, so that no register is kept for this rare case.
    unsigned thread;
    asm volatile("mov.u32 %0, %%tid.x;" : "=r"(thread));
    copy(32 + thread % spare * piece_texels, thread / spare, 256 / spare);
  }
}

// Calls `use(view, slot_offset)` for each of `count` views from `first` on, once its shadow is in shared memory.
// Calls `pause()` after every `run` of them, and after the last.
template <int run, class Use, class Pause>
__device__ __forceinline__ void for_each_view(input::Handle projections, int first, int count, const Use& use,
                                              const Pause& pause) {
  const auto start = [&](int view, int slot) {
    if (view < count) stage(reinterpret_cast<const char*>(projections), first + view, slot);
    projections += input::height * bins;
    commit_pieces();
  };
  __syncthreads();
  start(0, 0), start(1, 1);
#pragma unroll 1
  for (int view = 0, slot = 0; view < count; pause()) {
#pragma unroll 1
    do {
      await_pieces<1>();
      start(view + 2, slot == 0 ? 2 : slot - 1);
      use(first + view, slot * slot_bytes);
      slot = slot == 2 ? 0 : slot + 1;
    } while (++view < count && unsigned(view) % run != 0);
  }
}
