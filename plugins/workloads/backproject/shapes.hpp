// The kernels of backprojection, and the shapes of each that are worth a try.
#pragma once

#include <utility>

#include "../gpu.hpp"
#include "scan.hpp"

inline constexpr int projection_threads = 256;

struct ScanKernel {
  std::string name;
  const char* file;
  Declarations shape;
  Extent tile;  // voxels of a block, without those that symmetry adds; a parallel beam's z counts stored layers
  std::size_t shared_bytes = 0;
  bool has_eights = false;
  bool is_mirrored = false;
};

// A launch lists so many views in shared memory.
inline constexpr int most_staged_views = 512, most_parallel_views = 1024;

inline std::vector<ScanKernel> parallel_kernels(const Scan& scan, bool splits) {
  struct Shape {
    int x, y;
    int by_unit = 0;
  };
  std::vector<Shape> shapes{{2, 2}, {4, 2}, {2, 1}, {4, 4}};
  if (splits) shapes = {{2, 2, 1}, {2, 2, 2}, {4, 2, 1}, {4, 2, 2}};
  // Loads must convert halves, which the texture unit does for free.
  if (splits && scan.format.scalar == Scalar::f16) shapes = {{2, 2, 2}, {2, 2, 1}, {2, 2, 3}, {4, 2, 2}};
  std::vector<ScanKernel> kernels;
  for (const auto& [x, y, by_unit] : shapes) {
    Declarations shape;
    shape.ints({{"pixels_x", x}, {"pixels_y", y}}, "of a thread");
    if (splits) shape.ints({{"by_unit", by_unit}}, "of every four, which the texture unit serves");
    shape.ints({{"most_views", most_parallel_views}}, "of a launch");
    kernels.push_back(
        {sides_text(x, y) + " pixels a thread" + (splits ? ", " + std::to_string(by_unit) + " in 4 by texture" : ""),
         "backproject/parallel.cuh",
         shape,
         {16L * x, 16L * y}});
  }
  return kernels;
}

inline std::vector<ScanKernel> staged_parallel_kernels(const Host& host, const Scan& scan) {
  struct Shape {
    int quads_x, quads_y, slices, resident;
  };
  std::vector<ScanKernel> kernels;
  const int channels = scan.format.channels;
  for (const auto& [x, y, slices, resident] : {Shape{2, 2, 4, 2},
                                               {2, 1, 4, 3},
                                               {2, 2, 2, 3},
                                               {4, 2, 2, 2},
                                               {4, 2, 1, 3},
                                               {2, 2, 1, 4},
                                               {1, 1, 4, 4},
                                               {2, 1, 2, 4},
                                               {2, 1, 1, 5},
                                               {1, 1, 1, 6}}) {
    // A quad's centre lies within the tile's radius of its middle, and in the bin that it lies in or the one before.
    const int least = 2 * (static_cast<int>(std::hypot((32 * x) - 2, (32 * y) - 2) / 2) + 2);
    const int span = round_up(least, divide_up(least, 32));
    // Eight of the kernel's Staged at most, and the start of a ninth.
    const int raw_bytes = (span + 11) * scan.format.channel_bytes();
    const std::size_t bytes = (std::size_t{8} * (16 + (slices * ((16 * span) + raw_bytes + 16)))) + 16;
    const bool wastes =
        round_up<std::int64_t>(scan.volume.z, slices) >= 2 * round_up<std::int64_t>(scan.volume.z, channels);
    if (slices < channels || wastes || std::cmp_greater(bytes, shared_bytes_limit(host))) continue;
    Declarations shape;
    shape.ints({{"quads_x", x}, {"quads_y", y}, {"slices", slices}}, "of a thread");
    shape.ints({{"span", span}}, "bins under a block");
    shape.ints({{"resident", resident_blocks(host, projection_threads, resident)}}, "blocks of an SM");
    kernels.push_back({"tile " + sides_text(32L * x, 32L * y, slices),
                       "backproject/staged_parallel.cuh",
                       shape,
                       {32L * x, 32L * y, slices / channels},
                       bytes});
  }
  return kernels;
}

inline std::vector<ScanKernel> cone_kernels(const Scan& scan) {
  std::vector<ScanKernel> kernels;
  for (const int depth : scan.has_opposites() ? std::array{4, 8, 2} : std::array{16, 8, 4}) {
    kernels.push_back({std::to_string(depth) + " slices a thread",
                       "backproject/cone.cuh",
                       Declarations().ints({{"depth", depth}}, "voxels of a thread, along z"),
                       {16, 16, depth},
                       0,
                       false,
                       scan.is_mirrored()});
  }
  return kernels;
}

struct StagedConeShape {
  int depth, resident;
  bool has_eights;
  int by_unit = 0;  // of a column's voxels
};

inline std::vector<StagedConeShape> staged_cone_shapes(const Scan& scan, bool splits) {
  if (scan.geometry == Geometry::free_cone) {
    if (splits) return {{16, 4, false, 10}, {16, 4, false, 12}, {16, 3, false, 10}, {16, 4, false, 8}};
    return {{16, 4, false}, {16, 3, false}, {8, 5, false}};
  }
  if (scan.has_opposites()) {
    if (splits) return {{8, 2, false, 4}, {16, 2, true, 8}};
    return {{16, 2, true}, {8, 3, true}, {8, 2, true}};
  }
  if (splits) return {{16, 3, true, 8}, {16, 3, false, 4}, {16, 4, true, 8}};
  if (scan.format.texel_bytes() == 8) return {{16, 4, true}, {16, 3, true}, {16, 2, true}, {8, 4, true}};
  return {{16, 4, true}, {16, 3, true}, {16, 2, true}, {16, 4, false}, {8, 4, true}};
}

inline std::vector<ScanKernel> staged_cone_kernels(const Host& host, const Scan& scan, bool splits) {
  const bool is_free = scan.geometry == Geometry::free_cone;
  const int bytes = scan.format.texel_bytes();
  const int pitch = bytes == 4 ? 44 : bytes == 8 ? 38 : 37;
  std::vector<ScanKernel> kernels;
  for (const auto& [depth, resident, has_eights, by_unit] : staged_cone_shapes(scan, splits)) {
    const int tile_rows = ((depth - by_unit) * 4 / 3) + (is_free ? 19 : 15);
    // An f32 source gives the slices opposite a tile of their own.
    const int planes = !is_free && scan.format.channels == 1 ? 2 : 1;
    const std::size_t shared =
        (std::size_t{3} * planes * tile_rows * pitch * bytes) + (std::size_t{32} * most_staged_views);
    if (std::cmp_greater(shared, shared_bytes_limit(host))) continue;
    Declarations shape;
    shape.ints({{"depth", depth}}, "voxels of a thread, along z");
    if (splits) shape.ints({{"staged", depth - by_unit}}, "of them, which shared memory serves");
    shape.ints({{"tile_rows", tile_rows}, {"pitch", pitch}, {"planes", planes}},
               "of a block's shadow in shared memory");
    shape.ints({{"most_views", most_staged_views}}, "of a launch");
    shape.ints({{"resident", resident_blocks(host, projection_threads, resident)}}, "blocks of an SM");
    const std::string share = splits ? std::to_string(by_unit) + " by texture, " : "";
    kernels.push_back({std::to_string(depth) + " slices a thread, " + share + "pitch " + std::to_string(pitch) +
                           ", registers for " + std::to_string(resident) + " blocks" +
                           (has_eights ? ", groups of eight" : ""),
                       is_free ? "backproject/staged_free_cone.cuh" : "backproject/staged_cone.cuh",
                       shape,
                       {16, 16, depth},
                       shared,
                       has_eights,
                       !is_free});
  }
  return kernels;
}
