// What the two kinds of backprojection share: a launch's arguments, and the packing of slices into channels.
#pragma once

#include "shared_tile.cuh"

// One launch adds some angles to some slices.
struct Projections {
  // Kernel arguments are the fastest place for what all threads read alike, and hold 4 KiB.
  static constexpr int most_angles = 448;

  View view;
  int first_layer;  // of the view: the first slice of a parallel beam, or the first angle of a cone
  int first_angle, angles;
  int first_slice;
  int3 sides;  // of the volume
  int rows;    // of each layer
  float2 centre;
  float distance;  // of a cone's source
  float share;     // of each angle
  float* volume;
  float2 turns[most_angles];

  // Lanes in Z order stand close together, so they share texels and cache lines.
  __device__ static int2 lane_place() {
    const auto compact = [](unsigned bits) {
      bits = (bits | (bits >> 1)) & 0x33;
      return static_cast<int>((bits | (bits >> 2)) & 0xf);
    };
    return {compact(threadIdx.x & 0x55), compact((threadIdx.x >> 1) & 0x55)};
  }

  // From the middle of the volume.
  TEXBENCH_HD static float offset(int i, int side) { return static_cast<float>((2 * i) + 1 - side) / 2; }

  __device__ void add(int x, int y, int z, float sum) const {
    if (x >= sides.x || y >= sides.y || z >= sides.z) return;
    float& voxel = volume[(((std::int64_t{z} * sides.y) + y) * sides.x) + x];
    voxel = fmaf(sum, share, first_angle == 0 ? 0 : voxel);
  }
};

inline constexpr int projection_threads = 256;

__device__ __forceinline__ float floor_plus(float x, float large) { return __fadd_rd(x, large); }

// Splits a positive number, without a conversion.
struct Bin {
  static constexpr float bias = 8388608;
  float biased, whole, fraction;

  __device__ explicit Bin(float h) : biased(floor_plus(h, bias)), whole(biased - bias), fraction(h - whole) {}
  [[nodiscard]] __device__ unsigned index() const { return texbench::bits_of(biased) - texbench::bits_of(bias); }
};

// Interleaves rows of f32 into the channels of f32 or f16 texels. Rows are whole pieces long.
struct PackedRows {
  const float* first;  // the row of channel 0 at y = 0
  int bins;
  int rows;        // of each packed layer
  int layer_rows;  // of each layer of the source
  int layers;      // of the source, from `first` on
  bool mirrored;   // the second channel is the same layer upside down, and not the next layer
  Format format;

  __device__ uint4 operator()(std::int64_t piece, int y, int z) const {
    const int layer = z + (y / rows);
    y %= rows;
    const auto row = [&](int channel) {
      const int from = mirrored ? layer : min((layer * format.channels) + channel, layers - 1);
      return first + ((std::int64_t{from} * layer_rows) + (mirrored && channel == 1 ? layer_rows - 1 - y : y)) * bins;
    };
    const auto load = [&](auto vector, int channel) {
      return __ldg(reinterpret_cast<const decltype(vector)*>(row(channel)) + piece);
    };
    const auto pair = [](float low, float high) {
      return encoded(Scalar::f16, low) | (encoded(Scalar::f16, high) << 16);
    };
    if (format.channels == 1) return load(uint4{}, 0);
    if (format.scalar == Scalar::f32) {
      if (format.channels == 4) return {load(0U, 0), load(0U, 1), load(0U, 2), load(0U, 3)};
      const uint2 a = load(uint2{}, 0);
      const uint2 b = load(uint2{}, 1);
      return {a.x, b.x, a.y, b.y};
    }
    if (format.channels == 2) {
      const float4 a = load(float4{}, 0);
      const float4 b = load(float4{}, 1);
      return {pair(a.x, b.x), pair(a.y, b.y), pair(a.z, b.z), pair(a.w, b.w)};
    }
    const float2 from[4]{load(float2{}, 0), load(float2{}, 1), load(float2{}, 2), load(float2{}, 3)};
    return {pair(from[0].x, from[1].x), pair(from[2].x, from[3].x), pair(from[0].y, from[1].y),
            pair(from[2].y, from[3].y)};
  }
};
