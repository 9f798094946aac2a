#include "extremes.cuh"
__device__ __forceinline__ void make_tile(int left, int top, input::Handle source,
#if ENGINE
                                          const TensorMap& boxes,
#elif SPLIT
                                          unit::Handle texture,
#endif
                                          Channel* output AND_MAP_PARAMETER) {
#if SPLIT
  make_lower_tile(left, top, texture, output AND_MAP);
#endif
  const int x = left + int(threadIdx.x) * run, y = top + int(threadIdx.y);
  float2 at[count];
#pragma unroll
  for (int k = 0; k < count; ++k) at[k] = source_of(x, y, dx(k), dy(k) AND_MAP);
  float2 least = at[0], most = at[0];
#pragma unroll
  for (int k = 1; k < count; ++k) {
    least = {fminf(least.x, at[k].x), fminf(least.y, at[k].y)}, most = {fmaxf(most.x, at[k].x), fmaxf(most.y, at[k].y)};
  }
  const input::Taps last_x = taps_of<0>(most.x), last_y = taps_of<1>(most.y);
  int ends[]{taps_of<0>(least.x).first, taps_of<1>(least.y).first, -last_x.first, -last_y.first};
  block_least(ends, int(threadIdx.y * across + threadIdx.x));
  const Box box{ends[0], ends[1], last_x.count - 1 - ends[2], last_y.count - 1 - ends[3]};

  const Writer write(output, left, top);
  if (box.right - box.left >= box_columns || box.bottom - box.top >= box_rows) {
    return write_all(write, [&](int k) { return pixel_of(input::read(source, at[k].x, at[k].y)); });
  }
#if ENGINE && CLAMPS_EARLY
  fetch_box(boxes, box);
#elif ENGINE
  if (lies_inside(box)) {
    fetch_box(boxes, box);
  } else {
    copy_box(source, box, [](int, int, int) { return false; });
  }
#else
  copy_box(source, box, [](int, int, int) { return false; });
#endif
  write_all(write, [&](int k) { return pixel_at(box, at[k]); });
}
