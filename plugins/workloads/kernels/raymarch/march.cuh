// Marches parallel rays through a volume, a texel at a step.
//
// Each ray is clipped to the volume, and none ends early. A thread reads a batch of steps before it uses any.
#if IN_STEP
// A warp's rays take the same step together, so that they read close together.
#endif
#if TEAMS
// Several lanes share a ray, and take its steps in turn.
#endif
#if SPLIT
// Plain loads take the far part of each ray, so that the texture unit and the load unit both work.
#endif

#include "shape"
constexpr int threads = lanes * tile_width * tile_height;

#if IN_STEP
#include "extremes.cuh"
#endif
#if TABLE_TEXTURE
using Colours = table::Handle;

__device__ __forceinline__ float4 colour_of(Colours colours, float density) {
  return table::read(colours, fmaf(density, entries - 1, 0.5F));
}

#elif TRANSFER
using Colours = const float4*;
// For each entry, the line through it and the next: its value at 0, and its slope.
extern __shared__ float4 lines[];

__device__ __forceinline__ float4 colour_of(Colours own_lines, float density) {
  const float4* line =
      own_lines + (__float_as_uint(__fmaf_rd(density, entries - 1, 8388608)) - 0x4b000000) * (2 * tables);
  const float4 base = line[0], slope = line[tables];
  return {fmaf(density, slope.x, base.x), fmaf(density, slope.y, base.y), fmaf(density, slope.z, base.z),
          fmaf(density, slope.w, base.w)};
}

__device__ __forceinline__ Colours make_lines(const float4* colours, int thread) {
  for (int i = thread; i < entries * tables; i += threads) {
    const int entry = min(i / tables, entries - 2);
    const float4 low = colours[entry], high = colours[entry + 1];
    const float4 rise{high.x - low.x, high.y - low.y, high.z - low.z, high.w - low.w};
    const float back = float(-entry), scale = entries - 1;
    float4* line = lines + i / tables * (2 * tables) + i % tables;
    line[0] = {fmaf(back, rise.x, low.x), fmaf(back, rise.y, low.y), fmaf(back, rise.z, low.z),
               fmaf(back, rise.w, low.w)};
    line[tables] = {rise.x * scale, rise.y * scale, rise.z * scale, rise.w * scale};
  }
  __syncthreads();
  return lines + thread % tables;
}

#endif
#if TRANSFER
// Colours, composited from front to back.
struct Sum {
  Colours colours;
  unsigned team;
  float4 total{};
  float clear = 1;  // the share of light that has come through

  __device__ __forceinline__ void add(float density, bool counts) {
    const float4 colour = colour_of(colours, density);
#if TEAMS
    // The ray's earlier lanes hold its earlier steps.
    float before = clear, all = counts ? 1 - colour.w : 1;
#pragma unroll
    for (int gap = 1; gap < lanes; gap *= 2) {
      const float other = __shfl_xor_sync(team, all, gap);
      before *= (threadIdx.x & gap) != 0 ? other : 1, all *= other;
    }
    add_light(counts ? before : 0, colour);
    clear *= all;
#else
    if (!counts) return;
    add_light(clear, colour);
    clear = fmaf(-clear, colour.w, clear);
#endif
  }

  __device__ __forceinline__ void add_light(float share, float4 colour) {
    total = {fmaf(share, colour.x, total.x), fmaf(share, colour.y, total.y), fmaf(share, colour.z, total.z),
             fmaf(share, colour.w, total.w)};
  }

  __device__ __forceinline__ Output finish() {
#pragma unroll
    for (int gap = 1; gap < lanes; gap *= 2) {
      const auto other = [&](float own) { return __shfl_xor_sync(team, own, gap); };
      add_light(1, {other(total.x), other(total.y), other(total.z), other(total.w)});
    }
    return total;
  }
};
#else
// The mean density, as in an X-ray image.
struct Sum {
  unsigned team;
  float total = 0;

  __device__ __forceinline__ void add(float density, bool counts) { total += counts ? density : 0; }
  __device__ __forceinline__ Output finish() {
#pragma unroll
    for (int gap = 1; gap < lanes; gap *= 2) total += __shfl_xor_sync(team, total, gap);
    return total * (1.0F / steps);
  }
};
#endif

// A ray's steps from `first` to `last`, of which there may be none, and the batch of them that is in flight.
template <int size>
struct Part {
  float first, last, start;
  float densities[size];

#if IN_STEP
  __device__ __forceinline__ Part(float from, float to)
      : first(from), last(to), start(float(warp_least(from <= to ? int(from) : steps))) {}
#else
  __device__ __forceinline__ Part(float from, float to) : first(from), last(to), start(from) {}
#endif

  __device__ __forceinline__ bool goes_on() const { return first <= last && start <= last; }
  __device__ __forceinline__ bool all_count() const { return start >= first && start + (size * lanes - 1) <= last; }
  __device__ __forceinline__ float step(int k) const {
    return start + (lanes > 1 ? float(threadIdx.x) : 0) + float(k * lanes);
  }

  // Steps outside the ray are read at its nearest, and don't count.
  template <class Read>
  __device__ __forceinline__ void read(const Ray& ray, bool is_whole, const Read& density_at) {
#pragma unroll
    for (int k = 0; k < size; ++k) {
      densities[k] = density_at(ray.at(is_whole ? step(k) : fminf(fmaxf(step(k), ray.first), ray.last)));
    }
  }

  __device__ __forceinline__ void add_to(Sum& sum, bool is_whole) {
#pragma unroll
    for (int k = 0; k < size; ++k) sum.add(densities[k], is_whole || (step(k) >= first && step(k) <= last));
    start += size * lanes;
  }
};

// Block b takes the tile at `tiles[first_tile + b]`.
extern "C" __global__ void __launch_bounds__(threads AND_RESIDENT)
    march(input::Handle volume,
#if SPLIT
          far::Handle far_volume,
#endif
#if TRANSFER
          Colours colours,
#endif
          const int2* tiles, Output* image, int first_tile, float first_step, float last_step) {
  const int number = int(threadIdx.z * tile_width + threadIdx.y), thread = number * lanes + int(threadIdx.x);
  const int2 corner = tiles[first_tile + blockIdx.x];
  const int x = corner.x + number / (strip * tile_height) * strip + number % strip;
  const int y = corner.y + number / strip % tile_height;
  const bool is_inside = x < image_width && y < image_height;
  const Ray ray(x, y, first_step, last_step);
  const unsigned team = ~0U >> (32 - lanes) << thread % 32 / lanes * lanes;
#if TABLE_TEXTURE
  Sum sum{colours, team};
#elif TRANSFER
  Sum sum{make_lines(colours, thread), team};
#else
  Sum sum{team};
#endif
  const float last = is_inside ? ray.last : -1;
  const auto read = [&](float3 at) { return input::read(volume, at.x, at.y, at.z); };
#if SPLIT
  const auto read_far = [&](float3 at) { return far::read(far_volume, at.x, at.y, at.z); };
  const float middle =
      ray.first + floorf(fmaf(last - ray.first + 1, float(batch) / (batch + far_batch), y % 2 * 0.75F));
  Part<batch> near(ray.first, fminf(middle - 1, last));
  Part<far_batch> beyond(middle, last);
  Sum behind = sum;
  const auto add_batch = [&](bool is_whole) {
    near.read(ray, is_whole, read), beyond.read(ray, is_whole, read_far);
    beyond.add_to(behind, is_whole), near.add_to(sum, is_whole);
  };
#pragma unroll 1
  while (ray.first <= last && (near.goes_on() || beyond.goes_on())) {
    __all_sync(__activemask(), near.all_count() && beyond.all_count()) ? add_batch(true) : add_batch(false);
  }
#if TRANSFER
  sum.add_light(sum.clear, behind.total);
#else
  sum.total += behind.total;
#endif
#else
  Part<batch> part(ray.first, last);
  const auto add_batch = [&](bool is_whole) { part.read(ray, is_whole, read), part.add_to(sum, is_whole); };
#pragma unroll 1
  while (part.goes_on()) __all_sync(__activemask(), part.all_count()) ? add_batch(true) : add_batch(false);
#endif
  const Output output = sum.finish();
  if (is_inside && threadIdx.x == 0) image[size_t(y) * image_width + x] = output;
}
