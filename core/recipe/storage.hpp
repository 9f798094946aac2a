// What a form's reader and its set-up both start from.
#pragma once

#include "recipe/form.hpp"
#include "recipe/text.hpp"

namespace texbench::recipe {

// With the file "storage", and the switches and macros that say where texels lie.
Template storage_template(const Form& form);

// Those of `read`, after its handle, as the macros PARAMETERS and ARGUMENTS.
void define_parameters(Template& source, const Form& form);

// "2DLayered" and the like, as in the names of CUDA's functions.
std::string kind_of(Path path);

}  // namespace texbench::recipe
