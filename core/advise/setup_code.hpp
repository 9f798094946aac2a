// The CUDA code that puts data into the form in which a contender read it.
#pragma once

#include <string>

#include "results/outcome.hpp"
#include "texbench/view.hpp"

namespace texbench::advise {

// A namespace of that name with create, upload, destroy and read. If `widened`, the source has three channels.
// Cubemaps and mipmaps are not served.
std::string setup_code(const std::string& name, const ImageRequest& form, bool widened);

// A whole source file for a measured case; empty if its benchmark doesn't say how it stored its data.
std::string setup_code(const Case& subject, const Measurement& measured);

}  // namespace texbench::advise
