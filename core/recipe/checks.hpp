// The kernels that make a job's input and judge its output.
#pragma once

#include "recipe/recipe.hpp"

namespace texbench::recipe {

// Numbers with no likeness between neighbours, over all of a format's range, or from 0 to 1 for floats: the hardest
// case for a filter, and for a wrong read to hide in. `shaping` may change each `value`, by its `index`.
Helper make_noise(const std::string& buffer, Scalar scalar, std::int64_t numbers, const std::string& shaping = "");
// From the least to the most.
double range_of(Scalar scalar);

// For source/encode.cuh, by which a kernel stores what it has read.
void set_encoding(Template& source, Format format, const Sampling& sampling);

// The namespace `exact`, whose `read` does in double precision, on tight row-major memory, what the form's does.
std::string exact_source(const Form& form, const std::string& name = "exact");

// Of the outputs that a check recomputes.
struct Outputs {
  Format format;
  Extent extent;
  double range = 1;        // of which errors are shares
  bool own_error = false;  // see source/check.cuh
};

// The namespace `checking`. `job` has the file `expecting`, which gives the function `expect`; that takes `parameters`
// ahead of an output's place.
std::string check_source(Template job, const std::string& expecting, const Outputs& outputs,
                         const std::vector<std::string>& parameters);

// Where a check leaves what it found: Errors in source/support.cuh.
struct Errors {
  double squares, found, wanted;
  std::uint64_t count, wrong, where;
  float largest;
};

// The most that the texture unit's weights of 8 bits move a filtered value, as a share of the texels' differences. It
// rounds each coordinate, and each split of a weight but the first.
constexpr double weight_error(int axes) { return (axes + (1 << axes) - 2) / 512.0; }
// It also rounds a filtered f16 below 1 to an f16, as storing one does.
inline constexpr double half_error = 0x1p-12;
inline constexpr double float_error = 0x1p-21;

// How far one of the form's lookups may be from exact, as a share of the range, if coordinates stay within `reach`.
double lookup_error(const Form& form, double reach);
// The same for storing a number below 2.
double rounding_error(Scalar scalar);
// For the sum of `count` lookups of noise that are each within `error`.
double tolerance_of_sum(double error, int count);

}  // namespace texbench::recipe
