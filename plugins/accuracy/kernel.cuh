// The timed kernel, which also hands back what it read.
#pragma once

#include <texbench/read/reader.cuh>

#include "common/dispatch.hpp"
#include "common/vector.hpp"

inline constexpr int run_length = 8;
inline constexpr int block_threads = 256;

// A thread's lookups: along x in one dimension, otherwise along y, or in any direction on a cube.
struct Run {
  Coordinate first;
  Vector step;

  template <Space space>
  [[nodiscard]] TEXBENCH_HD Coordinate at(int k) const {
    constexpr bool cube = texbench::is_cube(space);
    constexpr bool line = texbench::filtered_axes(space) == 1;
    Coordinate at = first;
    if constexpr (cube || line) at.x = fmaf(static_cast<float>(k), step.x, at.x);
    if constexpr (!line) at.y = fmaf(static_cast<float>(k), step.y, at.y);
    if constexpr (cube) at.z = fmaf(static_cast<float>(k), step.z, at.z);
    return at;
  }
};

// Thread t reads run t % run_count, once in each pass.
struct Reading {
  texbench::View view;
  const Run* runs;
  unsigned run_count;
  unsigned passes;
  float zero;            // which the compiler cannot know, so it cannot move reads out of the loop
  std::uint32_t* words;  // of each run in the last pass: channels fastest, then lookups
  std::uint32_t* sums;   // of all the words that each thread got, in all passes
};

// Two blocks an SM allow 128 registers. With 64, the filters that take eight reads spill.
template <Space space, class Read>
__global__ void __launch_bounds__(block_threads, 2) read_runs(const __grid_constant__ Reading reading) {
  using Value = decltype(Read{}(Coordinate{}));
  const Read read{reading.view};
  const unsigned thread = (blockIdx.x * block_threads) + threadIdx.x;
  Run run = reading.runs[thread % reading.run_count];
  Value values[run_length];
  std::uint32_t sum = 0;
  unsigned left = reading.passes;
  TEXBENCH_ROLLED
  do {
    run.first.x += reading.zero;
    run.first.y += reading.zero;
    run.first.z += reading.zero;
    TEXBENCH_UNROLL
    for (int k = 0; k < run_length; ++k) {
      values[k] = read(run.at<space>(k));
      TEXBENCH_UNROLL
      for (const std::uint32_t word : values[k].bits) sum += word;
    }
  } while (--left != 0);

  reading.sums[thread] = sum;
  if (thread >= reading.run_count) return;
  TEXBENCH_UNROLL
  for (int k = 0; k < run_length; ++k) reinterpret_cast<Value*>(reading.words)[(thread * run_length) + k] = values[k];
}

using Kernel = void (*)(Reading);

template <Space space, Path path, texbench::Scalar scalar, int channels, Filter filter>
constexpr Kernel kernel_of() {
  constexpr texbench::ImageRequest request{
      .space = space, .path = path, .format = {scalar, channels}, .filter = filter};
  if constexpr (has_reader(request)) {
    constexpr texbench::Variant v = variant_for(request);
    return read_runs<space,
                     texbench::Reader<space, texbench::Delivers::value, path == Path::tex2d_pitch ? Path::tex2d : path,
                                      v.scalar, channels, v.method, v.layout, v.edge, false>>;
  } else {
    return nullptr;
  }
}

// `Shape` lists a space's paths and formats. Null for a filter that the path doesn't have.
template <class Shape, Path path, std::size_t number = 0>
Kernel find_on(Format format, Filter filter) {
  constexpr Format own = texbench::all_formats[number];
  if constexpr (own.is_integer()) {
    return nullptr;
  } else {
    if constexpr (Shape::formats.contains(own)) {
      constexpr Kernel by_filter[] = {
          kernel_of<Shape::space, path, own.scalar, own.channels, Filter::point>(),
          kernel_of<Shape::space, path, own.scalar, own.channels, Filter::linear>(),
          kernel_of<Shape::space, path, own.scalar, own.channels, Filter::linear_software>()};
      if (format == own) return by_filter[static_cast<int>(filter)];
    }
    return find_on<Shape, path, number + 1>(format, filter);
  }
}

template <class Shape>
Kernel find_kernel(const texbench::ImageRequest& request) {
  Kernel kernel = nullptr;
  with_path<Shape::paths>(request.path,
                          [&](auto path) { kernel = find_on<Shape, path>(request.format, request.filter); });
  return kernel;
}
