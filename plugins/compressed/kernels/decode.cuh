#if RAMPS || BC3
// Half a block: two ends, and three bits a texel. The steps between the ends are the texture unit's, which are uneven.
__device__ __forceinline__ float ramp(unsigned low, unsigned high, int texel) {
  const unsigned from = low & 255, to = low >> 8 & 255;
  const unsigned index = unsigned((1ULL * high << 32 | low) >> (16 + 3 * texel)) & 7;
  // In 257ths, but for the second end.
#if BC3
  const unsigned steps =
      from > to ? __byte_perm(0x49240000, 0xddb89170, index) : __byte_perm(0x61300000, 0xd1a0, index);
#else
  const unsigned steps =
      from > to ? __byte_perm(0x48240000, 0xddb99071, index) : __byte_perm(0x60300000, 0xd1a1, index);
#endif
  if (from <= to && index >= 6) return float(index - 6);
  const float share = index == 1 ? 1 : float(steps & 255) * (1.0F / 257);
  return fmaf(share, float(to) - float(from), float(from)) * (1.0F / 255);
}

#endif
#if COLOURS
// Two ends of 5, 6 and 5 bits, and two bits a texel.
__device__ __forceinline__ float4 colour(unsigned ends, unsigned indices, int texel) {
  const unsigned from = ends & 0xffff, to = ends >> 16, index = indices >> 2 * texel & 3;
  float share = index < 2 ? float(index) : float(index - 1) * (1.0F / 3);
  float green_share = index < 2 ? share : index == 2 ? 321.0F / 1024 : 703.0F / 1024;
#if BC1
  if (from <= to && index == 3) return {};
  if (from <= to && index == 2) share = green_share = 0.5F;
#endif
  const auto between = [&](int shift, unsigned mask, float part) {
    return fmaf(part, float(to >> shift & mask) - float(from >> shift & mask), float(from >> shift & mask));
  };
  const auto five_bits = [&](int shift) {
    return floorf(fmaf(between(shift, 31, share), 8.25F, 0.01F)) * (1.0F / 255);
  };
  return {five_bits(11), between(5, 63, green_share) * (1.0F / 63), five_bits(0), 1};
}

#endif
__device__ __forceinline__ float4 texel(Handle from, int x, int y) {
  x = min(x, SIDE * width - 1), y = min(y, SIDE * height - 1);
  const Bits cell = load(from + index(unsigned(x) / SIDE, unsigned(y) / SIDE, 0));
  [[maybe_unused]] const int place = (x & 3) + 4 * (y & 3);
#if BC5
  float4 value{ramp(cell.x, cell.y, place), ramp(cell.z, cell.w, place), 0, 0};
#elif RAMPS
  float4 value{ramp(cell.x, cell.y, place), 0, 0, 0};
#elif BC1
  float4 value = colour(cell.x, cell.y, place);
#elif COLOURS
  float4 value = colour(cell.z, cell.w, place);
#if BC2
  value.w = float((place < 8 ? cell.x : cell.y) >> 4 * (place & 7) & 15) * (1.0F / 15);
#else
  value.w = ramp(cell.x, cell.y, place);
#endif
#else
  const auto byte = [&](int i) { return float(cell >> 8 * i & 255) * (1.0F / 255); };
  float4 value{byte(0), byte(1), byte(2), byte(3)};
#endif
#if SRGB
  // A cubic that is within 0.002 of sRGB's curve.
  const auto linear = [](float code) { return code * fmaf(code, fmaf(code, 0.305306F, 0.682171F), 0.012523F); };
  value = {linear(value.x), linear(value.y), linear(value.z), value.w};
#endif
  return value;
}

// For coordinates from 0.5 on. Texel i lies at i + 0.5.
__device__ __forceinline__ float4 read(Handle from, float x, float y) {
#if LINEAR
  const int i = int(x - 0.5F), j = int(y - 0.5F);
  const auto mix = [](float4 a, float4 b, float t) {
    return float4{fmaf(t, b.x - a.x, a.x), fmaf(t, b.y - a.y, a.y), fmaf(t, b.z - a.z, a.z), fmaf(t, b.w - a.w, a.w)};
  };
  const auto row = [&](int at) { return mix(texel(from, i, at), texel(from, i + 1, at), x - 0.5F - float(i)); };
  return mix(row(j), row(j + 1), y - 0.5F - float(j));
#else
  return texel(from, int(x), int(y));
#endif
}
