struct Data {
#if ARRAY && MIPMAP
  cudaMipmappedArray_t mipmap;
#if !COPIED
  cudaSurfaceObject_t surfaces[levels];
#endif
#elif COPIED
  cudaArray_t array;
#elif ARRAY
  cudaArray_t array;
  cudaSurfaceObject_t surface;
#elif IN_PLACE
  const Texel* memory;
#else
  Texel* memory;
#endif
#if TEXTURE
  cudaTextureObject_t texture;

  __host__ __device__ Handle handle() const { return texture; }
#elif SURFACE

  __host__ __device__ Handle handle() const { return surface; }
#else

  __host__ __device__ Handle handle() const { return memory; }
#endif
};

__device__ __forceinline__ auto read(const Data& data, PARAMETERS) { return read(data.handle(), ARGUMENTS); }

#if !TEXTURE && !INDEXED && !CUBE && !MIPMAP && !BLOCKS
// Whole numbers give one texel, as it is stored.
template <class X, class Y = int, class Z = int, class = decltype(X{} % Y{1} % Z{1})>
__device__ Texel read(const Data& data, X x, [[maybe_unused]] Y y = 0, [[maybe_unused]] Z z = 0) {
#if SURFACE
  return SURFACE_READ<Texel>(data.surface, SURFACE_ARGUMENTS);
#else
  return data.memory[index(x, y, z)];
#endif
}

#endif
#if !IN_PLACE
#if !COPIED
#include "fill.cuh"

#endif
// Again whenever the source changes.
inline cudaError_t upload(const Data& data, const Source* source, cudaStream_t stream) {
#if COPIED
  cudaMemcpy3DParms copy{};
  copy.kind = cudaMemcpyDeviceToDevice;
  char* from = const_cast<char*>(reinterpret_cast<const char*>(source));
  const auto copy_to = [&](cudaArray_t array, size_t x, size_t y, size_t z) {
#if BLOCKS
    copy.srcPtr = {from, (x + 3) / 4 * CELL_BYTES, x, (y + 3) / 4};
#else
    copy.srcPtr = {from, x * sizeof(Texel), x, y};
#endif
    copy.dstArray = array, copy.extent = {x, y, z};
    from += copy.srcPtr.pitch * copy.srcPtr.ysize * z;
    return cudaMemcpy3DAsync(&copy, stream);
  };
#if MIPMAP
  for (int level = 0; level < levels; ++level) {
    cudaArray_t array;
    CHECK(cudaGetMipmappedArrayLevel(&array, data.mipmap, level));
#if LINE_LAYERS
    CHECK(copy_to(array, side(0, level), 1, height));
#else
    CHECK(copy_to(array, side(0, level), side(1, level), side(2, level)));
#endif
  }
  return cudaSuccess;
#else
  return copy_to(data.array, width, height, depth);
#endif
#else
  const dim3 grid(fill_columns * fill_bands * depth), block(fill_across, fill_down);
#if ARRAY && MIPMAP
  fill<<<grid, block, 0, stream>>>(data.surfaces[0], source);
#elif ARRAY
  fill<<<grid, block, 0, stream>>>(data.surface, source);
#else
  fill<<<grid, block, 0, stream>>>(data.memory, source);
#endif
#if MIPMAP
  for (int level = 1; level < levels; ++level) {
    const unsigned blocks = (size_t(side(0, level)) * side(1, level) * side(2, level) - 1) / 256 + 1;
#if ARRAY
    shrink<<<blocks, 256, 0, stream>>>(data.surfaces[level], data.surfaces[level - 1], level);
#else
    shrink<<<blocks, 256, 0, stream>>>(data.memory, data.memory, level);
#endif
  }
#endif
  return cudaGetLastError();
#endif
}

#endif
#if GIVEN_LEVELS
// `source` is tight row-major device memory, with each level after the one before.
#elif IN_PLACE && TEXTURE
// `source` is tight row-major device memory, which is read where it lies. It must be aligned to 512 bytes, as
// cudaMalloc's pointers are.
#elif IN_PLACE
// `source` is tight row-major device memory, which is read where it lies.
#elif MIPMAP
// `source` is the finest level, in tight row-major device memory.
#else
// `source` is tight row-major device memory.
#endif
inline cudaError_t create(Data& data, const Source* source) {
#if IN_PLACE
  data.memory = source;
#elif !ARRAY
  CHECK(cudaMalloc(&data.memory, texels * sizeof(Texel)));
#endif
#if !PLAIN
  const cudaChannelFormatDesc format{CHANNEL_DESCRIPTION};
  cudaResourceDesc resource{};
#endif
#if ARRAY && MIPMAP
  CHECK(cudaMallocMipmappedArray(&data.mipmap, &format, {ARRAY_EXTENT}, levels, ARRAY_FLAGS));
#if !COPIED
  for (int level = 0; level < levels; ++level) {
    CHECK(cudaGetMipmappedArrayLevel(&resource.res.array.array, data.mipmap, level));
    CHECK(cudaCreateSurfaceObject(&data.surfaces[level], &resource));
  }
#endif
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = data.mipmap;
#elif ARRAY
  CHECK(cudaMalloc3DArray(&data.array, &format, {ARRAY_EXTENT}, ARRAY_FLAGS));
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = data.array;
#if !COPIED
  CHECK(cudaCreateSurfaceObject(&data.surface, &resource));
#endif
#elif PITCHED
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {const_cast<Texel*>(data.memory), format, width, height, pitch * sizeof(Texel)};
#elif TEXTURE
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {const_cast<Texel*>(data.memory), format, texels * sizeof(Texel)};
#endif
#if TEXTURE
  cudaTextureDesc sampler{};
#include "sampler"
  CHECK(cudaCreateTextureObject(&data.texture, &resource, &sampler, nullptr));
#endif
#if IN_PLACE
  return cudaSuccess;
#else
  return upload(data, source, nullptr);
#endif
}

#if PLAIN && IN_PLACE
inline void destroy(Data& /*data*/) {}
#else
inline void destroy(Data& data) {
#if TEXTURE
  cudaDestroyTextureObject(data.texture);
#endif
#if ARRAY && MIPMAP
#if !COPIED
  for (const auto surface : data.surfaces) cudaDestroySurfaceObject(surface);
#endif
  cudaFreeMipmappedArray(data.mipmap);
#elif ARRAY
#if !COPIED
  cudaDestroySurfaceObject(data.surface);
#endif
  cudaFreeArray(data.array);
#elif !IN_PLACE
  cudaFree(data.memory);
#endif
}
#endif
