// How far a contender's values lie from exact arithmetic on the same texels and coordinates.
#pragma once

#include <texbench/sampler/ideal_filter.hpp>

#include "costs.hpp"
#include "trace/launcher.hpp"
#include "trace/trace.hpp"

// Interpolates in doubles, as shares of the data's range. `source` holds the texels, and has the point filter.
class ExactReader {
 public:
  ExactReader(const texbench::Host& host, const texbench::ImageRequest& request, const texbench_image& source)
      : host_(host), request_(request), source_(source) {}

  [[nodiscard]] std::array<double, 4> operator()(Coordinate at) const {
    const auto in_texels = [&](double given, std::int64_t side) {
      return given * (request_.has(TEXBENCH_IMAGE_NORMALIZED) ? static_cast<double>(side) : 1);
    };
    const Extent extent = request_.extent;
    const texbench::sampler::IdealFilter filter(
        {in_texels(at.x, extent.x), in_texels(at.y, extent.y), in_texels(at.z, extent.z)},
        request_.space == Space::index ? 0 : filtered_axes(request_.space), request_.filter);
    return filter.of([&](const texbench::sampler::Index& texel) {
      const auto centre = [&](int axis) { return static_cast<float>(texel[axis]) + 0.5F; };
      const auto value = host_.sample(source_, {centre(0), centre(1), centre(2), at.index});
      std::array<double, 4> shares{};
      for (int c = 0; c < request_.format.channels; ++c) shares[c] = share(value.bits[c], Filter::point);
      return shares;
    });
  }

  // Floats run from 1 to 2, and other formats over all that they can hold. A border of 0 widens the range.
  [[nodiscard]] double share(std::uint32_t bits, Filter filter) const {
    const Format format = request_.format;
    if (format.is_integer()) {
      const double whole = format.is_signed_integer() ? static_cast<std::int32_t>(bits) : static_cast<double>(bits);
      // A blend of integers is a float.
      return std::ldexp(filter == Filter::point ? whole : texbench::float_of(bits), -8 * format.channel_bytes());
    }
    const bool wide = format.is_float() ? request_.address == Address::border : format.is_signed_integer();
    return texbench::float_of(bits) / (wide ? 2.0 : 1.0);
  }

 private:
  const texbench::Host& host_;
  const texbench::ImageRequest& request_;
  const texbench_image& source_;
};

// What the timed kernel itself delivers at each coordinate: a launch for each slot, in which only that slot counts.
inline std::vector<texbench::Value<4>> delivered(const texbench::Host& host, const texbench::ImageRequest& request,
                                                 const texbench_image& image, const Kernels& kernels,
                                                 const std::vector<Coordinate>& where) {
  std::vector<texbench::Value<4>> values(where.size());
  if (!host.is_gpu()) {
    std::ranges::transform(where, values.begin(), [&](Coordinate at) { return host.sample(image, at); });
    return values;
  }
  const Launcher launcher(host, request, image, kernels, where.size(), [&](std::size_t row) { return where[row]; });
  texbench_launch launch = launcher.plain_launch(TEXBENCH_KERNEL_READ, 1, nullptr);
  launch.store_shift = 0;
  const std::size_t block = Launcher::plain_block;
  const std::size_t places = (launch.grid[0] * block) + 1;
  std::vector<texbench::Value<4>> sums(rows_per_thread * places);
  auto* const stored = host.create_buffer<texbench::Value<4>>(sums.size());
  for (std::size_t slot = 0; slot < rows_per_thread; ++slot) {
    std::ranges::fill(launch.weights, 0);
    launch.weights[slot] = 1;
    launch.sums = reinterpret_cast<std::uint32_t*>(stored + (slot * places));
    launcher(launch);
  }
  host.download(std::span(sums), stored);
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::size_t thread = (row / (block * rows_per_thread) * block) + (row % block);
    values[row] = sums[(row / block % rows_per_thread * places) + thread + 1];
  }
  return values;
}

inline void report_errors(const texbench::Host& host, const Trace& trace, const texbench::ImageRequest& request,
                          const texbench_image& image, const texbench_image& source, const Kernels& kernels) {
  constexpr std::size_t most_rows = 4096;
  const std::size_t count = std::min(trace.rows(), most_rows);
  std::vector<Coordinate> where(count);
  for (std::size_t i = 0; i < count; ++i) {
    // Anywhere in its stretch of the trace, since even steps could follow one column of a map.
    const std::size_t first = i * trace.rows() / count;
    const std::size_t length = ((i + 1) * trace.rows() / count) - first;
    where[i] = trace.at(first + (texbench::hash(i) % length), request.space);
  }
  const auto values = delivered(host, request, image, kernels, where);
  const ExactReader exact(host, request, source);
  Errors errors;
  for (std::size_t i = 0; i < count; ++i) {
    const auto wanted = exact(where[i]);
    for (int c = 0; c < request.format.channels; ++c)
      errors.add(exact.share(values[i].bits[c], request.filter) - wanted[c]);
  }
  errors.report(host);
}
