#include "storage"

#if MIPMAP
__host__ __device__ constexpr int side(int axis, int level = 0) {
  const int whole = axis == 0 ? width : axis == 1 ? height : depth;
  return axis >= BLENDED_AXES ? whole : whole >> level > 1 ? whole >> level : 1;
}
#else
__host__ __device__ constexpr int side(int axis) { return axis == 0 ? width : axis == 1 ? height : depth; }
#endif

#if ARRAY
#elif PITCHED
inline constexpr size_t texels = size_t(pitch) * height;
__device__ __forceinline__ Index index(int x, int y, int /*z*/) { return Index(y) * pitch + x; }
#elif ROW_MAJOR && MIPMAP
// Each level follows the one before.
__host__ __device__ constexpr Index first_of(int level) {
  Index first = 0;
  for (int finer = 0; finer < level; ++finer) first += Index(side(0, finer)) * side(1, finer) * side(2, finer);
  return first;
}
inline constexpr size_t texels = first_of(levels);
__device__ __forceinline__ Index index(int x, int y, int z, int level = 0) {
  return first_of(level) + (Index(z) * side(1, level) + y) * side(0, level) + x;
}
#elif ROW_MAJOR
inline constexpr size_t texels = size_t(width) * height * depth;
__device__ __forceinline__ Index index(int x, int y, int z) { return (Index(z) * height + y) * width + x; }
#else
// Tiles lie in row-major order.
constexpr Index tile_texels = Index(tile_x) * tile_y * tile_z;
constexpr Index row_texels = tile_texels * ((width - 1) / tile_x + 1);
constexpr Index slab_texels = row_texels * ((height - 1) / tile_y + 1);
inline constexpr size_t texels = size_t(slab_texels) * ((depth - 1) / tile_z + 1);

#if TILED
// So do the texels of a tile. Each axis adds a part of its own, which a filter's taps can share.
__device__ __forceinline__ Index index(unsigned x, unsigned y, unsigned z) {
  const Index along_x = int(x) + int(x / tile_x) * (tile_texels - tile_x);
  const Index along_y = Index(y) * tile_x + int(y / tile_y) * (row_texels - tile_x * tile_y);
  const Index along_z = tile_z < depth ? int(z / tile_z) * (slab_texels - tile_texels) : 0;
  return along_x + along_y + along_z + Index(z) * (tile_x * tile_y);
}
#else
// Makes room between the bits of a position in a tile, for those of the other axes.
__device__ __forceinline__ int spread(unsigned bits) {
#if HAS_Z
  return int((bits % tile_x * 0x11 & 0xc3) * 5 & 0x249);
#else
  bits = (bits % tile_x | bits % tile_x << 4) & 0xf0f;
  bits = (bits | bits << 2) & 0x333;
  return int((bits | bits << 1) & 0x555);
#endif
}

#if HILBERT
// The place of each cell of a tile along Hilbert's curve, by its place along Morton's.
struct Curve {
  unsigned short places[tile_texels]{};

  // Digit by digit, each of which may turn the rest of the curve.
  __host__ __device__ constexpr Curve() {
    for (int cell = 0; cell < tile_texels; ++cell) {
      unsigned place = 0;
      for (int shift = 10, turn = 0; shift >= 0; shift -= 2) {
        const int entry = 8 * turn + 2 * (cell >> shift & 3);
        place = place << 2 | (0x361e9cb4U >> entry & 3), turn = int(0x8fe65831U >> entry & 3);
      }
      places[cell] = place;
    }
  }
};
__device__ constexpr Curve curve;

#endif
__device__ __forceinline__ Index index(unsigned x, unsigned y, unsigned z) {
  const Index tile = int(x / tile_x) * tile_texels + int(y / tile_y) * row_texels + int(z / tile_z) * slab_texels;
#if HILBERT
  return tile + curve.places[spread(x) + 2 * spread(y)];
#elif HAS_Z
  return tile + spread(x) + 2 * spread(y) + 4 * spread(z);
#else
  return tile + spread(x) + 2 * spread(y);
#endif
}
#endif
#endif
