#include "idea"
#if ENGINE
// A CUtensorMap.
struct alignas(64) TensorMap {
  unsigned long long opaque[16];
};

#endif
#include "bodies"
#if NV12
// The grid's upper rows of blocks make the luma, and the rest the chroma.
#if SPLIT
extern "C" __global__ void __launch_bounds__(luma::threads AND_RESIDENT)
    warp(luma::input::Handle luma_source, luma::unit::Handle luma_texture, luma::Channel* luma_output,
         chroma::input::Handle chroma_source, chroma::unit::Handle chroma_texture,
         chroma::Channel* chroma_output AND_MAP_PARAMETER) {
#elif ENGINE
extern "C" __global__ void __launch_bounds__(luma::threads AND_RESIDENT)
    warp(luma::input::Handle luma_source, const __grid_constant__ TensorMap luma_boxes, luma::Channel* luma_output,
         chroma::input::Handle chroma_source, const __grid_constant__ TensorMap chroma_boxes,
         chroma::Channel* chroma_output AND_MAP_PARAMETER) {
#else
extern "C" __global__ void __launch_bounds__(luma::threads AND_RESIDENT)
    warp(luma::input::Handle luma_source, luma::Channel* luma_output, chroma::input::Handle chroma_source,
         chroma::Channel* chroma_output AND_MAP_PARAMETER) {
#endif
#if SPLIT
  constexpr int block_rows = 2 * luma::tile_height;
#else
  constexpr int block_rows = luma::tile_height;
#endif
  constexpr int luma_rows = ((luma::output_height - 1) / block_rows + 1) * block_rows;
  const int left = int(blockIdx.x) * luma::tile_width, top = int(blockIdx.y) * block_rows;
#if SPLIT
  if (top < luma_rows) return luma::make_tile(left, top, luma_source, luma_texture, luma_output AND_MAP);
  if (left >= chroma::output_width) return;
  chroma::make_tile(left, top - luma_rows, chroma_source, chroma_texture, chroma_output AND_MAP);
#elif ENGINE
  if (top < luma_rows) return luma::make_tile(left, top, luma_source, luma_boxes, luma_output AND_MAP);
  if (left >= chroma::output_width) return;
  chroma::make_tile(left, top - luma_rows, chroma_source, chroma_boxes, chroma_output AND_MAP);
#else
  if (top < luma_rows) return luma::make_tile(left, top, luma_source, luma_output AND_MAP);
  if (left < chroma::output_width) chroma::make_tile(left, top - luma_rows, chroma_source, chroma_output AND_MAP);
#endif
}
#elif ENGINE
extern "C" __global__ void __launch_bounds__(threads AND_RESIDENT)
    warp(input::Handle source, const __grid_constant__ TensorMap boxes, Channel* output AND_MAP_PARAMETER) {
  make_tile(int(blockIdx.x) * tile_width, int(blockIdx.y) * tile_height, source, boxes, output AND_MAP);
}
#elif SPLIT
extern "C" __global__ void __launch_bounds__(threads AND_RESIDENT)
    warp(input::Handle source, unit::Handle texture, Channel* output AND_MAP_PARAMETER) {
  make_tile(int(blockIdx.x) * tile_width, int(blockIdx.y) * 2 * tile_height, source, texture, output AND_MAP);
}
#elif MEMORY
// `memory` is the texture's.
extern "C" __global__ void __launch_bounds__(threads AND_RESIDENT)
    warp(input::Handle source, const input::Texel* memory, Channel* output) {
  make_tile(int(blockIdx.x) * tile_width, int(blockIdx.y) * tile_height, source, memory, output);
}
#else
extern "C" __global__ void __launch_bounds__(threads AND_RESIDENT)
    warp(input::Handle source, Channel* output AND_MAP_PARAMETER) {
  make_tile(int(blockIdx.x) * tile_width, int(blockIdx.y) * tile_height, source, output AND_MAP);
}
#endif
