// Resampling a volume, as registration does.
#pragma once

#include <numbers>

#include "common/device/vector.hpp"
#include "gpu.hpp"
#include "resampling.hpp"

enum class Transform3d : std::uint8_t { affine, remap };
template <>
struct texbench::Spellings<Transform3d> {
  static constexpr std::array<std::string_view, 2> all{"affine", "remap"};
};

class Warp3d : public Workload {
 public:
  static constexpr auto name = "warp3d";
  static constexpr auto title = "Warping a volume";
  static constexpr auto description = "A volume is resampled to f32 through a matrix or a field, as in registration";

  void declare(texbench::Params& params) {
    using enum WarpFilter;
    params.add("transform", transform_, Transform3d::affine, "remap reads a field of coordinates");
    params.add_text("matrix", matrix_text_, "example", "From an output voxel's indices to the source's: 3 rows of 4")
        .only_if("transform=affine");
    params.add_coordinates("map", "smooth", "A file with the source's coordinates for each output voxel")
        .only_if("transform=remap");
    params.add("extent", extent_, "256x256x256", 3, "Of the source; with a map, auto just holds its coordinates")
        .range(1, 16384)
        .words = "auto";
    params.add("output", given_output_, "auto", 3, "auto is the source's extent, or the map's").range(1, 16384);
    params.add("format", form_.format, Format{}, "Of the source",
               {format("unorm8"), format("unorm16"), format("snorm16"), format("f16"), format("f32")});
    params.add("filter", filter_, linear, "A B-spline takes the source as its coefficients",
               {linear, linear_software, bspline, bspline_software});
    params.add("gradient", gradient_, false, "Also give the slopes along the source's axes, as a float4");
    edges_.declare(params, {1, 3});
    params.add("path", path_, Path::tex3d, "How the source is read", {Path::global, Path::ldg, Path::tex3d})
        .contender();
    params
        .add("layout", form_.layout, Layout::row_major, "Of plain memory",
             {Layout::row_major, Layout::tiled, Layout::morton})
        .only_if("path=global,ldg")
        .contender();
    params
        .add("staging", staging_, Staging::none, "shared copies a block's part of the source first",
             {Staging::none, Staging::shared})
        .only_if("layout=row_major")
        .contender();
    declare_split(params, split_).only_if("path=tex3d");
    declare_timing(params);
  }

 private:
  using Place = std::array<double, 3>;

  // A block makes a brick, and a thread so many voxels along z.
  struct Brick {
    Dim3 block;
    int voxels;
    bool is_roomy = false;

    [[nodiscard]] std::array<int, 3> sides() const {
      return {static_cast<int>(block.x), static_cast<int>(block.y), static_cast<int>(block.z) * voxels};
    }
  };

  // Of a staged brick's texels, in floats.
  struct Room {
    std::array<int, 3> sides;
    int pitch, slice;

    [[nodiscard]] std::int64_t bytes() const { return std::int64_t{4} * slice * sides[2]; }
  };

  // The smooth field moves voxels by up to so many texels, in waves of this length.
  static constexpr double sway = 4, wavelength = 96;

  [[nodiscard]] bool is_staged() const { return staging_ == Staging::shared || split_; }
  // The one that names the contender, and errs the most.
  [[nodiscard]] Form leading_form() const { return split_ ? unit_beside(form_, path_) : form_; }

  std::vector<Recipe> recipes(const Host& host) override {
    need(!split_ || !is_software(filter_), split_rule);
    settle(host);
    const bool is_heavy = form_.sampling.blend == Blend::bspline;
    std::vector<Brick> bricks{{{32, 4, 1}, 4},  {{16, 4, 2}, 4}, {{32, 8, 1}, 8}, {{8, 4, 4}, 4},
                              {{16, 8, 2}, 2},  {{32, 4, 2}, 2}, {{8, 8, 4}, 1},  {{32, 2, 2}, 1},
                              {{16, 16, 1}, 8}, {{64, 2, 2}, 4}, {{4, 8, 4}, 2},  {{16, 4, 4}, 1}};
    if (is_staged()) {
      bricks = {{{16, 16, 1}, 8}, {{32, 8, 1}, 8}, {{16, 16, 2}, 8}, {{8, 8, 2}, 4}, {{32, 16, 1}, 8},
                {{16, 8, 2}, 4},  {{8, 16, 2}, 8}, {{8, 4, 2}, 2},   {{4, 4, 2}, 1}};
    }
    if (const auto block = given_block(host)) {
      need(!is_staged() || threads_of(*block) % 32 == 0, "a staging block is whole warps");
      bricks = {{*block, 4}, {*block, 2}, {*block, 8}, {*block, 1}};
    }
    std::erase_if(bricks, [&](const Brick& brick) {
      return is_staged() && room_for(brick).bytes() + 1024 > shared_bytes_limit(host);
    });
    if (bricks.empty())
      throw Skip(Cause::unsupported, "the texels under even the smallest brick don't fit in shared memory");
    for (std::size_t i = 1; i <= bricks.size() && (!form_.by_unit || is_heavy || gradient_); i += 2) {
      bricks.insert(bricks.begin() + static_cast<std::ptrdiff_t>(i), {bricks[i - 1].block, bricks[i - 1].voxels, true});
    }
    const bool is_odd =
        form_.path == Path::global || form_.layout == Layout::morton || (form_.is_texture() && !form_.by_unit);
    const Recipe common = without_kernel();
    std::vector<Recipe> all;
    for (const Brick& brick : shortlist(bricks, is_odd || (split_ && !is_heavy) ? 4 : 14))
      add_kernel(all.emplace_back(common), brick);
    return with_stores(std::move(all));
  }

  void settle(const Host& host) {
    map_ = Map::of(host, 3, extent_, given_output_);
    need(extent_ || map_, "only a map tells the source's size: give extent three sides");
    form_.space = Space::volume;
    form_.path = split_ ? Path::ldg : path_;
    form_.extent = map_ ? map_->source : extent_.value_or(Extent{});
    output_ = map_ ? map_->output : given_output_.value_or(form_.extent);
    form_.by_unit = form_.is_texture() && !is_software(filter_);
    form_.sampling = edges_.sampling(blend_of(filter_), form_.format, edges_.border(form_.format.scalar, 1));
    form_.sampling.gradient = gradient_;
    if (matrix_text_ == "example") {
      turn_about_the_middle();
    } else {
      const std::vector<double> numbers = matrix_in(matrix_text_, 3, 4);
      for (int i = 0; i < 12; ++i)
        matrix_.at(i / 4).at(i % 4) = static_cast<float>(numbers.at(i) + (i % 4 == 3 ? 0.5 : 0));
    }
    reach_ = map_ ? map_->reach() : 1;
    for (int corner = 0; corner < 8 && !map_; ++corner) {
      for (const double part : at({corner % 2 * output_.x, corner / 2 % 2 * output_.y, corner / 4 * output_.z}))
        reach_ = std::max(reach_, std::abs(part) + sway);
    }
    if (reach_ > coordinate_reach + sway)
      throw Skip(Cause::unsupported, "the matrix leads more than 4,000,000 texels from the source");
  }

  // By 10 degrees about z and 5 about y. The smooth field only matches the middles.
  void turn_about_the_middle() {
    const float degrees = transform_ == Transform3d::affine ? 10 : 0;
    const auto [x, y, z] = form_.extent;
    const std::array middle{x, y, z};
    const std::array sides{output_.x, output_.y, output_.z};
    for (int row = 0; row < 3; ++row) matrix_.at(row)[3] = static_cast<float>(middle.at(row)) / 2;
    for (int column = 0; column < 3; ++column) {
      const auto unit = [&](int axis) { return axis == column ? 1.0F : 0.0F; };
      const Vector step = turned({unit(0), unit(1), unit(2)}, degrees, degrees / 2);
      for (int row = 0; row < 3; ++row) {
        matrix_.at(row).at(column) = std::array{step.x, step.y, step.z}.at(row);
        matrix_.at(row)[3] +=
            (0.5F - off_grid - (static_cast<float>(sides.at(column)) / 2)) * matrix_.at(row).at(column);
      }
    }
  }

  // Near enough to plan by.
  [[nodiscard]] Place at(Extent voxel) const {
    const std::array place{std::min(voxel.x, output_.x - 1), std::min(voxel.y, output_.y - 1),
                           std::min(voxel.z, output_.z - 1)};
    const auto real = [&](int axis) { return static_cast<double>(place.at(axis % 3)); };
    Place found{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto& row = matrix_.at(axis);
      found.at(axis) = row[3] + (row[0] * real(0)) + (row[1] * real(1)) + (row[2] * real(2));
      if (transform_ == Transform3d::remap)
        found.at(axis) += sway * std::sin(2 * std::numbers::pi * (real(axis + 1) + (real(axis + 2) / 2)) / wavelength);
      if (map_)
        found.at(axis) = (*map_->numbers)[(3 * ((((place[2] * output_.y) + place[1]) * output_.x) + place[0])) + axis];
    }
    return found;
  }

  // The i-th of 125 voxels that are spread over the output.
  [[nodiscard]] Extent surveyed(int i) const {
    return {output_.x * (i % 5) / 5, output_.y * (i / 5 % 5) / 5, output_.z * (i / 25) / 5};
  }

  // For nearly all bricks. The rest read the source where it lies.
  [[nodiscard]] Room room_for(const Brick& brick) const {
    const auto [width, height, depth] = brick.sides();
    Room room{};
    std::array<std::vector<double>, 3> spans;
    for (int i = 0; i < 125; ++i) {
      const auto [x, y, z] = surveyed(i);
      std::array<std::array<double, 8>, 3> corners{};
      for (std::int64_t c = 0; c < 8; ++c) {
        const Place place = at({x + (c % 2 * (width - 1)), y + (c / 2 % 2 * (height - 1)), z + (c / 4 * (depth - 1))});
        for (int axis = 0; axis < 3; ++axis) corners.at(axis).at(c) = place.at(axis);
      }
      for (int axis = 0; axis < 3; ++axis)
        spans.at(axis).push_back(std::ranges::max(corners.at(axis)) - std::ranges::min(corners.at(axis)));
    }
    for (int axis = 0; axis < 3; ++axis) {
      std::ranges::sort(spans.at(axis));
      const double span = spans.at(axis).at(122) + (transform_ == Transform3d::remap ? 0.75 : 0.01);
      room.sides.at(axis) = static_cast<int>(std::min(span, 400.0)) + 1 + form_.sampling.taps(0);
    }
    choose_strides(room, brick.block);
    return room;
  }

  // With the fewest bank conflicts.
  void choose_strides(Room& room, Dim3 block) const {
    std::array<std::array<Place, 32>, 12> warps{};
    for (int i = 0; i < 12 * 32; ++i) {
      const auto [x, y, z] = surveyed(i / 32 * 9);
      const unsigned lane = i % 32;
      warps.at(i / 32).at(lane) =
          at({x + (lane % block.x), y + (lane / block.x % block.y), z + (lane / block.x / block.y)});
    }
    double least = INFINITY;
    for (int pitch = room.sides[0]; pitch < room.sides[0] + 8; ++pitch) {
      for (int slice = pitch * room.sides[1]; slice < (pitch * room.sides[1]) + 32; slice += 2) {
        double cost = 0;
        for (const auto& lanes : warps) {
          std::array<std::int64_t, 32> addresses{};
          std::ranges::transform(lanes, addresses.begin(), [&](const Place& place) {
            return 4 * (std::llround(place[0]) + (std::llround(place[1]) * pitch) + (std::llround(place[2]) * slice));
          });
          cost += bank_turns(addresses, 4) + (0.02 * (pitch - room.sides[0]));
        }
        if (cost < least) std::tie(least, room.pitch, room.slice) = std::tuple(cost, pitch, slice);
      }
    }
  }

  [[nodiscard]] Declarations matrix_constants() const {
    Declarations constants;
    constants.line("// From an output voxel to the source, where texel i lies at i + 0.5.");
    for (int row = 0; row < 3; ++row) {
      const std::string axis = std::array{"_x", "_y", "_z"}.at(row);
      const auto [right, down, back, origin] = matrix_.at(row);
      constants.floats(
          {{"right" + axis, right}, {"down" + axis, down}, {"back" + axis, back}, {"origin" + axis, origin}});
    }
    return constants;
  }

  [[nodiscard]] Template source() const {
    const bool is_mapped = transform_ == Transform3d::remap;
    Template source = kernel_template();
    source.set("MAPPED", is_mapped).set("GRADIENT", gradient_).set("BLOCK_LEAST").set("SPLIT", split_);
    source.set("ROLLED", form_.sampling.blend == Blend::bspline);
    source.define("AND_MAP_PARAMETER", is_mapped ? ", const float* __restrict__ map" : "");
    return source.define("AND_MAP", is_mapped ? ", map" : "");
  }

  [[nodiscard]] Recipe without_kernel() const {
    const bool is_mapped = transform_ == Transform3d::remap;
    const Format output{Scalar::f32, gradient_ ? 4 : 1};
    Declarations constants;
    constants.ints({{"output_width", output_.x}, {"output_height", output_.y}, {"output_depth", output_.z}});
    constants.type("Output", recipe::type_of(output), gradient_ ? "the value, and its slopes along x, y and z" : "");
    Recipe made;
    made.job = source()
                   .provide("constants", constants.text() + (is_mapped ? "" : matrix_constants().text()))
                   .expand("warp3d/coordinates.cuh");
    made.buffers = {
        {"source", Buffer::Role::input, "input::Source", form_.extent.count(), form_.format.texel_bytes(),
         to_string(form_.extent, 3) + " of " + to_string(form_.format)},
        {"output", Buffer::Role::output, "Output", output_.count(), output.texel_bytes(), to_string(output_, 3)}};
    made.forms = {{leading_form(), "source"}};
    if (split_) made.forms.push_back({form_, "source"});
    made.making = {noise_with_border("source", form_, form_.extent.count())};
    std::vector<std::string> parameters{"const void* source"};
    std::vector arguments{recipe::buffer("output"), recipe::buffer("source")};
    if (is_mapped) {
      parameters.emplace_back("const float* map");
      arguments.push_back(recipe::buffer("map"));
      made.buffers.push_back({"map", Buffer::Role::input, "float", 3 * output_.count(), 4,
                              "x, y and z for each output voxel; texel i lies at i + 0.5",
                              map_ ? map_->numbers : nullptr});
    }
    if (is_mapped && !map_) {
      Declarations field = matrix_constants().doubles({{"sway", sway}, {"wavelength", wavelength}});
      made.making.push_back(
          {recipe::in_namespace("field", source().provide("constants", field).expand("warp3d/field.cuh")),
           recipe::Uses::job,
           {"field::make", 1024, 256, {recipe::buffer("map")}}});
    }
    made.checks = {{recipe::exact_source(form_) + '\n' +
                        recipe::check_source(source(), "warp3d/expect.cuh", {output, output_, range_with_border(form_)},
                                             parameters),
                    recipe::Uses::job, "checking::check", arguments, output_.count(),
                    std::pow(form_.sampling.taps(0), 3) * output.channels,
                    recipe::lookup_error(leading_form(), reach_)}};
    return made;
  }

  void add_kernel(Recipe& made, const Brick& brick) const {
    const auto [width, height, depth] = brick.sides();
    const auto [x, y, z] = brick.block;
    Declarations shape;
    shape.ints({{"across", x}, {"down", y}, {"deep", z}}, "threads of a block");
    shape.ints({{"voxels", brick.voxels}}, "of a thread, along z");
    recipe::Launch launch{"warp3d",
                          Dim3(divide_up<std::int64_t>(output_.x, width), divide_up<std::int64_t>(output_.y, height),
                               divide_up<std::int64_t>(output_.z, depth)),
                          brick.block,
                          {recipe::handle("input"), recipe::buffer("output")}};
    if (split_) launch.arguments.insert(launch.arguments.begin() + 1, recipe::handle("unit"));
    if (transform_ == Transform3d::remap) launch.arguments.push_back(recipe::buffer("map"));
    made.variant = "brick " + sides_text(width, height, depth) + ", " + sides_text(x, y, z) + " threads" +
                   roomy_phrase(brick.is_roomy);
    if (is_staged()) {
      const Room room = room_for(brick);
      shape.ints({{"room_x", room.sides[0]}, {"room_y", room.sides[1]}, {"room_z", room.sides[2]}},
                 "texels in shared memory");
      shape.ints({{"pitch", room.pitch}, {"slice", room.slice}},
                 "from one of its rows to the next, and one of its slices");
      launch.shared_bytes = room.bytes();
    }
    made.kernel = source()
                      .provide("shape", shape)
                      .define("AND_RESIDENT", roomy_bound(brick.is_roomy, threads_of(brick.block)))
                      .expand(is_staged() ? "warp3d/staged.cuh" : "warp3d/direct.cuh");
    made.pass = {launch};
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    host.resolve("output", to_string(output_, 3));
    if (!extent_) host.resolve("extent", to_string(form_.extent, 3));
    const auto voxels = static_cast<double>(output_.count());
    const std::array sides{form_.extent.x, form_.extent.y, form_.extent.z};
    double touched = 0;
    for (int i = 0; i < 125; ++i) {
      const auto [x, y, z] = surveyed(i);
      const Place here = at({x, y, z});
      const std::array steps{at({x + 1, y, z}), at({x, y + 1, z}), at({x, y, z + 1})};
      const auto slope = [&](int row, int column) { return steps.at(column % 3).at(row) - here.at(row); };
      double volume = 0;
      bool inside = true;
      for (int a = 0; a < 3; ++a) {
        volume += slope(0, a) * ((slope(1, a + 1) * slope(2, a + 2)) - (slope(1, a + 2) * slope(2, a + 1)));
        inside = inside && here.at(a) >= 0 && here.at(a) <= static_cast<double>(sides.at(a));
      }
      touched += inside ? std::min(std::abs(volume), 8.0) * voxels / 125 : 0;
    }
    const auto clocks = [&](const Form& form) { return clocks_a_lookup(form) * (gradient_ && form.by_unit ? 4 : 1); };
    return {.lookups_per_pass = static_cast<std::uint64_t>(output_.count()),
            .bytes_per_lookup = static_cast<std::uint64_t>(form_.format.texel_bytes()),
            .moved_bytes = (voxels * ((gradient_ ? 16 : 4) + (transform_ == Transform3d::remap ? 12 : 0))) +
                           (std::min(touched, static_cast<double>(form_.extent.count())) * form_.format.texel_bytes()),
            .unit_clocks = voxels * (split_ ? side_by_side(clocks(form_), clocks(leading_form())) : clocks(form_))};
  }

  [[nodiscard]] std::string how() const override {
    const bool is_spline = form_.sampling.blend == Blend::bspline;
    const int reads = is_spline ? (gradient_ ? 32 : 8) : (gradient_ ? 7 : 1);
    const Form form = leading_form();
    const std::string phrase =
        phrase_for(form, staging_) + (form.by_unit && reads > 1 ? ", " + std::to_string(reads) + " reads a voxel" : "");
    return split_ ? phrase_for_split("bricks", phrase) : phrase;
  }

  Transform3d transform_{};
  std::string matrix_text_;
  std::optional<Extent> extent_, given_output_;
  WarpFilter filter_{};
  bool gradient_ = false;
  EdgeSettings edges_;
  Path path_{};
  Staging staging_{};
  bool split_ = false;

  Form form_;
  Extent output_;
  std::array<std::array<float, 4>, 3> matrix_{};
  std::optional<Map> map_;
  double reach_ = 0;
};
