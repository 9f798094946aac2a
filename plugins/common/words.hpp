// The names that every shipped plugin uses from the SDK.
#pragma once

#include <texbench/coordinate.hpp>
#include <texbench/set.hpp>

using texbench::Address;
using texbench::Coordinate;
using texbench::Extent;
using texbench::Filter;
using texbench::Format;
using texbench::format;
using texbench::Layout;
using texbench::Path;
using texbench::Set;
using texbench::Site;
using texbench::Space;

// Added to a texel's centre, so that a linear filter has something to blend, and a point filter reads the same texel.
inline constexpr float off_centre = 0.25F;

// One or more of every texel size, for patterns whose kernels are cheap to compile.
inline constexpr Set<Format> common_formats{format("unorm8"),   format("unorm16"), format("f16"),   format("f32"),
                                            format("unorm8x4"), format("f32x2"),   format("f16x4"), format("f32x4")};
