// Anisotropic filtering: a plane that recedes to the horizon.
#pragma once

#include <texbench/sampler/texture.hpp>

#include "common/recipe_work.hpp"

class Slanted : public RecipeWork {
 public:
  static constexpr auto name = "slanted";
  static constexpr auto title = "Anisotropic filtering of a slanted plane";
  static constexpr auto description =
      "A mipmapped plane seen at a low angle, where a pixel covers up to 16 times as much along it as across";
  static constexpr bool whole_job = true;

  void declare(texbench::Params& params) {
    params.add("max_anisotropy", anisotropy_, 1, "The most trilinear taps of a lookup")
        .range(1, 16)
        .label("anisotropy allowed");
    params.add("level_bias", bias_, 0, "Added to the level that the gradients call for").range(-4, 4).optional();
    params.add("min_level", least_, 0, "The finest level allowed").range(0, 8).optional();
    params.add("max_level", most_, levels - 1, "The coarsest level allowed").range(0, levels - 1).optional();
    params.add("path", path_, Path::tex2d, "How the mipmap is read", {Path::ldg, Path::tex2d}).contender();
    declare_timing(params);
  }

 private:
  static constexpr int side = 4096, levels = 13, width = 3840, height = 2160;

  std::vector<Recipe> recipes(const Host& host) override {
    need(least_ <= most_, "min_level is above max_level");
    const bool by_unit = path_ == Path::tex2d;
    const Form form{.path = path_,
                    .format = {Scalar::unorm8, 4},
                    .extent = {side, side},
                    .sampling = {Blend::linear},
                    .by_unit = by_unit,
                    .normalized = true,
                    .delivers = by_unit ? texbench::Delivers::gradient : texbench::Delivers::level,
                    .levels = levels,
                    .level_choice = {.bias = bias_, .least = least_, .most = most_, .anisotropy = anisotropy_},
                    .has_given_levels = true};
    Template source = kernel_template();
    source.set("BY_UNIT", by_unit).set("MOVES_LEVEL", bias_ != 0 || least_ > 0 || most_ < levels - 1).set("UNIT_RANGE");
    source.provide("constants", Declarations()
                                    .ints({{"side", side}, {"levels", levels}}, "of the texture")
                                    .ints({{"width", width}, {"height", height}}, "of the picture")
                                    .ints({{"max_anisotropy", texbench::sampler::anisotropy_in_force(anisotropy_)}})
                                    .floats({{"level_bias", bias_}, {"min_level", least_}, {"max_level", most_}}));
    Recipe common;
    common.job = source.expand("plane.cuh");
    common.kernel = source.expand("slanted.cuh");
    common.buffers = {
        {"texels", Buffer::Role::input, "input::Source", form.memory_texels(), 4, "all levels"},
        {"picture", Buffer::Role::output, "uchar4", std::int64_t{width} * height, 4, sides_text(width, height)}};
    common.forms = {{form, "texels"}};
    common.making = {{source.expand("make.cuh"),
                      recipe::Uses::job,
                      {"make_levels", Dim3(1024, levels), 256, {recipe::buffer("texels")}}}};
    // The unit's choice of a level is an estimate: see the sampler's bound.
    constexpr double three_quarters_of_a_level = 0.75 * 16 / 255;
    common.checks = {
        {recipe::check_source(source, "expect.cuh", {form.format, {width, height}, 1, true}, {"const void* texels"}),
         recipe::Uses::job,
         "checking::check",
         {recipe::buffer("picture"), recipe::buffer("texels")},
         std::int64_t{width} * height,
         16,
         three_quarters_of_a_level}};
    std::vector<Dim3> blocks{{16, 8}, {8, 16}, {32, 4}, {32, 8}};
    if (const auto block = given_block(host)) blocks = {*block};
    need(blocks.front().z == 1, "this kernel's block has two sides");
    std::vector<Recipe> all;
    for (const Dim3 block : shortlist(blocks, 4)) {
      Recipe& made = all.emplace_back(common);
      made.variant = sides_text(block.x, block.y) + " threads";
      made.pass = {{"draw",
                    Dim3(divide_up<unsigned>(width, block.x), divide_up<unsigned>(height, block.y)),
                    block,
                    {recipe::handle("input"), recipe::buffer("picture")}}};
    }
    return all;
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& /*host*/) const override {
    return {.lookups_per_pass = std::uint64_t{width} * height, .bytes_per_lookup = 4};
  }
  [[nodiscard]] std::string how() const override {
    return path_ == Path::tex2d ? "the texture unit's anisotropic filter" : "plain loads, in a row of trilinear taps";
  }

  int anisotropy_ = 1;
  float bias_ = 0, least_ = 0, most_ = levels - 1;
  Path path_{};
};
