// What the patterns over an image share.
#pragma once

#include <texbench/pattern.cuh>

#include "common/words.hpp"

struct Planar : texbench::Pattern {
  static constexpr Set<Path> paths{Path::global, Path::ldg, Path::tex2d, Path::tex2d_pitch, Path::tex2d_gather};
  static constexpr Set<Format> formats{format("f32"), format("f32x4"), format("unorm8x4")};
  static constexpr Set<Format> global_formats{format("f32")};
  static constexpr auto layouts = Set<Layout>::all();
};
