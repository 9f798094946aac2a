// Short-range forces from a neighbour list, as in molecular dynamics.
#pragma once

#include <bit>

#include "contenders.hpp"
#include "gpu.hpp"

class Particles : public Workload {
 public:
  static constexpr auto name = "particles";
  static constexpr auto title = "Forces between particles";
  static constexpr auto description =
      "Each particle gathers its neighbours' float4 positions, and a force from a table";

  void declare(texbench::Params& params) {
    params.add("particles", count_, 2'000'000, "How many").range(1, 1 << 27);
    params.add("neighbours", neighbours_, 32, "Of each particle").range(1, 1024);
    params.add("sorted", sorted_, true, "Whether particles lie in memory by cell, or at random");
    params.add("arithmetic", arithmetic_, 0, "More multiply-adds for each neighbour")
        .range(0, 1024)
        .label("more multiply-adds for each neighbour");
    params.add("path", path_, Path::tex1dfetch, "How positions are read", {Path::global, Path::ldg, Path::tex1dfetch})
        .contender();
    params.add("table", place_, TablePlace::ldg, "How the force table is read")
        .contender()
        .plain_if("global,ldg,shared");
    params.add("split", split_, false, "Leave every other position to plain loads")
        .only_if("path=tex1dfetch")
        .contender()
        .optional();
    declare_timing(params);
  }

 private:
  static constexpr int table_entries = 1024, per_cell = 16;

  struct Shape {
    int threads;
    int resident;  // blocks an SM, each on one stretch of the particles; 0 for a particle a thread
    int ahead;     // neighbours in flight
    int tables = 1;
  };

  [[nodiscard]] Form positions() const {
    return {.space = Space::index, .path = path_, .format = format("f32x4"), .extent = {count_}};
  }

  // Each entry with its slope to the next, so that a lookup is one read.
  [[nodiscard]] Form table() const {
    if (place_ == TablePlace::tex1d) return filtered_table(Format{}, table_entries);
    return {.name = "table",
            .space = Space::index,
            .path = place_ == TablePlace::tex1dfetch ? Path::tex1dfetch
                    : place_ == TablePlace::global   ? Path::global
                                                     : Path::ldg,
            .format = format("f32x2"),
            .extent = {table_entries},
            .packing = "  return {source[x], source[min(x + 1, width - 1)] - source[x]};\n"};
  }

  std::vector<Recipe> recipes(const Host& host) override {
    const bool is_shared = place_ == TablePlace::shared;
    std::vector<Shape> shapes{{1024, 1, 32, 16}, {256, 0, 4},     {1024, 1, 32, 8}, {128, 0, 8},     {1024, 2, 8, 8},
                              {768, 2, 8, 8},    {1024, 1, 32},   {1024, 1, 16, 4}, {1024, 2, 8, 4}, {512, 0, 8},
                              {768, 2, 16, 8},   {1024, 2, 4, 2}, {512, 1, 32, 8},  {1024, 0, 4},    {512, 3, 8, 4}};
    if (const auto block = given_block(host)) {
      need(block->y == 1 && block->z == 1, "this benchmark's blocks have one dimension");
      const int threads = threads_of(*block);
      shapes = {{threads, 0, 4}, {threads, std::clamp(1024 / threads, 1, 16), 32, threads > 512 ? 8 : 1}};
    }
    std::vector<Shape> kept;
    for (Shape shape : shapes) {
      shape.resident = shape.resident == 0 ? 0 : resident_blocks(host, shape.threads, shape.resident);
      shape.ahead = std::min(shape.ahead, neighbours_);
      shape.tables = is_shared ? shape.tables : 1;
      const auto is_same = [&](const Shape& other) { return name_of(other) == name_of(shape); };
      if (8 * table_entries * shape.tables <= shared_bytes_limit(host) && std::ranges::none_of(kept, is_same))
        kept.push_back(shape);
    }
    const Recipe common = without_kernel();
    std::vector<Recipe> all;
    const bool is_odd = path_ == Path::global || place_ == TablePlace::global;
    for (const Shape& shape : shortlist(kept, is_odd ? 4 : is_shared ? 12 : 7))
      add_kernel(host, all.emplace_back(common), shape);
    return all;
  }

  static std::string name_of(const Shape& shape) {
    return std::to_string(shape.threads) + " threads, " +
           (shape.resident > 0 ? std::to_string(shape.resident) + " resident an SM, " : "") +
           std::to_string(shape.ahead) + " neighbours in flight" +
           (shape.tables > 1 ? ", " + std::to_string(shape.tables) + " tables" : "");
  }

  [[nodiscard]] Template source() const {
    Template source = kernel_template();
    source.set("SHARED_TABLE", place_ == TablePlace::shared).set("FILTERED_TABLE", place_ == TablePlace::tex1d);
    return source.set("SPLIT", split_).set("ARITHMETIC", arithmetic_ > 0).set("SHUFFLED", !sorted_);
  }

  [[nodiscard]] Recipe without_kernel() const {
    Declarations constants;
    constants.ints({{"particles", count_}, {"neighbours", neighbours_}, {"entries", table_entries}});
    constants.floats({{"entries_per_square", (table_entries - 1) / 12.0F}},
                     "no neighbour is further than the root of 12");
    if (arithmetic_ > 0) {
      constants.ints({{"arithmetic", arithmetic_}}, "multiply-adds that stand for a real force's");
      constants.floats({{"keep", 1 - 0x1p-10F}, {"lift", 0x1p-11F}});
    }
    Declarations crowd;
    crowd.ints({{"per_cell", per_cell}, {"cells", std::llround(std::ceil(std::cbrt(divide_up(count_, per_cell))))}});
    if (!sorted_) crowd.ints({{"slot_bits", std::bit_width(static_cast<unsigned>(count_))}});
    const std::vector inputs{recipe::buffer("positions"), recipe::buffer("list"), recipe::buffer("strengths")};
    Recipe made;
    made.job = constants.text();
    made.buffers = {{"positions", Buffer::Role::input, "float4", count_, 16, "the fourth channel is a charge"},
                    {"list", Buffer::Role::input, "int", std::int64_t{count_} * neighbours_, 4,
                     "entry k of every particle, then entry k + 1"},
                    {"strengths", Buffer::Role::input, "float", table_entries, 4, "by the square of the distance"},
                    {"forces", Buffer::Role::output, "float4", count_, 16, ""}};
    made.forms = {{positions(), "positions"}};
    if (place_ != TablePlace::shared) made.forms.push_back({table(), "strengths", {0}, false});
    made.making = {{recipe::in_namespace("crowd", source().provide("constants", crowd).expand("particles/crowd.cuh")),
                    recipe::Uses::job,
                    {"crowd::make", divide_up(std::max(count_, table_entries), 256), 256, inputs}}};
    made.making.front().launch.arguments.push_back(recipe::seed());
    // Neighbouring entries differ by 1/64 at most, and a particle is less than 2 away along an axis.
    const double tolerance =
        (2 * ((place_ == TablePlace::tex1d ? recipe::weight_error(1) / 64 : 0) + (0x1p-24 * arithmetic_))) +
        (recipe::float_error * (1 + std::sqrt(neighbours_)));
    made.checks = {{recipe::check_source(source(), "particles/expect.cuh", {format("f32x4"), {count_}},
                                         {"const float4* positions", "const int* list", "const float* strengths"}),
                    recipe::Uses::job,
                    "checking::check",
                    {recipe::buffer("forces"), inputs[0], inputs[1], inputs[2]},
                    count_,
                    4.0 * neighbours_,
                    tolerance}};
    return made;
  }

  void add_kernel(const Host& host, Recipe& made, const Shape& shape) const {
    const bool is_shared = place_ == TablePlace::shared;
    Declarations constants;
    constants.ints({{"threads", shape.threads}, {"resident", std::max(shape.resident, 1)}},
                   "of a block, and blocks of an SM");
    constants.ints({{"ahead", shape.ahead}}, "neighbours in flight");
    if (is_shared) constants.ints({{"tables", shape.tables}}, "copies, so that lanes meet in fewer banks");
    made.variant = name_of(shape);
    made.kernel = source().provide("shape", constants).expand("particles/forces.cuh");
    const double work = neighbours_ * (1 + (arithmetic_ / 256.0)) * round_up(shape.threads, 32) / shape.threads;
    const int at_once = round_up(units_a_launch(host, count_, work, 1e7), 32);
    for (int first = 0; first < count_; first += at_once) {
      const int count = std::min(at_once, count_ - first);
      const int stretch =
          shape.resident == 0 ? shape.threads : round_up(divide_up(count, shape.resident * host.sm_count()), 32);
      recipe::Launch& launch =
          made.pass.emplace_back(recipe::Launch{"forces",
                                                divide_up(count, stretch),
                                                shape.threads,
                                                {recipe::handle("input")},
                                                is_shared ? std::size_t{8} * table_entries * shape.tables : 0});
      if (split_) launch.arguments.push_back(recipe::buffer("positions"));
      launch.arguments.insert(
          launch.arguments.end(),
          {recipe::buffer("list"), is_shared ? recipe::buffer("strengths") : recipe::handle("table"),
           recipe::buffer("forces"), recipe::number(first), recipe::number(first + count), recipe::number(stretch)});
    }
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    host.resolve("table_format", "f32");
    host.resolve("table_extent", std::to_string(table_entries));
    const std::int64_t lookups = std::int64_t{count_} * neighbours_;
    return {.lookups_per_pass = static_cast<std::uint64_t>(lookups),
            .bytes_per_lookup = 16,
            .moved_bytes = (4.0 * static_cast<double>(lookups)) + (32.0 * count_),
            .unit_clocks = static_cast<double>(lookups) * clocks_a_lookup(positions()) / (split_ ? 2 : 1)};
  }

  [[nodiscard]] std::string how() const override {
    const std::string fetches = split_ ? "tex1Dfetch and read-only loads in turn" : "tex1Dfetch on the same memory";
    return (path_ == Path::global ? "ordinary loads"
            : path_ == Path::ldg  ? "read-only loads"
                                  : fetches) +
           phrase_for(place_);
  }

  int count_ = 0, neighbours_ = 0, arithmetic_ = 0;
  bool sorted_ = true, split_ = false;
  Path path_{};
  TablePlace place_{};
};
