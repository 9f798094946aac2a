// The source that stores a form.
#include <array>

#include "recipe/descriptors.hpp"
#include "recipe/storage.hpp"
#include "texbench/format.hpp"

namespace texbench::recipe {
namespace {

std::string source_type(const Form& form) {
  if (sampler::is_compressed(form.encoding)) return "unsigned char";
  if (!form.packing.empty()) return type_of({form.packed_scalar});
  return form.stored() == form.format ? "Texel" : "Channel";
}

Declarations storage_of(const Form& form) {
  const Format stored = form.stored();
  Declarations storage;
  storage.ints({{"width", form.extent.x}, {"height", form.extent.y}, {"depth", form.extent.z}});
  storage.ints({{"channels", stored.channels}});
  if (form.is_mipmap()) storage.ints({{"levels", form.levels}});
  if (form.atlas_columns > 0) storage.ints({{"atlas_columns", form.atlas_columns}}, "layers side by side in one array");
  if (form.path == Path::tex2d_pitch) storage.ints({{"pitch", form.pitch()}}, "in texels");
  if (is_plain(form.path) && form.layout != Layout::row_major) {
    const Extent tile = form.tile_extent();
    storage.ints({{"tile_x", tile.x}, {"tile_y", tile.y}, {"tile_z", tile.z}});
  }
  storage.type("Channel", type_of({stored.scalar}));
  storage.type("Texel", type_of(stored), to_string(stored));
  storage.type("Source", source_type(form));
  // A filter's taps may lie a little outside.
  const bool is_large = form.memory_texels() + (4 * form.extent.x * form.extent.y) > INT32_MAX;
  if (!form.is_array()) storage.type("Index", is_large ? "long long" : "int");
  return storage;
}

std::string surface_arguments(const Form& form) {
  if (form.atlas_columns > 0)
    return "(x + z % atlas_columns * width) * int(sizeof(Texel)), y + z / atlas_columns * height";
  return std::string("x * int(sizeof(Texel))") + std::array{"", ", y", ", y, z"}.at(form.axes() - 1);
}

std::string extent_text(cudaExtent extent) {
  return joined({std::to_string(extent.width), std::to_string(extent.height), std::to_string(extent.depth)});
}

std::string array_flags(const Form& form) {
  const Space own = space_of(form.path);
  return joined(
      {form.is_copied() ? "cudaArrayDefault" : "cudaArraySurfaceLoadStore",
       form.path == Path::tex2d_gather ? "cudaArrayTextureGather" : "", is_cube(own) ? "cudaArrayCubemap" : "",
       has_layers(own) && own != Space::cube ? "cudaArrayLayered" : ""},
      " | ");
}

std::string channel_description(const Form& form) {
  const auto [x, y, z, w, kind] = channel_descriptor(form.stored(), form.encoding);
  const auto& [name, decoded, block_bytes, is_srgb] = sampler::encoding_info(form.encoding);
  std::string words = form.format.is_signed_integer() || name.ends_with("_signed") ? "Signed" : "Unsigned";
  if (block_bytes > 0)
    words += std::string("BlockCompressed") + name[2] + (name[2] == '6' ? "H" : "") + (is_srgb ? "SRGB" : "");
  return joined({literal(x), literal(y), literal(z), literal(w),
                 "cudaChannelFormatKind" + (kind == cudaChannelFormatKindFloat ? "Float" : words)});
}

// Statements that set what differs from a descriptor of zeros.
std::string sampler_settings(const Form& form) {
  const cudaTextureDesc sampler = sampler_of(form);
  std::string text;
  const auto set = [&](bool differs, const std::string& field, const std::string& value) {
    if (differs) text += "  sampler." + field + " = " + value + ";\n";
  };
  for (int axis = 0; axis < 3; ++axis) {
    const char* mode = std::array{"Wrap", "Clamp", "Mirror", "Border"}.at(sampler.addressMode[axis]);
    set(form.space != Space::index, "addressMode[" + literal(axis) + ']', std::string("cudaAddressMode") + mode);
  }
  for (int c = 0; c < 4; ++c)
    set(sampler.borderColor[c] != 0, "borderColor[" + literal(c) + ']', literal(sampler.borderColor[c]));
  set(sampler.filterMode == cudaFilterModeLinear, "filterMode", "cudaFilterModeLinear");
  set(sampler.readMode == cudaReadModeNormalizedFloat, "readMode", "cudaReadModeNormalizedFloat");
  set(sampler.normalizedCoords != 0, "normalizedCoords", "1");
  set(sampler.sRGB != 0, "sRGB", "1");
  set(sampler.seamlessCubemap != 0, "seamlessCubemap", "1");
  set(form.is_mipmap() && form.blends_levels(), "mipmapFilterMode", "cudaFilterModeLinear");
  set(sampler.mipmapLevelBias != 0, "mipmapLevelBias", literal(sampler.mipmapLevelBias));
  set(sampler.minMipmapLevelClamp != 0, "minMipmapLevelClamp", literal(sampler.minMipmapLevelClamp));
  set(sampler.maxMipmapLevelClamp != 0, "maxMipmapLevelClamp", literal(sampler.maxMipmapLevelClamp));
  set(sampler.maxAnisotropy > 1, "maxAnisotropy", literal(form.level_choice.anisotropy));
  return text;
}

Template setup_template(const Form& form, const char* kernel_prefix) {
  const Dim3 block = form.fill_block();
  Template source = storage_template(form);
  source.provide("filling",
                 Declarations()
                     .ints({{"run", form.run()}}, "texels that a thread writes at once")
                     .ints({{"fill_across", block.x}, {"fill_down", block.y}, {"fill_rows", Form::fill_rows}}));
  source.provide("packing", indented(form.packing, 2)).set("PACKS", !form.packing.empty());
  source.set("WIDENS", form.packing.empty() && form.stored() != form.format);
  const bool narrows = !form.packing.empty() && form.packed_scalar == Scalar::f32;
  source.set("HALVES", form.format.scalar == Scalar::f16 && (form.is_mipmap() || narrows));
  source.set("WHOLE_PIECES", source_type(form) == "Texel" && form.extent.x % form.run() == 0);
  source.set("COPIED", form.is_copied()).set("GIVEN_LEVELS", form.has_given_levels);
  source.set("BLOCKS", sampler::is_compressed(form.encoding)).set("LINE_LAYERS", form.space == Space::line_layers);
  source.define("PIECE", type_of_bytes(form.run() * form.stored().texel_bytes()));
  source.define("TEXEL_BITS", type_of_bytes(form.stored().texel_bytes()));
  source.define("KERNEL_PREFIX", kernel_prefix);
  source.define("TARGET", form.is_array() ? "cudaSurfaceObject_t" : "Texel*");
  source.define("SURFACE_WRITE", "surf" + kind_of(form.path) + "write");
  source.define("ARRAY_EXTENT", extent_text(array_extent(form))).define("ARRAY_FLAGS", array_flags(form));
  source.define("CHANNEL_DESCRIPTION", channel_description(form)).define("CELL_BYTES", literal(form.cell_bytes()));
  return source.provide("sampler", sampler_settings(form));
}

}  // namespace

std::string kind_of(Path path) {
  return std::array{"1Dfetch", "1D", "2D", "3D", "1DLayered", "2DLayered", "Cubemap", "CubemapLayered"}.at(
      static_cast<std::size_t>(space_of(path)));
}

Template storage_template(const Form& form) {
  const Path path = form.path;
  const Scalar scalar = form.format.scalar;
  const int blended = filtered_axes(form.space);
  Template source;
  source.provide("storage", storage_of(form));
  source.set("PLAIN", is_plain(path)).set("TEXTURE", form.is_texture()).set("SURFACE", unit_of(path) == Unit::surface);
  source.set("ARRAY", form.is_array()).set("PITCHED", path == Path::tex2d_pitch).set("IN_PLACE", form.is_in_place());
  source.set("ATLAS", form.atlas_columns > 0).set("MIPMAP", form.is_mipmap());
  source.set(std::array{"ROW_MAJOR", "TILED", "MORTON", "HILBERT"}.at(
      static_cast<std::size_t>(is_plain(path) ? form.layout : Layout::row_major)));
  source.set("HAS_Y", blended > 1).set("HAS_Z", blended > 2);
  source.set("HALF", scalar == Scalar::f16).set("FLOAT", scalar == Scalar::f32);
  source.set("UNIT_RANGE", Format{scalar}.is_normalized());
  source.define("BLENDED_AXES", literal(blended));
  source.define("AND_INT_LEVEL", form.is_mipmap() ? ", int level" : "");
  source.define("AND_LEVEL", form.is_mipmap() ? ", level" : "");
  source.define("SURFACE_READ", "surf" + kind_of(path) + "read");
  return source.define("SURFACE_ARGUMENTS", surface_arguments(form));
}

std::string filler_source(const Form& form) {
  const std::string files = "#include \"storage.cuh\"\n#include \"fill.cuh\"\n";
  return in_namespace(form.name, setup_template(form, "__global__").provide("filler", files).expand("filler"));
}

std::string setup_source(const Form& form) {
  // Several files of a program may include it.
  Template source = setup_template(form, "static __global__");
  define_parameters(source, form);
  return in_namespace(form.name, source.expand("setup.cuh"));
}

std::string setup_preamble() { return Template().expand("preamble.cuh"); }

}  // namespace texbench::recipe
