#pragma once

#include "ceiling.cuh"
#include "common/vector.hpp"

template <Space Where, Path... Paths>
struct ArrayCeiling : Ceiling {
  static constexpr Space space = Where;
  static constexpr Set<Path> paths{Paths...};
  // For surfaces, which convert nothing: one format of each size.
  static constexpr Set<Format> formats{format("u8"), format("u16"), format("f32"), format("f32x2"), format("f32x4")};
  static constexpr int sites_per_thread = 16;

  // Sides of a power of two, and slices that hold whole blocks however small the footprint.
  static void plan(texbench::Plan& plan) {
    const auto power_of_two = [](double about) { return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(std::max(about, 1.0)))); };
    const std::int64_t texels = plan.footprint_texels;
    if (space == Space::line_layers) {
      const std::int64_t width = std::min<std::int64_t>(power_of_two(static_cast<double>(texels) / 4), 16384);
      plan.extent = {width, texels / width};
    } else if (space != Space::line) {
      const std::int64_t slice = texbench::stored_axes(space) == 2 ? texels : std::min(power_of_two(static_cast<double>(texels) / 4), std::int64_t{1} << 20);
      const std::int64_t width = power_of_two(std::sqrt(slice));
      plan.extent = {width, slice / width, texels / slice};
    }
    plan.sites = plan.extent;
  }

  TEXBENCH_HD Coordinate operator()(Site site) const {
    return {site.u + off_centre, site.v + off_centre, site.w + off_centre, space == Space::line_layers ? site.y : site.z};
  }
};

struct LineCeiling : ArrayCeiling<Space::line, Path::tex1d, Path::surf1d> {
  static constexpr auto name = "line";
  static constexpr auto description = "A one-dimensional array";
};

struct LineLayersCeiling : ArrayCeiling<Space::line_layers, Path::tex1d_layered, Path::surf1d_layered> {
  static constexpr auto name = "line_layers";
  static constexpr auto description = "Layers of one dimension";
  static constexpr bool flat = true;
};

struct ImageCeiling : ArrayCeiling<Space::image, Path::tex2d, Path::tex2d_pitch, Path::surf2d> {
  static constexpr auto name = "image";
  static constexpr auto description = "An image, in an array or in pitched memory";
};

struct GatherCeiling : ArrayCeiling<Space::image, Path::tex2d_gather> {
  static constexpr auto name = "gather";
  static constexpr auto description = "Four texels of an image in one lookup";
  static constexpr auto delivers = texbench::Delivers::quad;
};

struct LayersCeiling : ArrayCeiling<Space::image_layers, Path::tex2d_layered, Path::surf2d_layered> {
  static constexpr auto name = "layers";
  static constexpr auto description = "Layers of two dimensions";
};

struct VolumeCeiling : ArrayCeiling<Space::volume, Path::tex3d, Path::surf3d> {
  static constexpr auto name = "volume";
  static constexpr auto description = "A volume, slice by slice";
};

// Six square faces rarely make a power of two, so sides are rounded to what whole blocks cover.
inline Extent whole_faces(std::int64_t texels, std::int64_t cubes) {
  const std::int64_t side = texbench::shape_for(Space::cube_layers, texels, cubes).x;
  const std::int64_t multiple = side < 64 ? 16 : 64;
  const std::int64_t rounded = side < 1024 ? std::max(side / multiple * multiple, multiple) : texbench::round_up(side, multiple);
  return {rounded, rounded, 6 * cubes};
}

struct FacesCeiling : ArrayCeiling<Space::image_layers, Path::surf_cubemap, Path::surf_cubemap_layered> {
  static constexpr auto name = "faces";
  static constexpr auto description = "A cubemap's faces as a surface, by face and position";

  static void plan(texbench::Plan& plan) { plan.sites = plan.extent = whole_faces(plan.footprint_texels, 1); }
};

struct CubeCeiling : ArrayCeiling<Space::cube_layers, Path::cubemap, Path::cubemap_layered> {
  static constexpr auto name = "cube";
  static constexpr auto description = "A cubemap, face by face";
  Face faces[6];

  void plan(texbench::Plan& plan) {
    plan.sites = plan.extent = whole_faces(plan.footprint_texels, 1);
    for (int face = 0; face < 6; ++face) faces[face] = cube_face(face, plan.extent.x);
  }

  TEXBENCH_HD Coordinate operator()(Site site) const {
    return faces[site.z].direction(site.u + off_centre, site.v + off_centre, 0);
  }
};
