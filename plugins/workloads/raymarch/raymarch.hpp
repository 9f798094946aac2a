#pragma once

#include <bit>
#include <utility>

#include "../gpu.hpp"
#include "camera.hpp"
#include "packing.hpp"
#include "shapes.hpp"

class Raymarch : public Workload {
 public:
  static constexpr auto name = "raymarch";
  static constexpr auto title = "Marching rays through a volume";
  static constexpr auto description = "Parallel rays through a volume. A lookup is one step of one ray";

  void declare(texbench::Params& params) {
    params.add("extent", extent_, "512x512x512", 3, "Of the volume").range(2, 16384);
    params.add("output", output_, "auto", 2, "Rays, one texel apart; auto covers the volume").range(1, 32768);
    params.add("steps", steps_, 0, "Of a ray, around the volume's middle; 0 goes right through").range(0, 32768);
    params.add("azimuth", azimuth_, 30.0F, "Degrees from x towards y").range(-360, 360).label("azimuth", "degrees");
    params.add("elevation", elevation_, 20.0F, "Degrees towards z").range(-90, 90).label("elevation", "degrees");
    params.add("transfer", transfer_, false, "Look each density up in a table of colours, and composite them");
    params.add("format", volume_.format, Format{}, "Of the volume",
               {format("unorm8"), format("unorm16"), format("f16"), format("f32")});
    params
        .add("path", volume_.path, Path::tex3d, "How the volume is read",
             {Path::global, Path::ldg, Path::tex2d_layered, Path::tex3d})
        .contender();
    params.add("filter", filter_, Filter::linear, "Who blends", {Filter::linear, Filter::linear_software});
    params
        .add("packing", packing_, Packing::none,
             "Store 2, 4 or 8 neighbours in each texel, for as many times the memory")
        .only_if("path=global,ldg,tex2d_layered")
        .contender()
        .optional();
    params
        .add("layout", volume_.layout, Layout::row_major, "Of plain memory",
             {Layout::row_major, Layout::tiled, Layout::morton})
        .only_if("path=global,ldg")
        .contender();
    params.add("table", place_, TablePlace::shared, "How the colours are read", {TablePlace::tex1d, TablePlace::shared})
        .only_if("transfer=true")
        .contender()
        .plain_if("shared");
    params.add("split", split_, false, "Leave the far part of each ray to row-major loads")
        .only_if("path=tex3d")
        .contender();
    declare_timing(params);
  }

 private:
  static constexpr int table_entries = 256;

  std::vector<Recipe> recipes(const Host& host) override {
    const std::optional<Dim3> block = given_block(host);
    need(!block || (std::has_single_bit(block->x) && block->x <= 32),
         "a block's x is the lanes of a warp that share a ray: give 1, 2, 4, 8, 16 or 32");
    volume_.space = Space::volume;
    volume_.extent = extent_.value_or(Extent{});
    volume_.sampling.blend = Blend::linear;
    volume_.by_unit = volume_.is_texture() && filter_ == Filter::linear;
    volume_.in_range = true;
    if (packing_ != Packing::none && volume_.is_texture())
      need(corners_of(packing_) == 2 && volume_.by_unit,
           "the filter blends x and y itself, and is packed only with the next slice: use pairs and filter=linear");
    need(packing_ == Packing::none || volume_.is_texture() || volume_.layout == Layout::row_major,
         "packed cells have an order of their own: leave layout out");
    need(packing_ != Packing::mixed || volume_.is_texture(),
         "mixed shares the rays between a texture and loads: use path=tex2d_layered");
    camera_ = Camera(volume_.extent, azimuth_, elevation_, output_, steps_);

    const bool wants_rows = split_ || (volume_.is_in_place() && packing_ == Packing::none);
    const bool has_tables = transfer_ && place_ == TablePlace::shared;
    const bool is_odd = volume_.path == Path::global || volume_.layout == Layout::morton ||
                        (volume_.is_texture() && !volume_.by_unit) || (transfer_ && !has_tables);
    const bool is_likely = packing_ != Packing::none || (volume_.path == Path::tex3d && !split_);
    const int orders = packing_ != Packing::none && !volume_.is_texture() ? 3 : 1;
    const Recipe common = without_kernel();
    std::vector<Recipe> all;
    auto shapes = ray_shapes(block, {wants_rows, has_tables, orders, is_split()});
    std::erase_if(shapes, [&](const RayShape& shape) {
      return std::cmp_greater(shape.table_bytes(table_entries), shared_bytes_limit(host));
    });
    for (const RayShape& shape : shortlist(shapes, is_odd ? 3 : is_likely ? 24 : 14))
      add_kernel(host, all.emplace_back(common), shape);
    return all;
  }

  [[nodiscard]] bool is_split() const { return split_ || packing_ == Packing::mixed; }

  [[nodiscard]] Form far_form() const {
    Form far = volume_;
    std::tie(far.name, far.path, far.by_unit) = std::tuple("far", Path::ldg, false);
    return split_ ? far : packed(far, Packing::quads, columns_for(4 * far.format.texel_bytes()).front());
  }

  [[nodiscard]] Form form_for(const RayShape& shape) const {
    if (packing_ == Packing::none) return volume_;
    return packed(volume_, packing_, columns_for(corners_of(packing_) * volume_.format.texel_bytes()).at(shape.order));
  }

  [[nodiscard]] Template source() const {
    Template source = kernel_template();
    source.set("TRANSFER", transfer_)
        .set("SPLIT", is_split())
        .set("TABLE_TEXTURE", transfer_ && place_ == TablePlace::tex1d);
    return source;
  }

  [[nodiscard]] Recipe without_kernel() const {
    const Format output{Scalar::f32, transfer_ ? 4 : 1};
    const Extent sides = volume_.extent;
    Declarations constants = camera_.constants().type("Output", recipe::type_of(output));
    if (transfer_) constants.ints({{"entries", table_entries}}, "of the table of colours");
    Recipe made;
    made.job = source().provide("constants", constants).expand("raymarch/rays.cuh");
    made.buffers = {{"volume", Buffer::Role::input, "input::Source", sides.count(), volume_.format.texel_bytes(),
                     to_string(sides, 3) + " of " + to_string(volume_.format)},
                    {"image", Buffer::Role::output, "Output", camera_.image.count(), output.texel_bytes(),
                     to_string(camera_.image, 2)}};
    const std::string slope =
        source().define("WIDTH", literal(sides.x)).define("HEIGHT", literal(sides.y)).expand("raymarch/tissue.cuh");
    made.making = {recipe::make_noise("volume", volume_.format.scalar, sides.count(), transfer_ ? slope : "")};
    std::vector<std::string> parameters{"const void* volume", "float first_step", "float last_step"};
    if (transfer_) {
      parameters.emplace_back("const float4* colours");
      made.buffers.push_back(
          {"colours", Buffer::Role::input, "float4", table_entries, 16, "colour times opacity, and opacity"});
      made.making.push_back({source().expand("raymarch/colours.cuh"),
                             recipe::Uses::job,
                             {"make_colours", 1, table_entries, {recipe::buffer("colours")}}});
    }
    const std::string text = recipe::exact_source(volume_) + '\n' +
                             recipe::check_source(source(), "raymarch/expect.cuh", {output, camera_.image}, parameters);
    const auto check = [&](int first, int count) {
      recipe::Check one{text,
                        recipe::Uses::job,
                        "checking::check",
                        {recipe::buffer("image"), recipe::buffer("volume")},
                        camera_.image.count(),
                        8.0 * count,
                        tolerance(count)};
      add_steps(one.arguments, first, count);
      if (transfer_) one.arguments.push_back(recipe::buffer("colours"));
      return one;
    };
    made.checks = {check(0, camera_.steps)};
    made.narrow_checks = {check(camera_.steps / 2, 1)};
    return made;
  }

  static void add_steps(std::vector<recipe::Argument>& arguments, int first, int count) {
    arguments.push_back(recipe::number(static_cast<float>(first)));
    arguments.push_back(recipe::number(static_cast<float>(first + count - 1)));
  }

  [[nodiscard]] double tolerance(int count) const {
    using namespace recipe;  // NOLINT(google-build-using-namespace)
    // Under a transfer function, the corners of one lookup differ by so much at most.
    const double contrast = transfer_ ? 0.125 + (0.875 * 3 / 128) : 1;
    double each = float_error + (transfer_ && place_ == TablePlace::tex1d ? weight_error(1) / table_entries : 0);
    if (volume_.by_unit)
      each += (weight_error(3) * contrast) + (volume_.format.scalar == Scalar::f16 ? half_error : 0x1p-17);
    if (packing_ != Packing::none) each += 0x1p-16;
    // A colour changes at most twice as fast as the density, and the light behind it as fast again.
    return (tolerance_of_sum(transfer_ ? 3 * each : each, count) + (transfer_ ? 0x1p-25 * count * count : 0)) /
           camera_.steps;
  }

  void add_kernel(const Host& host, Recipe& made, const RayShape& shape) const {
    const std::int64_t tiles =
        divide_up<std::int64_t>(camera_.image.x, shape.width) * divide_up<std::int64_t>(camera_.image.y, shape.height);
    const bool has_tables = transfer_ && place_ == TablePlace::shared;
    made.forms = {{form_for(shape), "volume"}};
    std::vector arguments{recipe::handle("input")};
    const Declarations constants = shape.constants(has_tables);
    if (is_split()) {
      made.forms.push_back({far_form(), "volume"});
      arguments.push_back(recipe::handle("far"));
    }
    if (transfer_ && !has_tables)
      made.forms.push_back({filtered_table(format("f32x4"), table_entries), "colours", {0}, false});
    if (transfer_) arguments.push_back(has_tables ? recipe::buffer("colours") : recipe::handle("table"));
    arguments.insert(arguments.end(), {recipe::buffer("tiles"), recipe::buffer("image")});

    Template text = source();
    text.provide("shape", constants).set("IN_STEP", shape.in_step).set("TEAMS", shape.lanes > 1);
    text.define("TILE_WIDTH", literal(shape.width)).define("TILE_HEIGHT", literal(shape.height));
    text.define("CLASSES", literal(shape.longest_first ? RayShape::classes : 1))
        .set("LONGEST_FIRST", shape.longest_first);
    text.define("AND_RESIDENT", roomy_bound(shape.is_roomy, shape.lanes * shape.width * shape.height));
    made.kernel = text.expand("raymarch/march.cuh");
    const Extent column = made.forms.front().form.tile;
    made.variant = shape.name(has_tables) + (column.x > 0 ? ", columns of " + sides_text(column.x, column.y) : "");
    made.buffers.push_back({"tiles", Buffer::Role::table, "int2", tiles, 8, "the first ray of each block"});
    made.arranging = {{text.expand("raymarch/order.cuh"),
                       recipe::Uses::job,
                       {"order_tiles", shape.longest_first ? RayShape::classes : 1, 1024, {recipe::buffer("tiles")}}}};
    const int at_once =
        units_a_launch(host, static_cast<int>(tiles), 1.0 * shape.width * shape.height * camera_.steps, 3e7);
    for (std::int64_t first = 0; first < tiles; first += at_once) {
      recipe::Launch launch{"march", std::min<std::int64_t>(at_once, tiles - first),
                            Dim3(shape.lanes, shape.width, shape.height), arguments,
                            has_tables ? shape.table_bytes(table_entries) : 0};
      launch.arguments.push_back(recipe::number(static_cast<int>(first)));
      add_steps(made.pass.emplace_back(launch).arguments, 0, camera_.steps);
      add_steps(made.narrow_pass.emplace_back(launch).arguments, camera_.steps / 2, 1);
    }
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    const std::int64_t lookups = camera_.count_steps();
    need(lookups > 0, "no ray meets the volume: give more rays or steps");
    host.resolve("output", to_string(camera_.image, 2));
    host.resolve("steps", std::to_string(camera_.steps));
    if (transfer_) {
      host.resolve("table_format", "f32x4");
      host.resolve("table_extent", std::to_string(table_entries));
    }
    const int corners = corners_of(packing_);
    const int cell_bytes = corners * volume_.format.texel_bytes();
    double clocks = clocks_a_lookup(volume_);
    if (packing_ != Packing::none) clocks = volume_.is_texture() ? 0.25 : 8.0 / corners * std::max(cell_bytes, 4) / 128;
    return {.lookups_per_pass = static_cast<std::uint64_t>(lookups),
            .bytes_per_lookup = static_cast<std::uint64_t>(volume_.format.texel_bytes()),
            .moved_bytes = static_cast<double>((std::min(lookups, volume_.extent.count()) * cell_bytes) +
                                               (camera_.image.count() * (transfer_ ? 16 : 4))),
            .unit_clocks = static_cast<double>(lookups) * clocks * (is_split() ? 0.5 : 1)};
  }

  [[nodiscard]] std::string how() const override {
    const std::string near = volume_.by_unit ? "the texture unit's filter" : "point reads";
    std::string phrase = split_ ? near + " and plain loads, each on a part of every ray" : phrase_for(volume_);
    if (packing_ != Packing::none && volume_.is_texture()) phrase += " whose texels also hold the next slice";
    if (packing_ == Packing::mixed)
      phrase += " for the near part of each ray, and plain loads of 4 corners for the far part";
    if (packing_ != Packing::none && !volume_.is_texture())
      phrase = phrase_for_loads(volume_.path) + " from a copy with " + std::to_string(corners_of(packing_)) +
               " corners in each cell";
    return phrase + (transfer_ ? phrase_for(place_) : "");
  }

  [[nodiscard]] std::vector<std::string> assumptions() const override {
    return {std::array{"", "room for twice the volume's memory", "room for four times the volume's memory",
                       "room for eight times the volume's memory", "room for six times the volume's memory"}
                .at(static_cast<std::size_t>(packing_))};
  }

  std::optional<Extent> extent_, output_;
  int steps_ = 0;
  float azimuth_ = 0, elevation_ = 0;
  bool transfer_ = false, split_ = false;
  Filter filter_{};
  Packing packing_{};
  TablePlace place_{};

  Form volume_;  // before any packing
  Camera camera_;
};
