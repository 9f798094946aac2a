__device__ constexpr float size_of(float x) { return x < 0 ? -x : x; }
static_assert(size_of(right_x) * (tile_width - 1) + size_of(down_x) * (tile_height - 1) < box_columns - 1 &&
                  size_of(right_y) * (tile_width - 1) + size_of(down_y) * (tile_height - 1) < box_rows - 1,
              "another matrix needs other room");

#if FIXED_POINT
// Coordinates in 16.16 from the box's first texel. One instruction both adds a pixel's offset and clamps.
template <int axis>
struct Fixed {
  static constexpr double right = axis == 0 ? right_x : right_y, below = axis == 0 ? down_x : down_y;
  int own, last;

  __device__ static constexpr long long rounded(double x) { return static_cast<long long>(x + (x < 0 ? -0.5 : 0.5)); }

  __device__ __forceinline__ Fixed(int left, int top, int first) {
    constexpr long long origin = rounded(((axis == 0 ? origin_x : origin_y) - 0.5) * 0x1p32) + 0x8000;
    const long long corner = origin + left * rounded(right * 0x1p32) + top * rounded(below * 0x1p32);
    own =
        max(min(int(corner >> 32) - first, 1 << 14), -(1 << 14)) * 65536 + int(unsigned(corner) >> 16) +
        __float2int_rn(fmaf(float(threadIdx.x), float(right * run * 65536), float(threadIdx.y) * float(below * 65536)));
#if CLAMPS_EARLY
    last = min(input::side(axis) - 1 - first, 1 << 14) << 16;
#elif CLAMP || BORDER
    last = min(input::side(axis) + 1 - first, 1 << 14) << 16;
#else
    last = 1 << 30;
#endif
  }

  __device__ __forceinline__ unsigned operator()(int k) const {
    return __viaddmin_s32_relu(own, int(rounded((dx(k) * right + dy(k) * below) * 65536)), last);
  }
};

#endif
__device__ __forceinline__ void make_tile(int left, int top, [[maybe_unused]] input::Handle source,
#if ENGINE
                                          const TensorMap& boxes,
#elif SPLIT
                                          unit::Handle texture,
#endif
                                          Channel* output) {
  constexpr float half_x = (tile_width - 1) / 2.0F, half_y = (tile_height - 1) / 2.0F;
  constexpr float reach_x = size_of(right_x) * half_x + size_of(down_x) * half_y + slack;
  constexpr float reach_y = size_of(right_y) * half_x + size_of(down_y) * half_y + slack;
  const float2 corner = source_of(left, top, 0, 0);
  const float2 middle{corner.x + (half_x * right_x + half_y * down_x), corner.y + (half_x * right_y + half_y * down_y)};
  const input::Taps last_x = taps_of<0>(middle.x + reach_x), last_y = taps_of<1>(middle.y + reach_y);
  Box box{taps_of<0>(middle.x - reach_x).first, taps_of<1>(middle.y - reach_y).first, 0, 0};
  box.right = min(last_x.first + last_x.count, box.left + box_columns) - 1;
  box.bottom = min(last_y.first + last_y.count, box.top + box_rows) - 1;

#if ENGINE && CLAMPS_EARLY
  fetch_box(boxes, box);
#elif ENGINE
  if (lies_inside(box)) {
    fetch_box(boxes, box);
  } else {
    copy_box(source, box, [](int, int, int) { return false; });
  }
#elif TURNED
  // A clamped coordinate leaves the turned tile.
  const bool is_whole = min(box.left, box.top) > 0 && box.right < input::width - 1 && box.bottom < input::height - 1;
  copy_box(source, box, [&](int byte, int first_row, int row) {
    // From the tile's middle to the piece's, and how far from that a lookup still needs the piece.
    constexpr float area = size_of(right_x * down_y - right_y * down_x),
                    straddle = 16 % pixel_bytes == 0 ? -0.5F : 0.5F;
    const float u = float(byte + piece_bytes / 2) * (1.0F / pixel_bytes) - middle.x,
                v = float(first_row) + 0.5F - middle.y;
    const float near_x = piece_bytes / 2.0F / pixel_bytes + straddle + float(last_x.count + 1) / 2 + slack;
    const float near_y = float(last_y.count + 1) / 2 + slack;
    const float most_x = is_whole ? half_x * area + near_x * size_of(down_y) + near_y * size_of(down_x) : 1e30F;
    const float most_y = is_whole ? half_y * area + near_x * size_of(right_y) + near_y * size_of(right_x) : 1e30F;
    return (fabsf(fmaf(v, -down_x, u * down_y) - float(row) * down_x) > most_x) |
           (fabsf(fmaf(v, right_x, -u * right_y) + float(row) * right_x) > most_y);
  });
#else
  copy_box(source, box, [](int, int, int) { return false; });
#endif
#if SPLIT
  // While the box is on its way.
  make_lower_tile(left, top, texture, output);
#if PAIRED
  __syncthreads();
#else
  await_pieces<0>();
#endif
#endif

#if FIXED_POINT
  const Fixed<0> u(left, top, box.left);
  const Fixed<1> v(left, top, box.top);
  write_all(Writer(output, left, top), [&](int k) { return blend_bytes(first_texel(box), u(k), v(k)); });
#else
  const int x = left + int(threadIdx.x) * run, y = top + int(threadIdx.y);
  write_all(Writer(output, left, top), [&](int k) { return pixel_at(box, source_of(x, y, dx(k), dy(k))); });
#endif
}
