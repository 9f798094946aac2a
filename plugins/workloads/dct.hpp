// The discrete cosine transform of 8x8 blocks, as in JPEG.
#pragma once

#include "contenders.hpp"

class Dct : public Workload {
 public:
  static constexpr auto name = "dct8x8";
  static constexpr auto title = "The DCT of 8×8 blocks";
  static constexpr auto description = "8x8 blocks are read at texel centres into shared memory, and transformed";

  void declare(texbench::Params& params) {
    params.add("extent", extent_, "8192x8192", 2, "Of the image; a partial block repeats its last texels")
        .range(1, 65536);
    params.add("format", form_.format, Format{}, "Of the image; coefficients are f32",
               {format("unorm8"), format("f32")});
    params
        .add("path", form_.path, Path::tex2d, "How the image is read",
             {Path::global, Path::ldg, Path::tex2d, Path::tex2d_pitch, Path::tex2d_gather})
        .contender();
    params.add("filter", filter_, Filter::point, "Both give the same at texel centres", {Filter::point, Filter::linear})
        .only_if("path=tex2d,tex2d_pitch")
        .contender();
    declare_timing(params);
  }

 private:
  [[nodiscard]] Extent output() const {
    return {round_up<std::int64_t>(form_.extent.x, 8), round_up<std::int64_t>(form_.extent.y, 8)};
  }

  std::vector<Recipe> recipes(const Host& host) override {
    form_.extent = extent_.value_or(Extent{});
    const std::string reference = recipe::exact_source(form_);
    form_.by_unit = filter_ == Filter::linear;
    form_.sampling.blend = form_.by_unit ? Blend::linear : Blend::point;
    if (form_.path == Path::tex2d_gather) form_.delivers = texbench::Delivers::quad;
    Template source = kernel_template();
    source.set("GATHER", form_.path == Path::tex2d_gather).set("PLAIN", is_plain(form_.path));

    Recipe common;
    common.job =
        Declarations().ints({{"output_width", output().x}, {"output_height", output().y}}, "whole blocks").text();
    common.buffers = {{"image", Buffer::Role::input, "input::Source", form_.extent.count(), form_.format.texel_bytes(),
                       to_string(form_.extent, 2) + " of " + to_string(form_.format)},
                      {"coefficients", Buffer::Role::output, "float", output().count(), 4, to_string(output(), 2)}};
    common.forms = {{form_, "image"}};
    common.making = {recipe::make_noise("image", form_.format.scalar, form_.extent.count())};
    common.checks = {
        {reference + '\n' +
             recipe::check_source(source, "dct/expect.cuh", {Format{}, output(), 8}, {"const void* image"}),
         recipe::Uses::nothing,
         "checking::check",
         {recipe::buffer("coefficients"), recipe::buffer("image")},
         output().count(),
         256,
         recipe::float_error}};
    std::vector<Extent> tiles{{64, 32}, {128, 16}, {256, 8}, {32, 32}, {128, 8}, {64, 64}};
    if (const auto block = given_block(host)) {
      std::erase_if(
          tiles, [&](Extent tile) { return block->x != tile.count() / 8 || threads_of(*block) != tile.count() / 8; });
      need(!tiles.empty(), "this kernel's tiles take a block of 128, 256 or 512");
    }
    std::vector<Recipe> all;
    for (const Extent tile : shortlist(tiles, 4)) {
      Recipe& made = all.emplace_back(common);
      made.variant = "tile " + to_string(tile, 2);
      made.kernel = source.provide("shape", Declarations().ints({{"tile_width", tile.x}, {"tile_height", tile.y}}))
                        .expand("dct/dct.cuh");
      made.pass = {{"dct",
                    Dim3(divide_up(output().x, tile.x), divide_up(output().y, tile.y)),
                    tile.count() / 8,
                    {recipe::handle("input"), recipe::buffer("coefficients")}}};
    }
    return with_stores(std::move(all));
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& /*host*/) const override {
    const auto texels = static_cast<double>(output().count());
    return {.lookups_per_pass = static_cast<std::uint64_t>(output().count()),
            .bytes_per_lookup = static_cast<std::uint64_t>(form_.format.texel_bytes()),
            .moved_bytes = texels * (4 + form_.format.texel_bytes()),
            .unit_clocks = texels * clocks_a_lookup(form_) / (form_.path == Path::tex2d_gather ? 4 : 1)};
  }

  [[nodiscard]] std::string how() const override { return phrase_for(form_); }

  std::optional<Extent> extent_;
  Filter filter_{};
  Form form_;
};
