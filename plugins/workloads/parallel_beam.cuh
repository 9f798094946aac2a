// Parallel-beam backprojection. A block takes 32x32 pixels of as many slices as a texel has channels.
#pragma once

#include "projections.cuh"

inline constexpr int parallel_tile = 32;

// A row of the sinogram: as an index, and as a texture's coordinate.
struct SinogramRow {
  int index;
  float centre;
};

// The ways to read a row at `h`, where bin i lies at i + Way::centre. `pixel` says which of its four a thread is at.
template <int Channels>
struct FilteredBins {
  static constexpr float centre = 0.5F;
  __device__ static Value<Channels> read(const View& view, SinogramRow row, float h, int /*pixel*/) {
    return texbench::read_texture<Path::tex2d, Channels>(view.image.texture, {h, row.centre});
  }
};

template <int Channels>
struct PointBins {
  static constexpr float centre = 0;
  __device__ static Value<Channels> read(const View& view, SinogramRow row, float h, int pixel) {
    const Bin bin(h);
    const auto at = [&](float x) { return FilteredBins<Channels>::read(view, row, x, pixel); };
    return texbench::mix(at(bin.whole + 0.5F), at(bin.whole + 1.5F), bin.fraction);
  }
};

struct GatheredBins {
  static constexpr float centre = 0;
  __device__ static Value<1> read(const View& view, SinogramRow row, float h, int /*pixel*/) {
    const Bin bin(h);
    const auto quad = tex2Dgather<float4>(view.image.texture, bin.whole + 1, row.centre + 0.5F, 0);
    return texbench::mix(texbench::value_of(quad.w), texbench::value_of(quad.z), bin.fraction);
  }
};

template <Scalar scalar, int Channels>
struct LoadedBins {
  static constexpr float centre = 0;
  __device__ static Value<Channels> read(const View& view, SinogramRow row, float h, int /*pixel*/) {
    using Codec = texbench::Codec<scalar, Channels>;
    const Bin bin(h);
    const auto* at = static_cast<const typename Codec::Texel*>(view.image.memory) +
                     (static_cast<unsigned>(row.index * view.image.row_stride) + bin.index());
    return texbench::mix(Codec::widen(__ldg(at)), Codec::widen(__ldg(at + 1)), bin.fraction);
  }
};

// The texture unit and the load unit work side by side.
struct SplitBins {
  static constexpr float centre = 0;
  __device__ static Value<1> read(const View& view, SinogramRow row, float h, int pixel) {
    return pixel == 0 ? FilteredBins<1>::read(view, row, h + 0.5F, pixel)
                      : LoadedBins<Scalar::f32, 1>::read(view, row, h, pixel);
  }
};

// A thread's pixels are the corners of a square of this side.
inline constexpr int parallel_gap = parallel_tile / 2;

__device__ __forceinline__ float corner_bin(float h, float2 turn, int pixel) {
  if (pixel % 2 == 1) h = fmaf(parallel_gap, turn.x, h);
  return pixel / 2 == 1 ? fmaf(parallel_gap, turn.y, h) : h;
}

template <int Channels>
__device__ __forceinline__ void add_corners(const Projections& job, int2 lane, const float (&sums)[4][Channels]) {
  TEXBENCH_UNROLL
  for (int k = 0; k < 4 * Channels; ++k) {
    job.add(static_cast<int>(blockIdx.x * parallel_tile) + lane.x + (k % 2 * parallel_gap),
            static_cast<int>(blockIdx.y * parallel_tile) + lane.y + (k / 2 % 2 * parallel_gap),
            job.first_slice + static_cast<int>(blockIdx.z * Channels) + (k / 4), sums[k % 4][k / 4]);
  }
}

template <class Way, int Channels>
__global__ void __launch_bounds__(projection_threads) parallel_kernel(const __grid_constant__ Projections job) {
  const int2 lane = Projections::lane_place();
  const float u = Projections::offset(static_cast<int>(blockIdx.x * parallel_tile) + lane.x, job.sides.x);
  const float v = Projections::offset(static_cast<int>(blockIdx.y * parallel_tile) + lane.y, job.sides.y);
  SinogramRow row{((job.first_layer + static_cast<int>(blockIdx.z)) * job.rows) + job.first_angle, 0};
  row.centre = static_cast<float>(row.index) + 0.5F;
  const float middle = job.centre.x - 0.5F + Way::centre;
  float sums[4][Channels]{};
#pragma unroll(Channels == 4 ? 2 : 4)
  for (int angle = 0; angle < job.angles; ++angle, ++row.index, ++row.centre) {
    const float2 turn = job.turns[angle];
    const float h = fmaf(u, turn.x, fmaf(v, turn.y, middle));
    TEXBENCH_UNROLL
    for (int pixel = 0; pixel < 4; ++pixel) {
      const Value<Channels> value = Way::read(job.view, row, corner_bin(h, turn, pixel), pixel);
      TEXBENCH_UNROLL
      for (int c = 0; c < Channels; ++c) sums[pixel][c] += float_of(value.bits[c]);
    }
  }
  add_corners(job, lane, sums);
}

// Stages the 48 bins under the block, for 16 angles at a time. Each becomes the line through itself and the next bin,
// so that an update is one 8-byte read and needs no fraction.
static __global__ void __launch_bounds__(projection_threads)
    staged_parallel_kernel(const __grid_constant__ Projections job) {
  constexpr int bins = 48;
  constexpr int batch = 16;
  constexpr int half = bins / 2;
  __shared__ float2 lines[2][batch][bins];
  __shared__ float middles[2][batch];
  const int2 lane = Projections::lane_place();
  const float u = static_cast<float>(lane.x - parallel_gap);
  const float v = static_cast<float>(lane.y - parallel_gap);
  const float middle_u = Projections::offset(static_cast<int>(blockIdx.x * parallel_tile) + parallel_gap, job.sides.x);
  const float middle_v = Projections::offset(static_cast<int>(blockIdx.y * parallel_tile) + parallel_gap, job.sides.y);
  const int first_row = ((job.first_layer + static_cast<int>(blockIdx.z)) * job.rows) + job.first_angle;
  const auto own = static_cast<int>(threadIdx.x / batch);
  const auto first_bin = static_cast<int>(threadIdx.x % batch);
  float sums[4][1]{};
  TEXBENCH_ROLLED
  for (int first = 0, side = 0; first < job.angles; first += batch, side ^= 1) {
    // Past the last angle the lines are 0.
    const int staged = min(first + own, job.angles - 1);
    const Bin middle(fmaf(middle_u, job.turns[staged].x, fmaf(middle_v, job.turns[staged].y, job.centre.x - 0.5F)));
    const int start = ((first_row + staged) * job.view.image.row_stride) + static_cast<int>(middle.index()) - half;
    const float* from = static_cast<const float*>(job.view.image.memory) + start;
    TEXBENCH_UNROLL
    for (int k = 0; k < bins / batch; ++k) {
      const int i = first_bin + (k * batch);
      const float low = __ldg(from + i);
      const float slope = __ldg(from + i + 1) - low;
      lines[side][own][i] =
          staged == first + own ? float2{fmaf(static_cast<float>(half - i), slope, low), slope} : float2{};
    }
    middles[side][own] = middle.fraction;
    __syncthreads();

    TEXBENCH_UNROLL
    for (int angle = 0; angle < batch; ++angle) {
      const float2 turn = job.turns[first + angle];
      const float corner = fmaf(u, turn.x, fmaf(v, turn.y, middles[side][angle]));
      TEXBENCH_UNROLL
      for (int pixel = 0; pixel < 4; ++pixel) {
        const float h = corner_bin(corner, turn, pixel);
        const float2 line =
            lines[side][angle][texbench::bits_of(floor_plus(h, Bin::bias + half)) - texbench::bits_of(Bin::bias)];
        sums[pixel][0] += fmaf(h, line.y, line.x);
      }
    }
  }
  add_corners(job, lane, sums);
}
