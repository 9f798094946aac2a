// The parameters that every pattern inherits.
#pragma once

#include "texbench/params.hpp"

namespace texbench {

// Where layers live on `tex2d`.
enum class Storage : std::uint8_t { atlas, separate };
template <>
struct Spellings<Storage> {
  static constexpr std::array<std::string_view, 2> all{"atlas", "separate"};
};

namespace detail {

constexpr Set<Path> usual_paths(Space space) {
  switch (space) {
    case Space::index:
      return {Path::global, Path::ldg, Path::tex1dfetch};
    case Space::line:
      return {Path::global, Path::ldg, Path::tex1d, Path::surf1d};
    case Space::image:
      return {Path::global, Path::ldg, Path::tex2d, Path::tex2d_pitch, Path::tex2d_gather, Path::surf2d};
    case Space::volume:
      return {Path::global, Path::ldg, Path::tex3d, Path::tex2d_layered, Path::surf3d};
    case Space::line_layers:
      return {Path::global, Path::ldg, Path::tex1d_layered, Path::tex1d, Path::tex2d, Path::surf1d_layered};
    case Space::image_layers:
      return {Path::global, Path::ldg, Path::tex2d_layered, Path::tex3d, Path::tex2d, Path::surf2d_layered};
    default:
      return {Path::global, Path::ldg, Path::cubemap, Path::cubemap_layered, Path::tex2d_layered};
  }
}

template <class P>
inline constexpr Set<Path> paths_of = P::paths.empty() ? usual_paths(P::space) : P::paths;

// Whether layers on this path are a texture object each: always on tex1d, and by choice on tex2d.
constexpr bool may_separate(Space space, Path path) {
  return (space == Space::line_layers && path == Path::tex1d) || (space == Space::image_layers && path == Path::tex2d);
}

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

// `usual` if the list has it or is empty, and otherwise the list's first.
template <class Word>
constexpr Word usual_of(Set<Word> words, Word usual) {
  words.for_each([&](Word word) {
    if (!words.contains(usual)) usual = word;
  });
  return usual;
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
    request.layout = usual_of(P::layouts, Layout::row_major);
    if (P::layouts.has_several()) {
      params.add("layout", request.layout, request.layout, "The order of texels in plain memory", P::layouts)
          .only_if("path=global,ldg")
          .contender();
    }
    request.address = usual_of(P::addresses, Address::clamp);
    if (P::addresses.has_several()) {
      params.add("address", request.address, request.address, "What lies beyond an edge", P::addresses);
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
    if (!is_plain(request.path)) request.layout = Layout::row_major;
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
