// How rays are shared out among threads, and the shapes that are worth a try.
#pragma once

#include "../contenders.hpp"
#include "../gpu.hpp"

struct RayShape {
  int width, height;  // of a block, in rays
  int strip;          // the width of a warp's patch
  int batch;          // steps that a thread reads before it uses any
  bool in_step;       // a warp's rays take the same step together, instead of each starting where it enters
  int lanes = 1;      // that share a ray
  int tables = 1;     // copies of the colours in shared memory
  int order = 0;      // among `columns_for`
  bool is_roomy = true;
  bool longest_first = true;
  int far_batch = 0;  // of the plain loads, where two units share a ray

  static constexpr int classes = 14;  // of length

  friend bool operator==(const RayShape&, const RayShape&) = default;

  [[nodiscard]] std::size_t table_bytes(int entries) const { return std::size_t{32} * entries * tables; }

  [[nodiscard]] std::string name(bool has_tables) const {
    return sides_text(width, height) + " rays in strips of " + std::to_string(strip) +
           (lanes > 1 ? ", " + std::to_string(lanes) + " lanes a ray" : "") + ", batches of " + std::to_string(batch) +
           (far_batch > 0 ? " and " + std::to_string(far_batch) : "") + (in_step ? ", in step" : "") +
           (longest_first ? "" : ", row by row") + roomy_phrase(is_roomy) +
           (has_tables && tables > 1 ? ", " + std::to_string(tables) + " tables" : "");
  }

  [[nodiscard]] Declarations constants(bool has_tables) const {
    Declarations constants;
    constants.ints({{"tile_width", width}, {"tile_height", height}}, "rays of a block");
    constants.ints({{"strip", strip}}, "a warp's patch is so many rays wide");
    constants.ints({{"lanes", lanes}}, "threads that share a ray");
    constants.ints({{"batch", batch}}, "steps that a thread reads before it uses any");
    if (far_batch > 0) constants.ints({{"far_batch", far_batch}}, "the same, of the far part");
    if (has_tables) constants.ints({{"tables", tables}}, "copies of the colours, so that lanes meet in fewer banks");
    return constants;
  }
};

struct RayChoices {
  bool wants_rows;  // row-major loads want neighbouring lanes along the volume's x, wherever the rays point
  bool has_tables;
  int orders;
  bool is_split;
};

// The likeliest best first.
inline std::vector<RayShape> ray_shapes(std::optional<Dim3> block, RayChoices choices) {
  std::vector<RayShape> shapes{
      {16, 8, 8, 8, true},  {16, 8, 4, 8, true},   {16, 16, 4, 16, true},  {16, 8, 16, 8, true},
      {16, 8, 4, 4, true},  {32, 16, 16, 8, true}, {16, 8, 4, 8, true, 4}, {16, 8, 2, 8, true},
      {32, 8, 32, 8, true}, {32, 32, 8, 8, true},  {16, 8, 8, 16, true},   {16, 16, 8, 8, true, 2},
      {8, 8, 4, 8, true},   {32, 16, 4, 4, true},  {4, 8, 4, 4, true, 8},  {16, 8, 8, 8, false}};
  if (choices.has_tables) {
    shapes = {{32, 16, 16, 8, true}, {32, 16, 4, 8, true}, {32, 16, 8, 8, true},  {32, 16, 8, 4, true},
              {32, 32, 8, 4, true},  {32, 16, 2, 8, true}, {32, 16, 32, 8, true}, {16, 8, 4, 8, true, 4},
              {16, 16, 4, 8, true},  {32, 32, 4, 8, true}};
    for (RayShape& shape : shapes) shape.tables = 8;
    for (const int tables : {1, 4}) {
      for (const int strip : {4, 8}) shapes.push_back({16, 8 * (tables == 1 ? 1 : 2), strip, 8, true, 1, tables});
    }
  }
  if (choices.wants_rows) {
    shapes = {{32, 16, 32, 8, true},    {2, 4, 2, 4, false, 32}, {4, 8, 4, 4, false, 8},  {32, 32, 32, 4, false},
              {8, 8, 8, 4, false, 4},   {4, 4, 4, 4, false, 16}, {32, 8, 32, 4, true},    {4, 8, 4, 4, false, 32},
              {16, 16, 16, 4, true, 2}, {16, 16, 8, 4, true},    {8, 16, 8, 4, false, 2}, {4, 8, 4, 4, true, 4}};
  }
  if (block) {
    const auto [lanes, width, height] = *block;
    const RayShape given{static_cast<int>(width), static_cast<int>(height), static_cast<int>(width), 4, false,
                         static_cast<int>(lanes)};
    shapes = {given, given};
    shapes[1].batch = 8;
    for (RayShape& shape : shapes) shape.in_step = threads_of(*block) % 32 == 0;
  }

  // Each step away from the likeliest choice costs so many places.
  std::vector<std::pair<int, RayShape>> ranked;
  for (int place = 0; RayShape shape : shapes) {
    for (int choice = 0; choice < 3 * choices.orders * (choices.is_split ? 4 : 1); ++choice) {
      shape.is_roomy = choice % 3 != 1;
      shape.longest_first = choice % 3 != 2;
      shape.order = choice / 3 % choices.orders;
      const int share = choice / 3 / choices.orders;
      if (choices.is_split) {
        shape.far_batch = std::array{3, 2, 4, 2}.at(share);
        shape.batch = std::array{5, 4, 4, 6}.at(share);
      }
      ranked.emplace_back(place + (choice % 3 * 6) + (3 * shape.order) + (3 * share), shape);
    }
    ++place;
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<int, RayShape>::first);
  shapes.clear();
  for (const auto& [lateness, shape] : ranked) {
    if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
  }
  return shapes;
}
