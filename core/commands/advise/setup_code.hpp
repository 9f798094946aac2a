// `create`, `upload`, `read` and `destroy` for a contender whose benchmark hands no code over itself.
#pragma once

#include <string>

#include "config/parameter.hpp"
#include "results/outcome.hpp"
#include "texbench/view.hpp"

namespace texbench::advise {

// A whole source file, or nothing if there is none for this way to read. The second goes by what the case's parameters
// and resolved values say, where they use the SDK's words.
std::string setup_code(const ImageRequest& image, const Measurement& measured);
std::string setup_code(const Values& params, const Measurement& measured);

}  // namespace texbench::advise
