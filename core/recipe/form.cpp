#include "recipe/form.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "texbench/device/layout.hpp"

namespace texbench::recipe {

int Sampling::taps(int axis) const {
  return blend == Blend::area ? box_taps.at(axis) : std::array{1, 2, 4, 4}.at(static_cast<std::size_t>(blend));
}

bool Sampling::has(Address mode, int axes) const {
  return each ? std::ranges::count(std::span(each->data(), axes), mode) > 0 : address == mode;
}

bool Form::is_in_place() const {
  constexpr int pitch_alignment_bytes = 32;
  if (is_array() || (is_mipmap() && !has_given_levels) || !packing.empty()) return false;
  if (is_plain(path)) return layout == Layout::row_major;
  return format.channels != 3 &&
         (path == Path::tex1dfetch || extent.x * format.texel_bytes() % pitch_alignment_bytes == 0);
}

bool Form::is_copied() const {
  if (is_array() && (has_given_levels || sampler::is_compressed(encoding))) return true;
  const bool too_long = (path == Path::tex1d && extent.x > 32768) || (path == Path::tex3d && extent.z > 16384);
  return too_long && packing.empty() && format.channels != 3 && !is_mipmap();
}

bool Form::has_normalized_sampler() const {
  if (atlas_columns > 0 || space == Space::index) return false;
  return normalized || is_mipmap() || is_cube(space_of(path)) || (sampling.repeats() && !in_range);
}

bool Form::mixes_modes() const {
  for (int axis = 1; axis < filtered_axes(space); ++axis) {
    if (sampling.along(axis) != sampling.along(0)) return true;
  }
  return false;
}

// A 1D array is read as a 2D one at y = 0, so a border on an axis that it lacks would blend in. Only `each` asks for
// that.
Address Form::mode_of_sampler(int axis) const {
  if (in_range || atlas_columns > 0 || space == Space::index) return Address::clamp;
  return sampling.each || axis < filtered_axes(space_of(path)) ? sampling.along(axis) : Address::clamp;
}

bool Form::blends_levels() const { return level_choice.blends.value_or(by_unit && sampling.blend != Blend::point); }

bool Form::is_far() const { return detail::longest_side({.space = space, .extent = extent}) >= 4'194'000; }

bool Form::clamps_early() const {
  const std::array sides{extent.x, extent.y, extent.z};
  return !in_range && !is_texture() && has(Address::clamp) && !mixes_modes() && sampling.blend == Blend::linear &&
         !sampling.gradient && !own_taps && !is_mipmap() && !is_far() &&
         std::ranges::min(std::span(sides.data(), filtered_axes(space))) > 1;
}

int Form::axes() const { return std::max(stored_axes(space), stored_axes(space_of(path))); }

Format Form::stored() const { return {format.scalar, format.channels == 3 && !is_in_place() ? 4 : format.channels}; }

Extent Form::stored_extent() const {
  if (atlas_columns == 0) return extent;
  return {extent.x * atlas_columns, extent.y * divide_up<std::int64_t>(extent.z, atlas_columns)};
}

Extent Form::level_extent(int level) const {
  const auto side = [&](int axis, std::int64_t texels) {
    return side_of_level(texels, axis < filtered_axes(space) ? level : 0);
  };
  return {side(0, extent.x), side(1, extent.y), side(2, extent.z)};
}

Extent Form::level_cells(int level) const {
  const auto [x, y, z] = level_extent(level);
  const std::int64_t side = sampler::is_compressed(encoding) ? sampler::block_side : 1;
  return {divide_up(x, side), divide_up(y, side), z};
}

Extent Form::tile_extent() const {
  if (tile.x > 0) return tile;
  const std::int64_t side = std::int64_t{1} << tile_side_log2(layout, filtered_axes(space));
  return {side, side, filtered_axes(space) == 3 ? side : 1};
}

std::int64_t Form::pitch() const {
  return is_in_place() ? extent.x : round_up<std::int64_t>(extent.x, 128 / stored().texel_bytes());
}

std::int64_t Form::memory_texels() const {
  if (path == Path::tex2d_pitch) return pitch() * extent.y;
  if (is_mipmap()) {
    std::int64_t texels = 0;
    for (int level = 0; level < levels; ++level) texels += level_extent(level).count();
    return texels;
  }
  const Extent sides = tile_extent();
  return round_up(extent.x, sides.x) * round_up(extent.y, sides.y) * round_up(extent.z, sides.z);
}

std::int64_t Form::extra_bytes() const {
  std::int64_t cells = 0;
  for (int level = 0; level < levels && !is_in_place(); ++level) cells += level_cells(level).count();
  return cells * cell_bytes();
}

ImageRequest Form::texture_request() const {
  const std::uint32_t writable = is_array() && !is_copied() ? TEXBENCH_IMAGE_WRITABLE : 0;
  const Filter unblended =
      path == Path::tex2d_gather && delivers == Delivers::value ? Filter::linear_software : Filter::point;
  const bool is_blended = sampling.blend != Blend::point;
  return {.space = space_of(path),
          .path = path,
          .format = stored(),
          .extent = stored_extent(),
          .filter = by_unit && is_blended && path != Path::tex2d_gather ? Filter::linear : unblended,
          .delivers = delivers,
          .flags = writable | TEXBENCH_IMAGE_BLANK | (is_mipmap() ? TEXBENCH_IMAGE_NORMALIZED : 0)};
}

int Form::run() const {
  const int most = 16 / stored().texel_bytes();
  if (atlas_columns > 1 || (is_plain(path) && layout == Layout::row_major)) return extent.x % most == 0 ? most : 1;
  if (!is_plain(path)) return most;
  return std::min(most, layout == Layout::tiled ? static_cast<int>(tile_extent().x) : layout == Layout::morton ? 2 : 1);
}

Dim3 Form::fill_block() const {
  return extent.y == 1 ? Dim3(256) : run() * stored().texel_bytes() < 8 ? Dim3(32, 8) : Dim3(8, 32);
}

std::int64_t Form::fill_blocks() const {
  const Dim3 block = fill_block();
  return divide_up<std::int64_t>(extent.x, std::int64_t{block.x} * run()) *
         divide_up<std::int64_t>(extent.y, std::int64_t{block.y} * fill_rows) * extent.z;
}

Form form_for(const ImageRequest& request) {
  Form form{.space = request.space,
            .path = request.path,
            .format = request.format,
            .extent = request.extent,
            .sampling = {request.filter == Filter::point ? Blend::point : Blend::linear, request.address},
            .by_unit = unit_of(request.path) == Unit::texture && request.filter == Filter::linear,
            .normalized = request.has(TEXBENCH_IMAGE_NORMALIZED),
            .seamless = request.has(TEXBENCH_IMAGE_SEAMLESS) && unit_of(request.path) == Unit::texture,
            .delivers = request.delivers};
  if (is_plain(form.path) && filtered_axes(form.space) > 1) form.layout = request.layout;
  if (form.is_mipmap())
    form.levels = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(detail::longest_side(request))));
  if (form.space == Space::image_layers && form.path == Path::tex2d)
    form.atlas_columns = 1 << (std::bit_width(static_cast<std::uint64_t>(form.extent.z) - 1) / 2);
  return form;
}

std::int64_t top_of(Scalar scalar) {
  const Format format{scalar};
  if (!format.is_normalized()) return 1;
  return (std::int64_t{1} << ((8 * format.channel_bytes()) - (format.is_signed_integer() ? 1 : 0))) - 1;
}

float representable(Scalar scalar, float value) {
  if (scalar == Scalar::f16) return float_of_half(half_bits_of(value));
  if (!Format{scalar}.is_normalized()) return value;
  const auto top = static_cast<float>(top_of(scalar));
  return std::round(value * top) / top;
}

std::uint32_t stored_bits(Scalar scalar, float value) {
  if (Format{scalar}.is_float()) return scalar == Scalar::f16 ? half_bits_of(value) : bits_of(value);
  const std::uint32_t mask = ~0U >> (32 - (8 * Format{scalar}.channel_bytes()));
  return static_cast<std::uint32_t>(std::lround(value * static_cast<float>(top_of(scalar)))) & mask;
}

std::string type_of(Format format) {
  const std::string size = std::array{"char", "short", "int"}.at(format.channel_bytes() / 2);
  if (format.channels == 1) {
    if (format.scalar == Scalar::f32) return "float";
    return !format.is_signed_integer() ? "unsigned " + size : size == "char" ? "signed char" : size;
  }
  const std::string stem = format.scalar == Scalar::f32 ? "float" : format.is_signed_integer() ? size : 'u' + size;
  return stem + std::to_string(format.channels);
}

std::string type_of_bytes(int bytes) {
  return bytes < 4 ? type_of({bytes == 1 ? Scalar::u8 : Scalar::u16}) : type_of({Scalar::u32, bytes / 4});
}

bool has_source(const Form& form) {
  return !form.is_texture() || !is_cube(space_of(form.path)) || form.by_unit || form.sampling.blend == Blend::point;
}

}  // namespace texbench::recipe
