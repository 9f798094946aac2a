#include "recipe/checks.hpp"

#include <algorithm>
#include <cmath>

#include "texbench/words.hpp"

namespace texbench::recipe {
namespace {

Template& set_scalar(Template& source, Scalar scalar) {
  source.set("HALF", scalar == Scalar::f16).set("FLOAT", scalar == Scalar::f32);
  source.set("UNIT_RANGE", Format{scalar}.is_normalized());
  return source.define("CHANNEL", type_of({scalar})).define("TOP", literal(top_of(scalar)));
}

}  // namespace

std::int64_t Check::count_within(double taps) const {
  constexpr double least = 512;
  return std::min(outputs, static_cast<std::int64_t>(std::max(taps / taps_each, least)));
}

Helper make_noise(const std::string& buffer, Scalar scalar, std::int64_t numbers, const std::string& shaping) {
  const std::string name = buffer + "_noise";
  Template source;
  set_scalar(source, scalar).provide("shaping", indented(shaping, 4));
  return {in_namespace(name, source.expand("noise.cuh")),
          Uses::nothing,
          {name + "::make", 1024, 256, {recipe::buffer(buffer), number(numbers), seed()}}};
}

double range_of(Scalar scalar) {
  const Format format{scalar};
  return format.is_integer() ? std::ldexp(1, 8 * format.channel_bytes()) : format.is_signed_integer() ? 2 : 1;
}

void set_encoding(Template& source, Format format, const Sampling& sampling) {
  set_scalar(source, format.scalar).set("OVERSHOOTS", sampling.blend == Blend::cubic);
  source.set("WORDS", format.channel_bytes() == 4).set("BYTES", format.channel_bytes() == 1);
  source.set("WHOLE_NUMBERS", format.is_integer() && sampling.blend == Blend::point);
  source.set("SIGNED", format.is_signed_integer());
}

std::string exact_source(const Form& form, const std::string& name) {
  const Sampling& sampling = form.sampling;
  const auto [r, g, b, a] = sampling.border;
  Declarations constants;
  constants.ints({{"width", form.extent.x}, {"height", form.extent.y}, {"depth", form.extent.z}});
  constants.ints({{"channels", form.format.channels}});
  constants.ints({{"blended_axes", filtered_axes(form.space)}});
  if (sampling.blend == Blend::area) constants.floats({{"box_x", sampling.box[0]}, {"box_y", sampling.box[1]}});
  Template source;
  set_scalar(source, form.format.scalar).provide("constants", constants);
  source.set(std::array{"POINT", "LINEAR", "CUBIC", "BSPLINE", "AREA"}.at(static_cast<std::size_t>(sampling.blend)));
  const auto mode = [&](int axis) { return "Address::" + std::string(spelling(sampling.along(axis))); };
  source.define("ADDRESS_MODES", joined({mode(0), mode(1), mode(2)}));
  source.set("GRADIENT", sampling.gradient);
  source.define("BORDER_VALUES", joined({literal(r), literal(g), literal(b), literal(a)}));
  return in_namespace(name, source.expand("exact.cuh"));
}

std::string check_source(Template job, const std::string& expecting, const Outputs& outputs,
                         const std::vector<std::string>& parameters) {
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const std::string& parameter : parameters) names.push_back(parameter.substr(parameter.rfind(' ') + 1));
  const auto [x, y, z] = outputs.extent;
  set_scalar(job, outputs.format.scalar).set("OWN_ERROR", outputs.own_error);
  job.provide("outputs", Declarations()
                             .ints({{"outputs_x", x}, {"outputs_y", y}, {"outputs_z", z}})
                             .ints({{"numbers_each", outputs.format.channels}})
                             .doubles({{"range", outputs.range}}, "of which errors are shares"));
  job.provide("expecting", "#include \"" + expecting + "\"\n");
  job.define("GIVEN_PARAMETERS", joined(parameters)).define("GIVEN", joined(names));
  return in_namespace("checking", job.expand("check.cuh"));
}

double lookup_error(const Form& form, double reach) {
  const Sampling& sampling = form.sampling;
  if (sampling.blend == Blend::point) return float_error;
  const int axes = filtered_axes(form.space);
  const bool is_wide = sampling.blend != Blend::linear;
  // A coordinate is rounded again where it is scaled or moved, or lies below 0 and is not simply clamped.
  const bool moves = form.normalized || form.atlas_columns > 0 || sampling.repeats() || sampling.blend == Blend::area ||
                     (form.by_unit && (is_wide || sampling.gradient));
  double error = (4 * float_error) + (moves ? 0x1p-23 * axes * reach : 0);
  if (!form.by_unit) return error;
  // The unit keeps 21 bits of a normalized coordinate's fraction.
  if (form.has_normalized_sampler())
    error += 0x1p-20 * static_cast<double>(form.extent.x + form.extent.y + form.extent.z);
  error += (weight_error(axes) * (is_wide || sampling.gradient ? 2 : 1));
  return error + (form.format.scalar == Scalar::f16 ? 2 * half_error : 0x1p-15);
}

double rounding_error(Scalar scalar) {
  if (Format{scalar}.is_float()) return scalar == Scalar::f16 ? 2 * half_error : 0;
  return 0.5 / static_cast<double>(top_of(scalar)) / range_of(scalar);
}

// Their errors are independent, so the bound grows only with the root of the count. The second term is the rounding of
// the sum.
double tolerance_of_sum(double error, int count) {
  const double root = std::sqrt(count);
  return (error * std::min<double>(count, 3 * root)) + (0x1p-23 * (1 + root) * count);
}

}  // namespace texbench::recipe
