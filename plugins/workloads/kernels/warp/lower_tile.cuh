// By the texture unit, the tile below the one at (left, top).
__device__ __forceinline__ void make_lower_tile(int left, int top, unit::Handle texture,
                                                Channel* output AND_MAP_PARAMETER) {
  top += tile_height;
  if (top >= output_height) return;
  const int x = left + int(threadIdx.x) * run, y = top + int(threadIdx.y);
  write_all<unit_batch>(Writer(output, left, top), [&](int k) {
    const float2 at = source_of(x, y, dx(k), dy(k) AND_MAP);
    const unit::Value found = unit::read(texture, at.x, at.y);
    input::Value value;  // without the fourth channel that a texture adds to three
    memcpy(&value, &found, sizeof value);
    return pixel_of(value);
  });
}
