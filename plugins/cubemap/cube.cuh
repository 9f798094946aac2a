// What the patterns over cubemaps share.
#pragma once

#include <texbench/pattern.cuh>

#include "common/vector.hpp"

struct Cube : texbench::Pattern {
  static constexpr auto space = Space::cube_layers;
  static constexpr Set<Format> formats{format("f32"), format("unorm8x4"), format("f16x4")};
  static constexpr Set<Format> global_formats{format("f32")};
  static constexpr Set<Filter> filters{Filter::point, Filter::linear};
  int layers;

  void declare(texbench::Params& params) {
    params.add("layers", layers, 1, "The number of cubemaps: the path cubemap takes only one").range(1, 4096);
  }

  void size(texbench::Plan& plan) const {
    if (plan.footprint_texels != 0) plan.extent = texbench::shape_for(space, plan.footprint_texels, layers);
    plan.extent.z = std::int64_t{6} * layers;
    plan.sites = plan.extent;
  }
};

// Three numbers in [-0.5, 0.5).
TEXBENCH_HD Vector random_vector(std::uint32_t number) {
  const std::uint32_t first = texbench::scramble(number);
  const std::uint32_t second = texbench::scramble(first);
  const auto centred = [](std::uint32_t random) { return texbench::fraction_of(random) - 0.5F; };
  return {centred(first), centred(second), centred(second * first)};
}
