// Repeats the patch over the image.
__global__ void make_image(void* image, [[maybe_unused]] const unsigned* words, [[maybe_unused]] const float* values) {
  constexpr int across = width / SIDE, down = height / SIDE;
  for (int cell = int(blockIdx.x * blockDim.x + threadIdx.x); cell < across * down;
       cell += int(gridDim.x * blockDim.x)) {
    const int own = cell / across % (patch_height / SIDE) * (patch_width / SIDE) + cell % across % (patch_width / SIDE);
#if !DECODED
    for (int i = 0; i < CELL_BYTES / 4; ++i) {
      static_cast<unsigned*>(image)[size_t(cell) * (CELL_BYTES / 4) + i] = words[own * (CELL_BYTES / 4) + i];
    }
#elif HALF
    for (int c = 0; c < 4; ++c) {
      asm("cvt.rn.f16.f32 %0, %1;"
          : "=h"(static_cast<unsigned short*>(image)[size_t(cell) * 4 + c])
          : "f"(values[own * 4 + c]));
    }
#else
    for (int c = 0; c < channels; ++c) {
      static_cast<unsigned char*>(image)[size_t(cell) * channels + c] =
          (unsigned char)(__float2int_rn(values[own * 4 + c] * TOP));
    }
#endif
  }
}
