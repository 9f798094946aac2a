#include "measure/verify/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "device/allocation.hpp"
#include "device/own_kernels/texels.hpp"
#include "texbench/device/variant.hpp"
#include "texbench/sampler.hpp"

namespace texbench {
namespace {

Bits blend(Bits low, const Bits& high, float fraction) {
  for (std::size_t c = 0; c < low.size(); ++c) {
    low[c] = bits_of(std::fma(fraction, float_of(high[c]) - float_of(low[c]), float_of(low[c])));
  }
  return low;
}

// A position is a float, and past 2^24 a whole number needs rounding too.
float rounded_down(double exact) {
  const auto nearest = static_cast<float>(exact);
  return nearest > exact ? std::nextafter(nearest, -std::numeric_limits<float>::infinity()) : nearest;
}

Path natural_path(const ImageRequest& request) {
  if (request.delivers == Delivers::quad) return Path::tex2d_gather;
  constexpr Path by_space[] = {Path::tex1dfetch,    Path::tex1d,         Path::tex2d,   Path::tex3d,
                               Path::tex1d_layered, Path::tex2d_layered, Path::cubemap, Path::cubemap_layered};
  return by_space[static_cast<int>(request.space)];
}

bool selects_face(const ImageRequest& request) {
  return is_cube(request.space) &&
         (!is_cube(info(request.path).space) || variant_for(request).method != Method::hardware);
}

bool is_layered_volume(const ImageRequest& request) {
  return request.space == Space::volume && request.path == Path::tex2d_layered;
}

// Whether one instruction finds the texels. In an atlas the kernel finds them, unless it need only clamp.
bool is_one_instruction(const ImageRequest& request) {
  const bool atlas =
      request.space == Space::image_layers && request.path == Path::tex2d && !request.has(TEXBENCH_IMAGE_SEPARATE);
  return variant_for(request).method == Method::hardware && (!atlas || request.address == Address::clamp) &&
         (request.delivers != Delivers::quad || request.path == Path::tex2d_gather);
}

// A kernel can do that, and a texture cannot.
bool repeats_unnormalized(const ImageRequest& request) {
  return !request.has(TEXBENCH_IMAGE_NORMALIZED) && !is_cube(request.space) &&
         (request.address == Address::wrap || request.address == Address::mirror);
}

// Where a kernel finds a coordinate along an axis: the texel, or the first of two and the weight of the second.
struct Place {
  std::int64_t first;
  float fraction;
};

Place place_along(const ImageRequest& request, float x, std::int64_t size) {
  const float scale = request.has(TEXBENCH_IMAGE_NORMALIZED) ? static_cast<float>(size) : 1;
  const bool blends = request.filter != Filter::point || request.delivers == Delivers::quad;
  const double u = blends ? std::fma(x, scale, -0.5F) : rounded_down(static_cast<double>(x) * scale);
  return {static_cast<std::int64_t>(std::floor(u)), static_cast<float>(u - std::floor(u))};
}

// A direction as a point on a face, which is its layer.
Coordinate on_face(const ImageRequest& request, Coordinate at) {
  const int face = sampler::cube_face(at.x, at.y, at.z);
  const auto local = sampler::detail::in_face_frame<double>(face, {at.x, at.y, at.z});
  const double side = request.has(TEXBENCH_IMAGE_NORMALIZED) ? 1 : static_cast<double>(request.extent.x);
  const auto along = [&](int axis) {
    const double slope = local[axis] / local[2];
    return static_cast<float>(side * (std::isnan(slope) ? 0 : (slope + 1) / 2));
  };
  const auto last_cube = static_cast<int>((request.extent.z / 6) - 1);
  return {along(0), along(1), 0, (6 * std::clamp(at.index, 0, last_cube)) + face, at.level};
}

// As the reader gives them: `at.level` texels along x and y, or along a cubemap's face towards its middle.
void set_gradients(const ImageRequest& request, Coordinate at, sampler::Lookup& lookup) {
  const auto step = [&](std::int64_t side) { return at.level * (1 / static_cast<float>(side)); };
  lookup.use_gradients = true;
  if (!is_cube(request.space)) {
    lookup.dx[0] = step(request.extent.x);
    if (filtered_axes(request.space) > 1) lookup.dy[1] = step(request.extent.y);
    return;
  }
  const std::array<float, 3> direction{at.x, at.y, at.z};
  const auto [columns, rows, normal] = sampler::detail::face_frames[sampler::cube_face(at.x, at.y, at.z)];
  const float length = 2 * std::abs(direction[normal.axis]) * step(request.extent.x);
  lookup.dx[columns.axis] = std::copysign(length, -direction[columns.axis]);
  lookup.dy[rows.axis] = std::copysign(length, -direction[rows.axis]);
}

// Floats run from 1 to 2, and other formats over all that they can hold. A border of 0 widens the range.
double range_of(const ImageRequest& request) {
  const Format format = request.format;
  if (format.is_integer()) return std::ldexp(1.0, 8 * format.channel_bytes());
  return (format.is_float() ? request.address == Address::border : format.is_signed_integer()) ? 2 : 1;
}

}  // namespace

Model::Model(const ImageRequest& request, std::uint32_t seed) : request_(request), seed_(seed) {
  const Allocation allocation = allocation_for(request);
  levels_ = allocation.levels;
  atlas_columns_log2_ = allocation.atlas_columns_log2;
  stored_extent_ = allocation.stored;
}

int Model::channels() const { return request_.delivers == Delivers::quad ? 4 : request_.format.channels; }

bool Model::is_exact(bool sampler_is_exact) const {
  // These kernels use the GPU's approximate reciprocal and logarithm.
  if (selects_face(request_) || (request_.delivers == Delivers::gradient && !is_one_instruction(request_)))
    return false;
  if (info(request_.path).unit != Unit::texture) return true;
  Query query = issued({});
  if (request_.filter == Filter::linear_software) query.texture.filter = query.texture.mip_filter = Filter::point;
  return sampler_is_exact && sampler::is_exact(query.texture, query.lookup.use_gradients);
}

Bits Model::value(Coordinate at) const {
  const Method method = variant_for(request_).method;
  if (selects_face(request_)) return method == Method::hardware ? ask(natural(at)) : in_kernel(on_face(request_, at));
  if (is_layered_volume(request_) && method != Method::blend) return from_layers(at);
  return is_one_instruction(request_) ? ask(issued(at)) : in_kernel(at);
}

// The texture filters within a layer, and the kernel does the rest.
Bits Model::from_layers(Coordinate at) const {
  const Place z = place_along(request_, at.z, request_.extent.z);
  Query query = natural(at);
  query.texture.path = request_.path;
  const auto layer = [&](std::int64_t number) {
    query.lookup.layer = static_cast<int>(sampler::detail::apply_address(request_.address, number, request_.extent.z));
    return query.lookup.layer < 0 ? Bits{} : ask(query);
  };
  if (request_.filter == Filter::point) return layer(z.first);
  const Bits low = layer(z.first);
  return blend(low, layer(z.first + 1), z.fraction);
}

Bits Model::in_kernel(Coordinate at) const {
  if (!is_mipmapped(request_.delivers)) return software(at, 0);

  const float wanted = request_.delivers == Delivers::level ? at.level : std::log2(at.level);
  const float level = std::clamp(wanted, 0.0F, static_cast<float>(levels_ - 1));
  if (request_.filter == Filter::point) return software(at, static_cast<int>(std::floor(level + 0.5F)));
  const int finer = static_cast<int>(level);
  const float fraction = level - static_cast<float>(finer);
  return fraction > 0 ? blend(software(at, finer), software(at, finer + 1), fraction) : software(at, finer);
}

bool Model::within_bound(Coordinate at, const Bits& value) const {
  // The bound is made for a texture's sides, where a position's rounding stays within a texel or two.
  const bool too_long = std::max({request_.extent.x, request_.extent.y, request_.extent.z}) > 1 << 22;
  if (too_long && is_plain(request_.path) && is_exact(false)) {
    return std::equal(value.begin(), value.begin() + channels(), this->value(at).begin());
  }
  const Query query = is_one_instruction(request_) && !selects_face(request_) ? issued(at) : natural(at);
  const auto texels = [&](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
    return stored_for(query, {x, y, z}, level);
  };
  return sampler::within_bound(query.texture, texels, query.lookup, value);
}

double Model::error(Coordinate at) const {
  const Query query = natural(at);
  const auto texels = [&](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
    return stored_for(query, {x, y, z}, level);
  };
  sampler::Values exact{};
  if (repeats_unnormalized(request_)) {
    // The query's coordinates were rounded as they were normalized.
    const int axes = filtered_axes(request_.space);
    exact = sampler::detail::ideal_in_level(query.texture, {query.texture, texels, 0, at.index, 0},
                                            {at.x, axes > 1 ? at.y : 0.5F, at.z});
  } else {
    exact = sampler::ideal(query.texture, texels, query.lookup);
  }
  const Bits words = value(at);
  double worst = 0;
  for (int c = 0; c < channels(); ++c)
    worst = std::max(worst, std::abs(sampler::from_word(query.texture.format, words[c]) - exact[c]));
  return worst / range_of(request_);
}

// The sampler blends no integers, so it is given the floats that the kernel makes of them.
Model::Query Model::natural(Coordinate at) const {
  const Filter filter = request_.filter == Filter::point ? Filter::point : Filter::linear;
  const Extent extent = request_.extent;
  Query query{{.path = natural_path(request_),
               .format = blends_integers(request_) ? Format{Scalar::f32, request_.format.channels} : request_.format,
               .filter = filter,
               .address = request_.address,
               .normalized = request_.has(TEXBENCH_IMAGE_NORMALIZED) || is_cube(request_.space),
               .extent = {extent.x, extent.y, extent.z},
               .seamless = request_.has(TEXBENCH_IMAGE_SEAMLESS),
               .levels = levels_,
               .mip_filter = filter},
              {.x = at.x, .y = at.y, .z = at.z, .index = at.index, .layer = at.index}};
  if (request_.delivers == Delivers::level) query.lookup.level = at.level;
  if (request_.delivers == Delivers::gradient) set_gradients(request_, at, query.lookup);
  if (repeats_unnormalized(request_)) {
    query.texture.normalized = true;
    query.lookup.x /= static_cast<float>(extent.x);
    query.lookup.y /= static_cast<float>(extent.y);
    query.lookup.z /= static_cast<float>(extent.z);
  }
  // The sampler applies its address mode to the unused second axis as well, where the runner's textures clamp.
  if (request_.address != Address::clamp && (request_.space == Space::line || request_.space == Space::line_layers)) {
    query.texture.path = Path::tex2d_layered;
    query.texture.extent = {extent.x, 1, extent.y};
    query.lookup.y = 0.5F;
  }
  return query;
}

Model::Query Model::issued(Coordinate at) const {
  Query query = natural(at);
  const Path path = request_.path;
  const Extent extent = request_.extent;
  const auto scale = [&](std::int64_t size) {
    return request_.has(TEXBENCH_IMAGE_NORMALIZED) ? static_cast<float>(size) : 1;
  };
  const auto centre = [&](std::int64_t layers) { return (static_cast<float>(at.index) + 0.5F) * (1 / scale(layers)); };
  if (path == Path::tex2d_pitch || path == Path::cubemap) {
    query.texture.path = path;
  } else if (is_layered_volume(request_)) {
    const std::int64_t layer =
        sampler::detail::apply_address(request_.address, place_along(request_, at.z, extent.z).first, extent.z);
    // The border has no layer, and no instruction.
    if (layer >= 0) query.texture.path = path;
    query.lookup.layer = static_cast<int>(layer);
  } else if (request_.space == Space::image_layers && path == Path::tex3d) {
    query.texture.path = path;
    query.lookup.z = centre(extent.z);
  } else if (request_.space == Space::line_layers && path == Path::tex2d && texture_edge_for(request_) != Edge::none) {
    query.texture.path = path;
    query.texture.extent = {extent.x, extent.y, 1};
    query.lookup.y = centre(extent.y);
  } else if (atlas_columns_log2_ >= 0) {
    const auto placed = [&](float x, std::int64_t size, int tile) {
      return std::clamp(x * scale(size), 0.5F, static_cast<float>(size) - 0.5F) + static_cast<float>(tile * size);
    };
    query.texture.normalized = false;
    query.texture.path = Path::tex2d;
    query.texture.extent = {stored_extent_.x, stored_extent_.y, 1};
    query.lookup.x = placed(at.x, extent.x, at.index % (1 << atlas_columns_log2_));
    query.lookup.y = placed(at.y, extent.y, at.index >> atlas_columns_log2_);
  }
  return query;
}

Bits Model::ask(const Query& query) const {
  const auto texels = [&](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
    return stored_for(query, {x, y, z}, level);
  };
  return sampler::sample(query.texture, texels, query.lookup);
}

Bits Model::stored(std::int64_t x, std::int64_t y, std::int64_t z, int level) const {
  const std::uint32_t row = row_key(seed_, y, z, level);
  const auto channel = [&](int c) -> std::uint32_t {
    if (c >= request_.format.channels) return 0;
    const std::uint32_t bits = hashed_channel(request_.format, row, x, c);
    return blends_integers(request_) ? bits_of(static_cast<float>(sampler::stored_integer(request_.format, bits)))
                                     : bits;
  };
  // A loop would go through memory, where the wide read of narrow writes stalls.
  return {channel(0), channel(1), channel(2), channel(3)};
}

Bits Model::stored_for(const Query& query, sampler::Index at, int level) const {
  const auto [x, y, z] = at;
  const Extent extent = request_.extent;
  if (request_.space == Space::line_layers) return stored(x, y + z, 0, level);
  if (request_.space == Space::image_layers && query.texture.path == Path::tex2d) {
    return stored(x % extent.x, y % extent.y, ((y / extent.y) << atlas_columns_log2_) + (x / extent.x), level);
  }
  return stored(x, y, z, level);
}

// A kernel's own filter: float fractions, and a fused blend along x, then y, then z.
Bits Model::software(Coordinate at, int level) const {
  const int axes = filtered_axes(request_.space);
  if (request_.space == Space::index) return scaled(software_texel({at.index, 0, 0}, 0));

  const bool blends = request_.filter != Filter::point || request_.delivers == Delivers::quad;
  const bool seamless = request_.has(TEXBENCH_IMAGE_SEAMLESS) && unit_of(request_.path) == Unit::texture;
  const sampler::Index extent{request_.extent.x, request_.extent.y, request_.extent.z};
  const std::array<float, 3> given{at.x, at.y, at.z};
  std::array<sampler::Index, 2> ends{};
  std::array<float, 3> fractions{};
  if (has_layers(request_.space)) ends[0][axes] = ends[1][axes] = at.index;
  for (int a = 0; a < axes; ++a) {
    const std::int64_t size = std::max<std::int64_t>(extent[a] >> level, 1);
    const auto [first, fraction] = place_along(request_, given[a], size);
    fractions[a] = fraction;
    for (int end = 0; end < 2; ++end)
      ends[end][a] = seamless ? first + end : sampler::detail::apply_address(request_.address, first + end, size);
  }
  if (!blends) return scaled(software_texel(ends[0], level));

  std::array<Bits, 8> corners{};
  for (int i = 0; i < 1 << axes; ++i) {
    const sampler::Index corner{ends[i & 1][0], ends[(i >> 1) & 1][1], ends[i >> 2][2]};
    corners[i] = seamless ? seamless_texel(corner, level) : software_texel(corner, level);
  }
  if (request_.delivers == Delivers::quad) return scaled({corners[2][0], corners[3][0], corners[1][0], corners[0][0]});
  for (int a = 0; a < axes; ++a) {
    for (std::size_t i = 0; i < std::size_t{1} << (axes - 1 - a); ++i)
      corners[i] = blend(corners[2 * i], corners[(2 * i) + 1], fractions[a]);
  }
  return scaled(corners[0]);
}

Bits Model::seamless_texel(const sampler::Index& at, int level) const {
  const std::int64_t size = std::max<std::int64_t>(request_.extent.x >> level, 1);
  const std::int64_t x = std::clamp<std::int64_t>(at[0], 0, size - 1);
  const std::int64_t y = std::clamp<std::int64_t>(at[1], 0, size - 1);
  const auto texel = [&](std::int64_t column, std::int64_t row) {
    const sampler::Index place{column, row, at[2]};
    return software_texel(column == x && row == y ? place : sampler::detail::across_seam(place, size), level);
  };
  if (x == at[0] || y == at[1]) return texel(at[0], at[1]);
  const std::array three{texel(at[0], y), texel(x, y), texel(x, at[1])};
  Bits mean{};
  for (std::size_t c = 0; c < mean.size(); ++c)
    mean[c] = bits_of((float_of(three[0][c]) + float_of(three[1][c]) + float_of(three[2][c])) * (1.0F / 3));
  return mean;
}

// A kernel that decodes normalized integers itself blends them unscaled, and multiplies by a reciprocal at the end.
Bits Model::software_texel(const sampler::Index& at, int level) const {
  if (std::ranges::min(at) < 0) return {};
  Bits bits = stored(at[0], at[1], at[2], level);
  if (blends_integers(request_)) return bits;
  const Format format = request_.format;
  if (!format.is_normalized() || info(request_.path).unit == Unit::texture) {
    const bool gathered = request_.path == Path::tex2d_gather;
    if (!gathered) return sampler::sample({.path = Path::tex2d, .format = format}, [&](auto...) { return bits; }, {});
    const Bits channels = bits;
    for (int c = 0; c < format.channels; ++c) {
      bits[c] = sampler::sample({.path = Path::tex2d_gather, .format = format, .gather_channel = c},
                                [&](auto...) { return channels; }, {})[0];
    }
    return bits;
  }
  const auto top = static_cast<float>(sampler::full_scale(format));
  for (int c = 0; c < format.channels; ++c) {
    const auto number = static_cast<float>(bits[c]);
    bits[c] = bits_of(number > top ? std::max(number - (2 * (top + 1)), -top) : number);
  }
  return bits;
}

Bits Model::scaled(Bits value) const {
  if (!request_.format.is_normalized() || info(request_.path).unit == Unit::texture) return value;
  const float unit = 1 / static_cast<float>(sampler::full_scale(request_.format));
  for (std::uint32_t& word : value) word = bits_of(float_of(word) * unit);
  return value;
}

}  // namespace texbench
