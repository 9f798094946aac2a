union {
  Texel texel;
  Source corners[CORNERS];
} cell;
#pragma unroll
for (int c = 0; c < CORNERS; ++c) {
#if LAYERS
  cell.corners[c] = source[(size_t(min(z + c, depth - 1)) * height + y) * width + x];
#else
  const size_t row = size_t(min(z + c / 4, depth - 1)) * height + min(y + c / 2 % 2, height - 1);
  cell.corners[c] = source[row * width + min(x + c % 2, width - 1)];
#endif
}
return cell.texel;
