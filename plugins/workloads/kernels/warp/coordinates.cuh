#include "constants"

// Where the pixel (x + dx, y + dy) reads. With constant offsets, a thread's pixels share most of the arithmetic.
__device__ __forceinline__ float2 source_of(int x, int y, int dx, int dy AND_MAP_PARAMETER) {
#if MAPPED
  // Pixels beyond the output repeat its last.
  const size_t column = min(x + dx, output_width - 1), row = min(y + dy, output_height - 1);
#if CHROMA
  // The map is the luma's. A chroma sample lies amid four of its pixels.
  const float2 luma = __ldg(map + (row * 4 * output_width + 2 * column));
  return {fmaf(luma.x, 0.5F, 0.25F), fmaf(luma.y, 0.5F, 0.25F)};
#else
  return __ldg(map + (row * output_width + column));
#endif
#elif PERSPECTIVE
  // Pixels beyond the output repeat its last, since the horizon may lie there.
  const float u = fminf(float(x) + float(dx), output_width - 1), v = fminf(float(y) + float(dy), output_height - 1);
  float nearness = fmaf(v, down_w, fmaf(u, right_w, origin_w));
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(nearness));
  return {__fmul_rn(fmaf(v, down_x, fmaf(u, right_x, origin_x)), nearness),
          __fmul_rn(fmaf(v, down_y, fmaf(u, right_y, origin_y)), nearness)};
#else
  const float u = float(x) + float(dx), v = float(y) + float(dy);
  return {fmaf(v, down_x, fmaf(u, right_x, origin_x)), fmaf(v, down_y, fmaf(u, right_y, origin_y))};
#endif
}
