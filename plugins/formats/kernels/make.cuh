// A texel holds its own place and its level, so that a lookup shows where it read, and how coarsely.
__global__ void make_levels(uchar4* texels) {
  const int level = int(blockIdx.y), size = side >> level;
  for (int finer = 0; finer < level; ++finer) texels += (side >> finer) * (side >> finer);
  const auto place = [&](int i) { return (unsigned char)(rintf((float(i) + 0.5F) * 255 / float(size))); };
  for (int i = int(blockIdx.x * blockDim.x + threadIdx.x); i < size * size; i += int(gridDim.x * blockDim.x)) {
    texels[i] = {place(i % size), place(i / size), (unsigned char)(16 * level), 255};
  }
}
