#if LONGEST_FIRST
// Lists the tiles with the longest rays first, so that a launch ends on short ones. Each block lists one class of
// length, row by row. It depends on the camera, and takes a few microseconds.
#else
// Lists the tiles row by row.
#endif
__global__ void order_tiles(int2* tiles) {
  constexpr int columns = (image_width - 1) / TILE_WIDTH + 1, count = columns * ((image_height - 1) / TILE_HEIGHT + 1);
  const auto corner = [](int tile) { return int2{tile % columns * TILE_WIDTH, tile / columns * TILE_HEIGHT}; };
  const auto class_of = [&](int tile) {
    if (tile >= count) return CLASSES;
    const Ray ray(min(corner(tile).x + TILE_WIDTH / 2, image_width - 1),
                  min(corner(tile).y + TILE_HEIGHT / 2, image_height - 1), 0, steps - 1);
    return CLASSES - 1 - int(fmaxf(ray.last - ray.first, 0) / steps * CLASSES);
  };
  const int own = int(blockIdx.x), thread = int(threadIdx.x), lane = thread % 32;
  int place = 0;
  for (int first = 0; first < count; first += 1024) place += __syncthreads_count(class_of(first + thread) < own);
  __shared__ int of_warp[32];
  for (int first = 0; first < count; first += 1024) {
    const bool is_own = class_of(first + thread) == own;
    const unsigned lanes = __ballot_sync(~0U, is_own);
    if (lane == 0) of_warp[thread / 32] = __popc(lanes);
    __syncthreads();
    int before = __popc(lanes & ((1U << lane) - 1));
    for (int warp = 0; warp < thread / 32; ++warp) before += of_warp[warp];
    if (is_own) tiles[place + before] = corner(first + thread);
    place += __syncthreads_count(is_own);
  }
}
