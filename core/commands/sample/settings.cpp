#include "commands/sample/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "device/probe/probe.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using sampler::Encoding;
using sampler::Texture;

template <class Words>
auto read_word(const Field& field, const Words& choices) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto choice : choices) words.emplace_back(spelling(choice));
  return choices[field.position_among(words)];
}

void read_format(const Field& field, Texture& texture) {
  std::vector<std::string> words;
  words.reserve(all_formats.size() + sampler::encoding_table.size());
  for (const Format format : all_formats) words.push_back(to_string(format));
  for (const auto& encoding : std::span(sampler::encoding_table).subspan(1)) words.emplace_back(encoding.name);
  if (const std::string text = field.json.is_string() ? field.json.get<std::string>() : ""; text.ends_with("x3")) {
    const std::string four = text.substr(0, text.size() - 1) + '4';
    if (std::ranges::count(words, four) > 0)
      field.refuse("no texture has three channels. Add one, and use " + four + '.');
  }
  const std::size_t position = field.position_among(words);
  if (position < all_formats.size()) {
    texture.format = all_formats[position];
    return;
  }
  texture.encoding = static_cast<Encoding>(position - all_formats.size() + 1);
  texture.format = sampler::decoded_format(texture);
}

sampler::Index read_extent(const Field& written, Path path) {
  const Json sides = written.sides();
  const Field field{sides, written.parent, written.key};
  const bool cube = sampler::is_cube(path);
  const int axes = listed_axes(path);
  // Unused axes may be spelt out as 1.
  if (!field.json.is_array() || field.json.size() > 3 || std::ssize(field.json) < axes) {
    field.expect(fmt::format("a list of {} for {}", counted(axes, "size"), spelling(path)));
  }
  sampler::Index extent{1, 1, 1};
  for (int axis = 0; axis < std::ssize(field.json); ++axis) {
    extent[axis] = field.item(axis).integer(1, std::numeric_limits<int>::max());
    if (axis >= axes && extent[axis] != 1)
      field.item(axis).expect(fmt::format("1, as {} lacks this axis", spelling(path)));
  }
  if (cube && (extent[0] != extent[1] || extent[2] % 6 != 0 || (path == Path::cubemap && extent[2] != 6))) {
    field.refuse("a cubemap's extent is [n, n, 6], and a layered one's [n, n, 6 * layers].");
  }
  return extent;
}

// Texels in rows need no extent. A list of texels of one channel each is such rows, one texel long.
sampler::Index extent_of(const KeyedFields& request, const Texture& texture) {
  if (request.has("extent") || !request.has("texels")) return read_extent(request.get("extent"), texture.path);
  const Field texels = request.get("texels");
  auto sides = shape_of(texels.json);
  const bool blocks = sampler::is_compressed(texture.encoding);
  const int axes = listed_axes(texture.path);
  if (std::ssize(sides) < axes + (blocks || texture.format.channels > 1 ? 1 : 0))
    texels.refuse(R"("extent" is missing. Add it, or give these in rows.)");
  sides.resize(axes);
  std::ranges::reverse(sides);
  for (int axis = 0; axis < std::min(axes, 2) && blocks; ++axis) sides[axis] *= sampler::block_side;
  return read_extent({Json(sides), texels.parent, "the shape of texels"}, texture.path);
}

int read_levels(const Field& mipmaps, const Texture& texture) {
  const auto longest =
      *std::max_element(texture.extent.begin(), texture.extent.begin() + sampler::filtered_axes(texture.path));
  const auto most = static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(longest)) - 1);
  if (!mipmaps.json.is_array() || mipmaps.json.size() > most)
    mipmaps.expect(fmt::format("a list of at most {} after the first", counted(most, "level")));
  return 1 + static_cast<int>(mipmaps.json.size());
}

// One word sets all three axes of the descriptor. Those that a list leaves out clamp.
void read_address(const Field& written, Texture& texture) {
  constexpr std::array addresses{Address::clamp, Address::border, Address::wrap, Address::mirror};
  if (!written.is_several()) {
    texture.address = read_word(written, addresses);
    return;
  }
  const Json words = written.several();
  const Field field{words, written.parent, written.key};
  const int axes = sampler::filtered_axes(texture.path);
  if (std::ssize(words) < axes || words.size() > 3)
    field.expect(
        fmt::format("a mode for each of the {} axes of {}, or one word for all", axes, spelling(texture.path)));
  const auto along = [&](std::size_t axis) {
    return axis < words.size() ? read_word(field.item(axis), addresses) : Address::clamp;
  };
  texture.address = along(0);
  texture.address_y = along(1);
  texture.address_z = along(2);
}

// A list of four, as in CUDA's descriptor, suits every format.
void read_border_color(const Field& written, Texture& texture) {
  const Json numbers = written.is_several() ? written.several() : written.json;
  const Field field{numbers, written.parent, written.key};
  const auto channels = static_cast<std::size_t>(texture.format.channels);
  const bool each = field.json.is_array();
  if (each && field.json.size() != 4) field.need_list(channels, "one for each channel");
  for (std::size_t c = 0; c < channels; ++c) texture.border_color[c] = (each ? field.item(c) : field).single();
}

void read_level_choice(const KeyedFields& request, Texture& texture) {
  const auto read = [&](const char* key, float& setting) {
    if (!request.has(key)) return;
    setting = request.get(key).single();
    if (std::isnan(setting)) request.get(key).expect("a number of levels");
  };
  read("level_bias", texture.level_bias);
  read("min_level", texture.min_level);
  read("max_level", texture.max_level);
  if (request.has("max_anisotropy"))
    texture.max_anisotropy = static_cast<int>(request.get("max_anisotropy").integer(1, sampler::most_anisotropy));
}

bool has_address(const Texture& texture, int axes, Address wanted) {
  for (int axis = 0; axis < axes; ++axis) {
    if (sampler::address_of(texture, axis) == wanted) return true;
  }
  return false;
}

void check_settings(const KeyedFields& request, const Texture& texture) {
  const auto forbid = [&](bool broken, const char* key, const char* rule) {
    if (broken && request.has(key)) request.get(key).refuse(rule);
  };
  const bool fetch = texture.path == Path::tex1dfetch;
  const bool gather = texture.path == Path::tex2d_gather;
  const bool cube = sampler::is_cube(texture.path);
  const bool linear = texture.filter == Filter::linear;
  constexpr auto integers = "integer formats cannot be filtered. Use point, or a unorm, snorm or float format.";
  forbid(linear && texture.format.is_integer(), "filter", integers);
  forbid(texture.mip_filter == Filter::linear && texture.format.is_integer(), "mip_filter", integers);
  forbid(linear && texture.levels > 1 && !request.has("mip_filter") &&
             folded(Node(request.get("filter").json).text()) == "trilinear",
         "filter",
         R"(this means linear, and says nothing of mipmaps. Add "mip_filter": "linear" to blend levels too.)");
  forbid(linear && fetch, "filter", "tex1dfetch reads by index and cannot filter. Use point, or tex1d.");
  forbid(texture.normalized && fetch, "normalized", "tex1dfetch reads by index. Use false, or tex1d.");
  const int axes = sampler::filtered_axes(texture.path);
  const bool repeats = has_address(texture, axes, Address::wrap) || has_address(texture, axes, Address::mirror);
  forbid(repeats && !texture.normalized && !cube, "address",
         "wrap and mirror need normalized coordinates: without them the hardware clamps. Set \"normalized\", or say "
         "clamp.");
  forbid(texture.seamless && !cube, "seamless", "only a cubemap has seams. Remove it.");
  forbid(texture.gather_channel != 0 && !gather, "gather_channel", "this is for tex2d_gather. Remove it.");
  forbid(texture.levels > 1 && !has_mipmaps(texture.path), "mipmaps", "this path has no mipmaps. Use tex1d or tex2d.");
  forbid(texture.levels > 1 && !texture.normalized && !cube, "normalized",
         "the hardware always reads mipmaps by normalized coordinates. Use true.");
  const bool colored = sampler::has_border_color(texture);
  forbid(colored && fetch, "border_color", "tex1dfetch returns 0 out of range, whatever this is. Use tex1d.");
  forbid(colored && !has_address(texture, texture.path == Path::tex1d ? 2 : axes, Address::border), "border_color",
         R"(no axis has a border. Set "address" to border.)");
  forbid(colored && texture.seamless, "border_color", "a seamless cubemap has no border. Remove one of the two.");
  forbid(sampler::is_compressed(texture.encoding) && !sampler::can_be_compressed(texture.path), "format",
         "compressed blocks need a CUDA array of two axes or more. Use tex2d.");
  forbid(texture.min_level > texture.max_level, request.has("max_level") ? "max_level" : "min_level",
         R"("min_level" is above "max_level". By default they are 0 and 1000.)");
  const bool anisotropic = texture.max_anisotropy > 1;
  forbid(anisotropic && texture.levels == 1, "max_anisotropy", "this needs \"mipmaps\". Add them.");
  forbid(anisotropic && texture.format.is_integer(), "max_anisotropy",
         "integer formats cannot be filtered. Use 1, or a unorm, snorm or float format.");
  forbid(anisotropic && request.has("gradients") && !sampler::has_anisotropy(texture.path), "max_anisotropy",
         "with gradients, this is modelled on tex2d and tex2d_layered only. Use 1.");
  for (const char* key : {"level", "gradients", "level_bias", "min_level", "max_level"})
    forbid(texture.levels == 1, key, "this needs \"mipmaps\". Add them.");
  forbid(request.has("level"), "gradients", "gradients choose the level. Remove them or \"level\".");
}

}  // namespace

std::vector<std::string> texture_keys() {
  return {"path",         "format",     "extent",    "filter",         "address",
          "border_color", "normalized", "seamless",  "gather_channel", "mipmaps",
          "mip_filter",   "level_bias", "min_level", "max_level",      "max_anisotropy"};
}

int listed_axes(Path path) {
  return sampler::filtered_axes(path) + (sampler::is_cube(path) || sampler::is_layered(path) ? 1 : 0);
}

std::vector<std::int64_t> shape_of(const Json& list) {
  std::vector<std::int64_t> shape;
  for (const Json* inner = &list; inner->is_array() && !inner->empty(); inner = &inner->front())
    shape.push_back(std::ssize(*inner));
  return shape;
}

Texture read_texture(const KeyedFields& request) {
  constexpr std::array filters{Filter::point, Filter::linear};
  Texture texture{read_word(request.get("path"), texture_paths)};
  read_format(request.get("format"), texture);
  texture.extent = extent_of(request, texture);
  if (request.has("mipmaps")) texture.levels = read_levels(request.get("mipmaps"), texture);
  if (request.has("filter")) texture.filter = read_word(request.get("filter"), filters);
  if (request.has("mip_filter")) texture.mip_filter = read_word(request.get("mip_filter"), filters);
  if (request.has("address")) read_address(request.get("address"), texture);
  if (request.has("border_color")) read_border_color(request.get("border_color"), texture);
  if (request.has("seamless")) texture.seamless = request.get("seamless").boolean();
  texture.normalized = request.has("normalized") ? request.get("normalized").boolean() : texture.levels > 1;
  if (request.has("gather_channel"))
    texture.gather_channel = static_cast<int>(request.get("gather_channel").integer(0, texture.format.channels - 1));
  read_level_choice(request, texture);
  check_settings(request, texture);
  return texture;
}

}  // namespace texbench
