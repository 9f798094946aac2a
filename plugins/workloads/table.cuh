// A small table read with linear interpolation: by the texture unit, by plain loads, or from shared memory.
#pragma once

#include "shared_tile.cuh"

template <int Channels>
struct Table {
  using Entry = texbench::Floats<Channels>;
  cudaTextureObject_t texture;
  const Entry* memory;
  int entries;

  // `values` has the channels of each entry in turn.
  static Table create(const Host& host, TablePlace place, const std::vector<float>& values) {
    const auto entries = static_cast<int>(values.size() / Channels);
    const texbench_image& image = host.create_image({.space = Space::line,
                                                     .path = place == TablePlace::tex1d ? Path::tex1d : Path::ldg,
                                                     .format = {Scalar::f32, Channels},
                                                     .extent = {entries},
                                                     .filter = Filter::linear,
                                                     .texels = values.data()});
    host.resolve("table_format", to_string(Format{Scalar::f32, Channels}));
    host.resolve("table_extent", std::to_string(entries));
    return {image.texture, static_cast<const Entry*>(image.memory), entries};
  }

  // With the spare entry that a read of the last one touches.
  [[nodiscard]] std::size_t shared_bytes(TablePlace place) const {
    return place == TablePlace::shared ? (entries + 1) * sizeof(Entry) : 0;
  }

  // By the whole block, before the first read.
  template <TablePlace place>
  __device__ void open() const {
    if constexpr (place == TablePlace::shared) {
      const auto threads = static_cast<int>(blockDim.x * blockDim.y * blockDim.z);
      TEXBENCH_ROLLED
      for (auto i = static_cast<int>((((threadIdx.z * blockDim.y) + threadIdx.y) * blockDim.x) + threadIdx.x);
           i <= entries; i += threads) {
        SharedTexels<Channels>::tile()[i] = {texbench::value_of(__ldg(memory + i))};
      }
      __syncthreads();
    }
  }

  // At a texel coordinate from 0.5 to entries - 0.5.
  template <TablePlace place>
  [[nodiscard]] __device__ Value<Channels> read(float x) const {
    if constexpr (place == TablePlace::tex1d) {
      return texbench::read_texture<Path::tex1d, Channels>(texture, {x});
    } else if constexpr (place == TablePlace::shared) {
      return texbench::read_blended<SharedTexels<Channels>, Space::line>({}, {x});
    } else {
      const texbench::Taps taps = texbench::linear_taps<Edge::none>({}, x);
      const Entry* at = memory + taps.low.index;
      return texbench::mix(texbench::value_of(__ldg(at)), texbench::value_of(__ldg(at + 1)), taps.fraction);
    }
  }
};

inline std::string phrase_for(TablePlace place) {
  if (place == TablePlace::tex1d) return ", and the table by the texture unit's filter";
  return place == TablePlace::ldg ? ", and the table by plain loads" : ", and the table in shared memory";
}
