#include "commands/advise/setup_code.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "config/value.hpp"
#include "recipe/recipe.hpp"
#include "support/text.hpp"
#include "texbench/format.hpp"

namespace texbench::advise {
namespace {

std::string value_or(const Values& values, const std::string& key, const std::string& otherwise) {
  return values.contains(key) ? values.at(key) : otherwise;
}

// Nothing if a plugin's words are not ours, or its extent doesn't suit the path.
std::optional<ImageRequest> image_of(const std::string& path_name, const std::string& format_name,
                                     const std::string& extent_text) {
  const auto path = parse_word<Path>(path_name);
  const auto format = parse_format(format_name);
  std::vector<std::int64_t> sides;
  try {
    sides = parse_extent(extent_text);
  } catch (const ValueError&) {
    return std::nullopt;
  }
  if (!path || !format || sides.size() > 3) return std::nullopt;
  const Space space =
      is_plain(*path) ? std::array{Space::line, Space::image, Space::volume}.at(sides.size() - 1) : info(*path).space;
  if (std::cmp_not_equal(stored_axes(space), sides.size())) return std::nullopt;
  sides.resize(3, 1);
  return ImageRequest{.space = space, .path = *path, .format = *format, .extent = {sides[0], sides[1], sides[2]}};
}

// `row` gives the row of an f32 source that channel c of row y, z comes from.
std::string packing_by_rows(const std::string& row, Format format) {
  const std::string value = fmt::format("source[size_t({}) * width + x]", row);
  return fmt::format("const auto channel = [&](int c) {{ return {}; }};\nreturn {{channel(0), channel(1){}}};\n",
                     format.scalar == Scalar::f16 ? "half_bits(" + value + ")" : value,
                     format.channels == 4 ? ", channel(2), channel(3)" : "");
}

std::string code_for(const std::vector<recipe::Form>& forms, const Values& resolved) {
  if (!has_source(forms.front())) return {};
  std::string heading;
  if (resolved.contains("how")) heading += fmt::format("// Set-up for {}.\n", printable(resolved.at("how")));
  if (resolved.contains("source")) heading += fmt::format("// The source is {}.\n", printable(resolved.at("source")));
  return recipe::setup_code(heading, forms);
}

}  // namespace

std::string setup_code(const ImageRequest& image, const Measurement& measured) {
  if (!image.has(TEXBENCH_IMAGE_SEPARATE)) return code_for({recipe::form_for(image)}, measured.resolved);
  ImageRequest layer = image;
  layer.space = space_of(image.path);
  (layer.space == Space::line ? layer.extent.y : layer.extent.z) = 1;
  return "// For one layer. Each has a Data of its own.\n" + code_for({recipe::form_for(layer)}, measured.resolved);
}

std::string setup_code(const Values& params, const Measurement& measured) {
  const Values& resolved = measured.resolved;
  const std::string source_format = value_or(params, "format", "");
  std::string stored_format = value_or(resolved, "stored_format", source_format);
  const bool has_triples = stored_format.ends_with("x3") || source_format.ends_with("x3");
  if (stored_format.ends_with("x3")) stored_format.back() = '4';
  auto image = image_of(value_or(params, "path", ""), stored_format,
                        value_or(resolved, "stored_extent", value_or(resolved, "extent", "")));
  if (!image) return {};
  if (has_triples) image->format.channels = 3;
  const std::string filter = value_or(params, "filter", "point");
  if (filter != "point" && image->space != Space::index)
    image->filter = filter.ends_with("_software") ? Filter::linear_software : Filter::linear;
  if (image->path == Path::tex2d_gather && image->filter == Filter::point) image->delivers = Delivers::quad;
  image->address = parse_word<Address>(value_or(params, "address", "")).value_or(Address::clamp);
  image->layout = parse_word<Layout>(value_or(params, "layout", "")).value_or(Layout::row_major);
  const bool repeats = image->address == Address::wrap || image->address == Address::mirror;
  if (value_or(params, "normalized", "") == "true" || (repeats && info(image->path).unit == Unit::texture))
    image->flags = TEXBENCH_IMAGE_NORMALIZED;

  std::vector forms{recipe::form_for(*image)};
  if (resolved.contains("channel_row"))
    forms[0].packing = packing_by_rows(printable(resolved.at("channel_row")), image->format);
  auto table = image_of(value_or(params, "table", ""), value_or(resolved, "table_format", ""),
                        value_or(resolved, "table_extent", ""));
  if (table && !is_plain(table->path)) {
    table->filter = table->space == Space::index ? Filter::point : Filter::linear;
    forms.emplace_back(recipe::form_for(*table)).name = "table";
  }
  return code_for(forms, resolved);
}

}  // namespace texbench::advise
