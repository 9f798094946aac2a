// Copies of a volume in which a texel also holds its neighbours, so that a step takes fewer reads.
#pragma once

#include "../contenders.hpp"

// `mixed` is pairs for a texture on the near part of each ray, and quads for loads on the far part.
enum class Packing : std::uint8_t { none, pairs, quads, cubes, mixed };
template <>
struct texbench::Spellings<Packing> {
  static constexpr std::array<std::string_view, 5> all{"none", "pairs", "quads", "cubes", "mixed"};
};

inline int corners_of(Packing packing) { return packing == Packing::mixed ? 2 : 1 << static_cast<int>(packing); }

// Loads take cells from columns along z, so that the next slice is always the same distance on. `column` gives their
// sides.
inline Form packed(Form form, Packing packing, Extent column) {
  const Scalar scalar = form.format.scalar;
  const int corners = corners_of(packing);
  const int cell_bytes = corners * form.format.texel_bytes();
  if (cell_bytes > 16) throw Skip(Cause::hardware, "no load takes more than 16 bytes");
  Template source = kernel_template();
  source.set("LAYERS", form.is_texture()).set("BYTES", scalar == Scalar::unorm8 && corners > 2);
  source.set("FLOAT", scalar == Scalar::f32).set("HALF", scalar == Scalar::f16).set("TWO_CORNERS", corners == 2);
  source.define("CORNERS", literal(corners)).define("SCALE", literal(1 / static_cast<float>(recipe::top_of(scalar))));
  form.format = corners <= 4 ? Format{scalar, corners} : Format{Scalar::u32, cell_bytes / 4};
  form.packed_scalar = scalar;
  form.packing = source.expand("raymarch/packing.cuh");
  form.own_read = source.expand("raymarch/packed.cuh");
  if (form.is_texture()) return form;
  form.layout = Layout::tiled;
  // The spare slices keep columns from starting a power of two apart.
  form.tile = {column.x, column.y, form.extent.z + 8};
  return form;
}

// The likeliest best first.
inline std::vector<Extent> columns_for(int cell_bytes) {
  if (cell_bytes <= 2) return {{4, 4}, {8, 4}, {8, 2}};
  if (cell_bytes == 4) return {{4, 4}, {4, 2}, {2, 4}};
  return {{2, 4}, {4, 2}, {2, 2}};
}
