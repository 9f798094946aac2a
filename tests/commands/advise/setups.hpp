// The ways to read whose set-up code is compiled and run.
#pragma once

#include <vector>

#include "texbench/view.hpp"

namespace texbench {

inline std::vector<ImageRequest> setups() {
  using enum Address;
  using enum Filter;
  using enum Path;
  using enum Scalar;
  using enum Space;
  constexpr Layout rows = Layout::row_major;
  constexpr std::uint32_t normalized = TEXBENCH_IMAGE_NORMALIZED;
  return {
      {Space::index, ldg, {unorm16, 2}, {1001}},
      {line, ldg, {f16}, {301}, linear, mirror},
      {image, ldg, {f32}, {37, 11}, linear, clamp},
      {image, global, {unorm8, 3}, {37, 11}, linear, border},
      {image, ldg, {f32, 3}, {37, 11}, linear, wrap, Layout::tiled},
      {image, global, {f32, 2}, {70, 67}, point, mirror, Layout::morton},
      {image, ldg, {u32}, {70, 67}, point, clamp, Layout::hilbert},
      {image, ldg, {snorm8}, {37, 11}, linear, wrap, rows, Delivers::value, normalized},
      {image, ldg, {f32}, {37, 11}, point, clamp, rows, Delivers::quad},
      {volume, ldg, {unorm16}, {9, 6, 7}, linear, border, Layout::tiled},
      {volume, ldg, {s8}, {19, 18, 17}, point, clamp, Layout::morton},
      {image_layers, ldg, {snorm16}, {9, 6, 7}, linear, clamp},
      {image, ldg, {f32}, {32, 16}, linear, wrap, rows, Delivers::level, normalized},
      {cube, ldg, {f32}, {8, 8, 6}, linear, clamp, rows, Delivers::value, normalized},
      {Space::index, tex1dfetch, {f32, 4}, {1001}},
      {line, tex1d, {f32}, {1001}, linear, border},
      {line, tex1d, {unorm8}, {40001}, linear, clamp},
      {line_layers, tex1d_layered, {u16}, {37, 11}},
      {image, tex2d, {unorm8, 3}, {37, 11}, linear, mirror},
      {image, tex2d, {f16, 4}, {37, 11}, linear_software, border},
      {image, tex2d, {f32}, {32, 16}, linear, wrap, rows, Delivers::level, normalized},
      {image, tex2d, {f32}, {32, 16}, point, clamp, rows, Delivers::gradient, normalized},
      {image_layers, tex2d, {f32}, {9, 6, 7}, linear, clamp},
      {image, tex2d_pitch, {f32}, {37, 11}, linear, clamp},
      {image, tex2d_pitch, {f32}, {40, 11}, linear, wrap, rows, Delivers::value, normalized},
      {image, tex2d_gather, {f32, 2}, {37, 11}, linear_software, mirror},
      {image, tex2d_gather, {f32}, {37, 11}, point, clamp, rows, Delivers::quad},
      {image_layers, tex2d_layered, {f32, 2}, {9, 6, 7}, linear, border},
      {volume, tex2d_layered, {unorm8}, {9, 6, 7}, linear, border},
      {volume, tex3d, {unorm8}, {41, 6, 7}, linear, clamp},
      {volume, tex3d, {f32}, {8, 16, 8}, linear, clamp, rows, Delivers::level, normalized},
      {cube, cubemap, {f32}, {8, 8, 6}, linear, clamp, rows, Delivers::value, normalized | TEXBENCH_IMAGE_SEAMLESS},
      {cube_layers, cubemap_layered, {unorm8, 4}, {8, 8, 18}, point, clamp, rows, Delivers::value, normalized},
      {line, surf1d, {f32}, {301}, linear, wrap},
      {line_layers, surf1d_layered, {u8, 4}, {37, 11}},
      {image, surf2d, {s16, 2}, {37, 11}, point, border},
      {image_layers, surf2d_layered, {f16}, {9, 6, 7}, linear, clamp},
      {volume, surf3d, {unorm16}, {9, 6, 7}, linear, mirror},
      {cube, surf_cubemap, {f32}, {8, 8, 6}, point, clamp, rows, Delivers::value, normalized},
      {cube_layers, surf_cubemap_layered, {f32}, {8, 8, 12}, linear, clamp, rows, Delivers::value, normalized},
  };
}

}  // namespace texbench
