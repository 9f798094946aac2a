// Asks L2 for the texels of a later tile. A thread takes a row of the source, where that crosses the turned tile.
__device__ __forceinline__ void prefetch(const input::Texel* memory, int left, int top) {
#if TEXTURE
  constexpr int row_bytes = input::pitch * int(sizeof(input::Texel));
#else
  constexpr int row_bytes = input::width * int(sizeof(input::Texel));
#endif
  constexpr float half_x = tile_width / 2.0F, half_y = tile_height / 2.0F, area = right_x * down_y - right_y * down_x;
  if (top + ahead * tile_height >= output_height) return;
  const float2 middle = source_of(left, top, tile_width / 2, tile_height / 2 + ahead * tile_height);
  const float reach = half_x * fabsf(right_y) + half_y * fabsf(down_y) + 1;
  const float off = float(threadIdx.y * across + threadIdx.x) - reach;
  const int row = int(middle.y + off);
  if (off > reach || row < 0 || row >= input::height) return;
  // Between one pair of the tile's sides, and between the other.
  const float a = 1 / (fabsf(down_y) < 1e-6F ? 1e-6F : down_y), b = 1 / (fabsf(right_y) < 1e-6F ? 1e-6F : right_y);
  const float centre_a = off * down_x * a, half_a = fabsf(half_x * area * a);
  const float centre_b = off * right_x * b, half_b = fabsf(half_y * area * b);
  const auto byte = [&](float x) {
    return size_t(row) * row_bytes + int(fminf(fmaxf(middle.x + x, 0), input::width)) * sizeof(input::Texel);
  };
  constexpr size_t last = size_t(row_bytes) * input::height / 32 * 32;
  const size_t from = byte(fmaxf(centre_a - half_a, centre_b - half_b)) / 32 * 32;
  const size_t to = min((byte(fminf(centre_a + half_a, centre_b + half_b)) + 31) / 32 * 32, last);
  const char* bytes = reinterpret_cast<const char*>(memory);
#if __CUDA_ARCH__ >= 900
  if (from < to)
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(bytes + from), "r"(unsigned(to - from)));
#else
  for (size_t i = from; i < to; i += 32) asm volatile("prefetch.global.L2 [%0];" ::"l"(bytes + i));
#endif
}
