#include "commands/advise/kernel/ways.hpp"

#include <fmt/format.h>

#include "recipe/text.hpp"
#include "texbench/sampler/footprint.hpp"

namespace texbench::own {
namespace {

using recipe::Blend;
using recipe::Form;

Way on_path(const Form& own, Path path, std::string how) {
  Way way{std::string(spelling(path)), own, std::move(how)};
  way.form.path = path;
  return way;
}

Way sparing_centres(Way way, std::array<bool, 3> centres) {
  std::vector<std::string> axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (centres.at(axis)) axes.emplace_back(1, "xyz"[axis]);
  }
  if (!axes.empty())
    way.assumes.push_back("that every read falls on a texel's centre along " + recipe::joined(axes, " and "));
  way.form.at_centres = centres;
  return way;
}

Way loads_of(const Form& own, const Reading& reading) {
  Way way = sparing_centres(on_path(own, Path::ldg, "plain loads from row-major memory"), reading.some_centres);
  Form& form = way.form;
  form.by_unit = form.seamless = false;
  if (form.sampling.blend == Blend::linear && reading.at_centres) {
    form.sampling.blend = Blend::point;
    way.assumes.emplace_back("that every read falls on a texel's centre");
  } else if (form.sampling.blend == Blend::point && form.normalized && !form.is_mipmap() && !is_cube(form.space)) {
    const sampler::Index extent{form.extent.x, form.extent.y, form.extent.z};
    way.truncated_bits = sampler::detail::normalized_bits({.path = own.path, .extent = extent}, extent, 0);
    form.normalized = false;
  }
  form.divides_exactly = form.sampling.blend == Blend::point;
  return way;
}

void add_textures(std::vector<Way>& ways, const Form& own, const Reading& reading) {
  const bool blends = own.sampling.blend == Blend::linear;
  if (own.path == Path::tex2d_pitch) ways.push_back(on_path(own, Path::tex2d, "a texture on a CUDA array"));
  if (own.space == Space::image && own.path != Path::tex2d_pitch && !reading.gathers)
    ways.push_back(on_path(own, Path::tex2d_pitch, "a texture on pitched memory"));
  if (own.space == Space::image && blends && !reading.at_centres && !reading.gathers) {
    ways.push_back(on_path(own, Path::tex2d_gather, "gathers from a CUDA array, blended in the kernel"));
    ways.back().form.by_unit = false;
  }
  if (own.space == Space::volume && blends && !own.mixes_modes() && own.sampling.border == std::array<float, 4>{})
    ways.push_back(
        sparing_centres(on_path(own, Path::tex2d_layered, "a layered CUDA array, with z blended in the kernel"),
                        {false, false, reading.some_centres[2]}));
}

Way narrowed(Way way, Scalar scalar) {
  Form& form = way.form;
  const int channels = form.format.channels;
  const char* convert = scalar == Scalar::f16 ? "half_bits(at[{}])" : "Channel(rintf(__saturatef(at[{}]) * 65535))";
  std::vector<std::string> parts;
  parts.reserve(channels);
  for (int c = 0; c < channels; ++c) parts.push_back(fmt::format(fmt::runtime(convert), c));
  form.packing = fmt::format(
      "const Source* at = source + channels * ((size_t(z) * height + y) * width + x);\nreturn Texel{{{}}};\n",
      recipe::joined(parts));
  form.format.scalar = scalar;
  for (float& value : form.sampling.border) value = recipe::representable(scalar, value);
  if (way.name == as_written) way = {std::string(spelling(form.path)), form, "the same kind of texture"};
  way.name += fmt::format("_{}", spelling(scalar));
  way.how += fmt::format(", stored as {}", spelling(scalar));
  way.assumes.emplace_back(scalar == Scalar::f16 ? "values within 65504" : "values from 0 to 1");
  way.is_narrow = true;
  return way;
}

}  // namespace

const std::vector<Call>& all_calls() {
  static const std::vector<Call> calls = [] {
    using enum Call::Kind;
    std::vector<Call> list{{"tex1Dfetch", Space::index, value}, {"tex2Dgather", Space::image, gather}};
    constexpr std::array stems{"1D", "2D", "3D", "1DLayered", "2DLayered", "Cubemap", "CubemapLayered"};
    for (std::size_t i = 0; i < stems.size(); ++i) {
      for (const auto& [suffix, kind] : {std::pair{"", value}, {"Lod", level}, {"Grad", gradient}})
        list.push_back({fmt::format("tex{}{}", stems.at(i), suffix), static_cast<Space>(i + 1), kind});
    }
    return list;
  }();
  return calls;
}

std::string why_no_loads(const Texture& texture) {
  const Form& form = texture.form;
  if (form.encoding != sampler::Encoding::none)
    return fmt::format("only the texture unit decodes {} here; `texbench advise compressed` weighs that format",
                       encoding_info(form.encoding).name);
  return form.level_choice.anisotropy > 1 ? "its filter is anisotropic" : "";
}

std::vector<Way> ways_for(const Texture& texture, const Reading& reading, bool narrows) {
  constexpr std::int64_t most_shared_bytes = 16 << 10;
  const Form& own = texture.form;
  std::vector<Way> ways{{as_written, own, "the texture as it is"}};
  if (!reading.why_it_stays.empty() || !why_no_loads(texture).empty()) return ways;
  const Way loads = loads_of(own, reading);
  ways.push_back(loads);
  if (own.is_mipmap()) return ways;
  add_textures(ways, own, reading);
  if (filtered_axes(own.space) > 1) {
    Way& tiled = ways.emplace_back(loads);
    std::tie(tiled.name, tiled.how, tiled.form.layout) =
        std::tuple("ldg_tiled", "plain loads from a tiled copy", Layout::tiled);
  }
  for (const Way& way : narrows&& own.format.scalar == Scalar::f32 ? std::vector(ways) : std::vector<Way>()) {
    if (way.name == "tex2d_gather" || way.name == "tex2d_layered") continue;
    if (std::max(-texture.least, texture.most) <= 65504) ways.push_back(narrowed(way, Scalar::f16));
    if (texture.least >= 0 && texture.most <= 1) ways.push_back(narrowed(way, Scalar::unorm16));
  }
  if (texture.argument && own.extent.count() * own.format.texel_bytes() <= most_shared_bytes) {
    Way& shared = ways.emplace_back(loads);
    std::tie(shared.name, shared.how, shared.form.path) =
        std::tuple("shared", "plain loads from a copy in each block's shared memory", Path::global);
    shared.is_shared = true;
  }
  return ways;
}

}  // namespace texbench::own
