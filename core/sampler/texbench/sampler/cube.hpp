// Cubemap geometry: the face that a direction selects, and the texels across a face's edges.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "texbench/sampler/texture.hpp"

namespace texbench::sampler {

// Faces are numbered +X, -X, +Y, -Y, +Z, -Z. Ties go to Z, then to Y, and NaN loses to any number.
inline int cube_face(float x, float y, float z) {
  const auto size = [](float component) { return std::isnan(component) ? -1 : std::abs(component); };
  if (size(z) >= size(x) && size(z) >= size(y)) return z < 0 ? 5 : 4;
  if (size(y) >= size(x)) return y < 0 ? 3 : 2;
  return x < 0 ? 1 : 0;
}

namespace detail {

struct SignedAxis {
  int axis;
  int sign;
};

// For each face, where its columns, its rows and its outward normal point.
inline constexpr std::array<std::array<SignedAxis, 3>, 6> face_frames{{
    {{{2, -1}, {1, -1}, {0, 1}}},
    {{{2, 1}, {1, -1}, {0, -1}}},
    {{{0, 1}, {2, 1}, {1, 1}}},
    {{{0, 1}, {2, -1}, {1, -1}}},
    {{{0, 1}, {1, -1}, {2, 1}}},
    {{{0, -1}, {1, -1}, {2, -1}}},
}};

// A vector's components along a face's columns, rows and normal.
template <class Number>
std::array<Number, 3> in_face_frame(int face, const std::array<Number, 3>& vector) {
  std::array<Number, 3> local{};
  for (int i = 0; i < 3; ++i) {
    const auto [axis, sign] = face_frames[face][i];
    local[i] = sign < 0 ? -vector[axis] : vector[axis];
  }
  return local;
}

// The texel of the adjoining face that stands in for one just past one edge of a face `size` texels wide.
inline Index across_seam(const Index& at, std::int64_t size) {
  const int face = static_cast<int>(at[2] % 6);
  // In half texels from the cube's centre. Folding over the edge puts the texel half a texel below this face.
  const Index local{2 * at[0] + 1 - size, 2 * at[1] + 1 - size, size - 1};
  Index centre{};
  for (int i = 0; i < 3; ++i) centre[face_frames[face][i].axis] = face_frames[face][i].sign * local[i];
  const int axis = face_frames[face][at[0] < 0 || at[0] >= size ? 0 : 1].axis;
  const int neighbour = 2 * axis + (centre[axis] < 0 ? 1 : 0);
  const Index folded = in_face_frame(neighbour, centre);
  return {(folded[0] + size - 1) / 2, (folded[1] + size - 1) / 2, at[2] - face + neighbour};
}

}  // namespace detail
}  // namespace texbench::sampler
