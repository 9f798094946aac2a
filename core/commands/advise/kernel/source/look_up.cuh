#if SHARED
__shared__ Texel table[texels];

// By all threads of a block, as the kernel starts.
__device__ __forceinline__ void fill_table(unsigned long long handle) {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  for (unsigned i = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; i < texels; i += threads) {
    table[i] = reinterpret_cast<const Texel*>(handle & untagged)[i];
  }
}

#endif
__device__ __forceinline__ Handle from([[maybe_unused]] unsigned long long handle) {
#if SHARED
  return table;
#elif TAGGED
  return Handle(handle & untagged);
#else
  return Handle(handle);
#endif
}

#if TRUNCATES
// The texture unit keeps only so many bits of a normalized coordinate, which decides between two texels.
__device__ __forceinline__ float in_texels(float x, int axis) {
  return __fmul_rd(floorf(x * (1 << TRUNCATED_BITS)), float(side(axis)) / (1 << TRUNCATED_BITS));
}

#endif
// What the texture would give. `n` is an index or a layer.
__device__ __forceinline__ Value look_up(unsigned long long handle, [[maybe_unused]] float x, [[maybe_unused]] float y,
                                         [[maybe_unused]] float z, [[maybe_unused]] int n,
                                         [[maybe_unused]] float level) {
#if TRUNCATES
  x = in_texels(x, 0), y = in_texels(y, 1), z = in_texels(z, 2);
#endif
#if LAYERS
  n = int(min(unsigned(n), LAST_LAYER));
#endif
#if MIPMAP
  level = fminf(fmaxf(level + LEVEL_BIAS, LEAST_LEVEL), MOST_LEVEL);
#if NEAREST_LEVEL
  level = floorf(level + 0.5F);
#endif
#endif
#if INDEXED
  return unsigned(n) < width ? read(from(handle), n) : Value{};
#elif TWO_POINTS
  const float finer = floorf(level), share = level - finer;
  Value value = read(from(handle), PLACE, finer), coarser = read(from(handle), PLACE, finer + 1);
  for (int c = 0; c < channels; ++c) channel(value, c) += share * (channel(coarser, c) - channel(value, c));
  return value;
#elif MIPMAP
  return read(from(handle), PLACE, level);
#else
  return read(from(handle), PLACE);
#endif
}
#if GATHERS

// One channel of the four texels around (x, y), in the order of tex2Dgather.
template <class T>
__device__ __forceinline__ T gather(unsigned long long handle, float x, float y, int c) {
#if NORMALIZED
  x *= width, y *= height;
#endif
  // The unit rounds to 256ths.
  const float left = floorf(x - 255.0F / 512), top = floorf(y - 255.0F / 512);
  const auto one = [&](float right, float down) {
    const auto value = points::read(from(handle), left + right, top + down);
    return Scalar<T>(c < channels ? reinterpret_cast<const Scalar<Value>*>(&value)[c] : 0);
  };
  return {one(0.5F, 1.5F), one(1.5F, 1.5F), one(1.5F, 0.5F), one(0.5F, 0.5F)};
}
#endif
