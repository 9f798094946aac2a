// The parameters that every pattern inherits.
#pragma once

#include "texbench/params.hpp"
#include "texbench/pattern/cross.cuh"

namespace texbench {

// Where layers live on `tex2d`.
enum class Storage : std::uint8_t { atlas, separate };
template <>
struct Spellings<Storage> {
  static constexpr std::array<std::string_view, 2> all{"atlas", "separate"};
};

namespace detail {

// The path that the hardware offers for the space, or failing that the first that isn't a plain load.
constexpr Path main_path(Space space, Set<Path> paths) {
  Path best = Path::ldg;
  int best_score = 0;
  paths.for_each([&](Path path) {
    const Space own = info(path).space;
    const int score = is_plain(path) ? 0 : (own == space || (is_cube(own) && is_cube(space)) ? 2 : 1);
    if (score > best_score || !paths.contains(best)) {
      best = path;
      best_score = score;
    }
  });
  return best;
}

template <class P>
struct Settings {
  ImageRequest request{.space = P::space, .delivers = P::delivers};
  std::optional<Extent> extent;
  bool normalized = is_mipmapped(P::delivers);
  bool seamless = false;
  Storage storage = Storage::atlas;

  void declare(Params& params) {
    params.add("path", request.path, main_path(P::space, paths_of<P>), "How memory is read", paths_of<P>).contender();
    params.add("format", request.format, Format{}, "The texels' type");
    params.add("filter", request.filter, Filter::point, "linear_software blends single texels in the kernel");
    if (P::layouts.has_several()) {
      params.add("layout", request.layout, Layout::row_major, "The order of texels in plain memory", P::layouts)
          .only_if("path=global,ldg")
          .contender();
    }
    if (P::addresses.has_several()) {
      params.add("address", request.address, Address::clamp, "What lies beyond an edge", P::addresses);
    }
    if (P::addresses.contains(Address::wrap) || P::addresses.contains(Address::mirror)) {
      params.add("normalized", normalized, false, "Coordinates run from 0 to 1").contender();
    }
    if (P::space == Space::image_layers && paths_of<P>.contains(Path::tex2d)) {
      params.add("storage", storage, Storage::atlas, "All layers side by side in one texture, or one texture each")
          .only_if("path=tex2d")
          .contender();
    }
    if (is_cube(P::space)) {
      params.add("seamless", seamless, false, "Filter across the edges between faces")
          .only_if("path=cubemap,cubemap_layered")
          .contender();
    }
    declare_size(params);
    params.add_block();
    params.add_cache();
  }

  void finish() {
    const bool separate =
        may_separate(P::space, request.path) && (request.path == Path::tex1d || storage == Storage::separate);
    request.flags = (normalized ? TEXBENCH_IMAGE_NORMALIZED : 0) | (seamless ? TEXBENCH_IMAGE_SEAMLESS : 0) |
                    (separate ? TEXBENCH_IMAGE_SEPARATE : 0) | (P::in_range ? TEXBENCH_IMAGE_IN_RANGE : 0);
  }

 private:
  void declare_size(Params& params) {
    const std::string_view initial = P::default_extent;
    if (initial.empty() || P::space == Space::index) {
      params.add_footprint(P::default_footprint);
    } else if (is_cube(P::space)) {
      params.add("extent", extent, P::default_extent, 2, "Texels of a face");
    } else {
      params.add("extent", extent, P::default_extent, stored_axes(P::space),
                 has_layers(P::space) ? "Texels along each axis, then layers" : "Texels along each axis");
    }
    if (initial == "auto" && P::space != Space::index)
      params.add_footprint(P::default_footprint).only_if("extent=auto");
  }
};

}  // namespace detail
}  // namespace texbench
