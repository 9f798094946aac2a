// Draws a textured plane that recedes from the eye.
//
// A pixel covers a long, narrow patch of it. An anisotropic filter makes a row of trilinear taps along that patch.

extern "C" __global__ void draw(input::Handle plane, uchar4* picture) {
  const int x = int(blockIdx.x * blockDim.x + threadIdx.x), y = int(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= width || y >= height) return;
  const Footprint patch(x, y);
#if BY_UNIT
  const float4 value = input::read(plane, patch.at.x, patch.at.y, patch.across, patch.down);
#else
  float taps = ceilf(patch.taps()), level = __log2f(patch.length() / patch.taps()), share = __fdividef(1, taps);
#if MOVES_LEVEL
  level = fminf(fmaxf(level + level_bias, min_level), max_level);
#endif
  float4 value{};
  for (float tap = 0.5F; tap < taps; ++tap) {
    const float along = fmaf(tap, share, -0.5F);
    const float4 one =
        input::read(plane, fmaf(along, patch.down.x, patch.at.x), fmaf(along, patch.down.y, patch.at.y), level);
    value = {fmaf(share, one.x, value.x), fmaf(share, one.y, value.y), fmaf(share, one.z, value.z),
             fmaf(share, one.w, value.w)};
  }
#endif
  const auto byte = [](float number) { return (unsigned char)(__float_as_uint(fmaf(number, 255, 12582912))); };
  picture[y * width + x] = {byte(value.x), byte(value.y), byte(value.z), byte(value.w)};
}
