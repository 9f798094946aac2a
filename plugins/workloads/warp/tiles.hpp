// How a warp's output is shared out among threads, and the shapes that are worth a try.
#pragma once

#include "plane.hpp"

struct Tile {
  int width, height;  // in pixels
  int across;         // lanes side by side
  int threads;
  int run = 1;  // pixels of a thread that touch

  [[nodiscard]] int down() const { return threads / across; }
  [[nodiscard]] int columns() const { return width / across; }
  [[nodiscard]] int rows() const { return height / down(); }
  [[nodiscard]] int count() const { return columns() * rows(); }
  [[nodiscard]] Dim3 block() const { return Dim3(across, down()); }
  [[nodiscard]] Dim3 grid(Extent output) const {
    return Dim3(divide_up<std::int64_t>(output.x, width), divide_up<std::int64_t>(output.y, height));
  }
  [[nodiscard]] std::string name() const {
    return "tile " + sides_text(width, height) + ", " + sides_text(across, down()) + " threads" +
           (run > 1 ? ", runs of " + std::to_string(run) : "");
  }
  friend bool operator==(const Tile&, const Tile&) = default;
};

struct WarpVariant {
  Tile tile{};
  int ahead = -1;          // the rows of blocks by which L2 is asked early; -1 for not at all
  bool is_roomy = false;   // it may have the registers of half the threads that an SM holds
  int pitch_rank = 0;      // of a staged tile: 0 for the pitch with the fewest bank conflicts
  bool is_paired = false;  // see kernels/warp/paired.cuh
};

// For a block that the user gave.
inline std::vector<Tile> tiles_for(Dim3 block, int most_pixels) {
  std::vector<Tile> tiles;
  for (const auto& [columns, rows] : {std::pair{4, 2}, {1, 4}, {4, 4}, {2, 2}, {1, 2}, {1, 1}}) {
    const auto across = static_cast<int>(block.x);
    if (columns * rows <= most_pixels)
      tiles.push_back({across * columns, static_cast<int>(block.y) * rows, across, threads_of(block)});
  }
  return tiles;
}

// Narrow pixels want many to a thread, so that stores are whole words. Wide ones want few, for the registers' sake.
inline std::vector<Tile> direct_tiles(const Plane& plane) {
  const int bytes = plane.pixel_bytes();
  const int run = bytes == 3 ? 4 : std::max(4 / bytes, 1);
  if (plane.form.own_taps) {
    // A thread's rows touch only in a block of one row.
    return {{128 * run, 8, 128, 128, run},
            {256 * run, 4, 256, 256, run},
            {64 * run, 8, 64, 64, run},
            {256, 16, 64, 64, 4},
            {512, 4, 128, 128, 4},
            {128, 16, 128, 128},
            {256, 4, 128, 128, 2},
            {128, 4, 128, 128},
            {128, 2, 128, 128},
            {32, 8, 32, 256}};
  }
  if (bytes <= 2 && plane.form.by_unit) {
    return {{128, 32, 32, 256}, {64, 64, 8, 256},      {64, 64, 16, 256}, {64, 32, 8, 256},
            {64, 32, 16, 128},  {32, 32, 8, 128},      {64, 32, 16, 256}, {64, 32, 8, 256, run},
            {128, 64, 16, 256}, {32, 32, 8, 256, run}, {32, 32, 8, 256},  {32, 32, 8, 128, run},
            {64, 32, 8, 128},   {64, 64, 8, 256, run}, {32, 64, 4, 256},  {64, 32, 16, 128, run},
            {32, 16, 8, 128},   {16, 16, 8, 64}};
  }
  return {{32, 32, 16, 256},  {128, 8, 32, 256}, {32, 16, 16, 256}, {32, 32, 8, 256},   {64, 16, 16, 256},
          {32, 32, 32, 256},  {64, 32, 16, 256}, {16, 16, 8, 128},  {64, 64, 16, 256},  {16, 32, 4, 128},
          {128, 16, 32, 256}, {64, 16, 16, 128}, {32, 32, 8, 128},  {128, 32, 32, 256}, {256, 4, 128, 256},
          {32, 8, 32, 256},   {16, 8, 16, 128},  {8, 16, 8, 128}};
}

inline std::vector<Tile> prefetching_tiles() {
  return {{128, 32, 32, 256}, {64, 32, 16, 256}, {64, 64, 16, 256}, {64, 64, 8, 256}, {32, 32, 16, 256}};
}

// The last ones are for strong shrinking.
inline std::vector<Tile> staged_tiles(const Plane& plane) {
  std::vector<Tile> tiles;
  if (plane.is_affine() && plane.pixel_bytes() == 1) {
    tiles = {{128, 64, 8, 128},  {128, 128, 8, 256}, {64, 64, 8, 64},    {64, 64, 8, 128},
             {64, 64, 16, 128},  {64, 64, 8, 256},   {128, 64, 32, 256}, {64, 64, 8, 128, 4},
             {128, 64, 16, 128}, {128, 64, 8, 256},  {64, 32, 8, 64}};
  } else if (plane.form.sampling.blend > Blend::linear) {
    tiles = {{32, 32, 4, 128}, {32, 32, 8, 128}, {32, 32, 32, 128}};
  }
  // A split's block makes two, so smaller ones lead.
  if (plane.unit && plane.form.sampling.blend > Blend::linear) {
    tiles.insert(tiles.begin(), {{32, 32, 16, 256}, {32, 32, 32, 128}});
  } else if (plane.unit && plane.is_affine() && plane.pixel_bytes() == 1) {
    tiles.insert(tiles.begin(), {{64, 32, 8, 128}, {128, 32, 8, 128}, {64, 64, 8, 128}});
  } else if (plane.unit) {
    tiles.insert(tiles.begin(), {{32, 32, 16, 128}, {64, 32, 16, 128}, {32, 32, 8, 128}});
  }
  tiles.insert(tiles.end(), {{64, 64, 16, 256},
                             {64, 64, 32, 256},
                             {64, 32, 16, 128},
                             {64, 64, 16, 128},
                             {32, 32, 8, 128},
                             {128, 32, 32, 256},
                             {32, 32, 16, 128},
                             {64, 64, 8, 256},
                             {32, 32, 32, 128},
                             {32, 32, 8, 64},
                             {64, 64, 32, 512},
                             {32, 32, 4, 128},
                             {64, 16, 16, 128},
                             {32, 32, 16, 256},
                             {32, 16, 16, 128},
                             {16, 16, 16, 128},
                             {16, 8, 16, 128},
                             {8, 8, 8, 64},
                             {8, 4, 8, 32}});
  return tiles;
}

// The file "shape" and the switches of kernels/warp/pixels.cuh.
inline void set_tile(Template& source, const Plane& plane, const Tile& tile, const Declarations& more = {}) {
  const int bytes = plane.pixel_bytes();
  const bool shuffles = tile.run == 1 && plane.output.x % 4 == 0 && tile.across % 4 == 0 && tile.threads % 32 == 0;
  const int run_bytes = tile.run * bytes;
  const bool packs = tile.run > 1 && plane.output.x % tile.run == 0 &&
                     (run_bytes == 4 || run_bytes == 8 || run_bytes == 16 || (bytes == 3 && tile.run == 4));
  const bool transposes = shuffles && bytes == 1 && tile.columns() % 4 == 0;
  source.set(packs                             ? "STORES_RUNS"
             : transposes                      ? "STORES_TRANSPOSED"
             : shuffles && bytes == 3          ? "STORES_TRIPLES"
             : plane.form.format.channels == 3 ? "STORES_CHANNELS"
                                               : "STORES_PIXELS");
  source.set("ONE_BYTE", bytes == 1).set("TWO_BYTES", bytes == 2).set("THREE_BYTES", bytes == 3);
  if (plane.form.format.channels != 3) source.define("STORED", recipe::type_of_bytes(packs ? run_bytes : bytes));
  Declarations shape;
  shape.ints({{"across", tile.across}, {"down", tile.down()}}, "threads of a block");
  shape.ints({{"columns", tile.columns()}, {"rows", tile.rows()}, {"run", tile.run}},
             "pixels of a thread, and how many of them touch");
  shape.ints({{"group", transposes ? 4 : packs ? tile.run : 1}}, "pixels that are stored together");
  source.provide("shape", shape.text() + more.text());
}
