#include "commands/advise/kernel/texture_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "commands/advise/kernel/data_file.hpp"
#include "commands/advise/kernel/source/difference.hpp"
#include "commands/sample/settings.hpp"
#include "support/json.hpp"
#include "support/regex.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

using recipe::Form;

// A result has it as a parameter, so it must be none that means something else there.
std::string key_for(const std::string& name, const Launch& launch) {
  std::string key = name.substr(name.rfind(':') + 1);
  std::ranges::transform(key, key.begin(), [](unsigned char letter) { return std::tolower(letter); });
  const Regex unfit(
      "^(?![a-z]\\w*$)|^(path|layout|filter|format|block|cache|search|kernel|threads|grid|footprint|extent)$");
  if (unfit.is_found_in(key) || std::ranges::count(launch.textures, key, &Texture::name) > 0)
    key = fmt::format("texture_{}", launch.textures.size() + 1);
  return key;
}

// To the format's nearest value, as the unit has it.
float border_value(Scalar scalar, float value) {
  const Format format{scalar};
  if (!format.is_normalized()) return value;
  const auto top = static_cast<float>(recipe::top_of(scalar));
  const float steps = std::clamp(value, format.is_signed_integer() ? -1.0F : 0.0F, 1.0F) * top;
  return std::copysign(std::ceil(std::abs(steps) - 0.5F), steps) / top;
}

Form form_of(const sampler::Texture& texture) {
  const bool blends = texture.filter == Filter::linear;
  Form form{.space = space_of(texture.path),
            .path = texture.path,
            .format = {texture.format.scalar, texture.format.channels == 3 ? 4 : texture.format.channels},
            .extent = {texture.extent[0], texture.extent[1], texture.extent[2]},
            .sampling = {blends ? recipe::Blend::linear : recipe::Blend::point, texture.address},
            .by_unit = blends,
            .normalized = texture.normalized,
            .seamless = texture.seamless,
            .delivers = texture.levels > 1 ? Delivers::level : Delivers::value,
            .levels = texture.levels,
            .level_choice = {texture.mip_filter == Filter::linear, texture.level_bias, texture.min_level,
                             texture.max_level, texture.max_anisotropy},
            .encoding = texture.encoding};
  auto& modes = form.sampling.each.emplace();
  for (int axis = 0; axis < 3; ++axis) {
    const Address mode = sampler::address_of(texture, axis);
    modes.at(axis) = axis < filtered_axes(form.space) || mode == Address::border ? mode : Address::clamp;
  }
  for (int c = 0; c < 4; ++c) {
    const float value = texture.border_color.at(c);
    form.sampling.border.at(c) =
        texture.encoding == sampler::Encoding::none ? border_value(form.format.scalar, value) : value;
  }
  return form;
}

// As `sample` would be asked for it.
Json request_for(const KeyedFields& fields, const std::optional<DataFile>& data) {
  Json request{{"format", fields.get("texture").json}};
  for (const std::string& key : texture_keys()) {
    if (key != "format" && fields.has(key)) request[key] = fields.get(key).json;
  }
  if (data && !fields.has("extent")) {
    const std::string format = Node(request["format"]).text();
    if (folded(format).starts_with("bc")) static_cast<void>(fields.get("extent"));
    request["extent"] = data->sides(
        std::isdigit(format.back()) != 0 && format.rfind('x') + 2 == format.size() ? format.back() - '0' : 1);
  }
  if (!request.contains("extent")) static_cast<void>(fields.get("extent"));
  const Json sides = fields.has("extent") ? fields.get("extent").sides() : request["extent"];
  if (!fields.has("path"))
    request["path"] = std::array{"tex1d", "tex2d", "tex3d"}.at(std::clamp<std::size_t>(sides.size(), 1, 3) - 1);
  if (fields.has("mipmaps") && !request["mipmaps"].is_array()) request.erase("mipmaps");
  return request;
}

sampler::Texture settings_of(const Field& field, const KeyedFields& fields, const std::optional<DataFile>& data) {
  static const Vocabulary keys(texture_keys());
  const auto read = [&](const Json& request) {
    return read_texture(KeyedFields({request, field.parent, field.key, field.index}, keys));
  };
  Json request = request_for(fields, data);
  if (!fields.has("mipmaps") || request.contains("mipmaps") || !fields.get("mipmaps").boolean()) return read(request);
  const sampler::Texture finest =
      read({{"path", request["path"]}, {"format", request["format"]}, {"extent", request["extent"]}});
  const auto longest = std::ranges::max(std::span(finest.extent.data(), sampler::filtered_axes(finest.path)));
  request["mipmaps"] = std::vector<int>(std::bit_width(static_cast<std::uint64_t>(longest)) - 1);
  return read(request);
}

std::string level_in(const DataFile& file, const Form& form, int level) {
  if (!sampler::is_compressed(form.encoding)) return file.numbers(element_of(form.format), form.level_extent(level));
  return file.numbers({"compressed blocks", 'u', 1, form.cell_bytes(), Scalar::u8}, form.level_cells(level));
}

std::pair<double, double> range_of(const Form& form, const Array& texels) {
  const Format format = form.format;
  if (!format.is_float()) return {format.is_signed_integer() ? -1 : 0, 1};
  auto [least, most] = texels.content && !sampler::is_compressed(form.encoding)
                           ? range_of_numbers({texels.content->bytes, 'f', texels.element.bytes})
                           : std::pair(0.0, 1.0);
  for (const double value : form.sampling.border) {
    if (form.has(Address::border)) least = std::min(least, value), most = std::max(most, value);
  }
  return {least, most};
}

}  // namespace

Element element_of(Format format) {
  return {to_string(format),
          format.is_float()            ? 'f'
          : format.is_signed_integer() ? 'i'
                                       : 'u',
          static_cast<std::size_t>(format.channel_bytes()), format.channels, format.scalar};
}

void read_texture_into(Launch& launch, const Field& field, const std::string& name,
                       const std::filesystem::path& folder) {
  static const Vocabulary keys([] {
    auto words = texture_keys();
    std::erase(words, "format");
    words.insert(words.end(), {"texture", "data"});
    return words;
  }());
  const KeyedFields fields(field, keys);
  std::optional<DataFile> data;
  if (fields.has("data")) data.emplace(fields.get("data"), folder, launch);
  Form form = form_of(settings_of(field, fields, data));
  const bool has_blocks = sampler::is_compressed(form.encoding);
  const bool lists_levels = form.levels > 1 && fields.get("mipmaps").json.is_array();
  if (lists_levels && !data)
    fields.get("mipmaps").refuse(R"(these follow the first level. Give that as "data", or make this true.)");
  if (has_blocks && data && form.levels > 1 && !lists_levels)
    fields.get("mipmaps").refuse("texbench doesn't compress. List a file for each level after the first.");
  form.has_given_levels = form.levels > 1 && (lists_levels || has_blocks);

  const std::string key = key_for(name, launch);
  form.name = key + "_texture";
  Array texels{key, Array::Role::texels, element_of(has_blocks ? Format{Scalar::u8} : form.format), 0};
  for (int level = 0; level < (form.has_given_levels ? form.levels : 1); ++level) {
    texels.numbers += form.level_cells(level).count() * form.cell_bytes() / static_cast<int>(texels.element.bytes);
    if (data && level == 0) texels.content = {level_in(*data, form, 0)};
    if (texels.content && level > 0) {
      const Field files = fields.get("mipmaps");
      texels.content->bytes += level_in(DataFile(files.item(level - 1), folder, launch), form, level);
    }
  }
  const auto [least, most] = range_of(form, texels);
  launch.textures.push_back({key, form, launch.arrays.size(), least, most, std::nullopt});
  launch.arrays.push_back(std::move(texels));
}

}  // namespace texbench::own
