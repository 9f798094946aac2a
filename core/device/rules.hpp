// What the hardware cannot do, and why.
#pragma once

#include <string>
#include <vector>

#include "device/info.hpp"
#include "texbench/view.hpp"

namespace texbench {

// The rules that a combination of path, format and sampler settings breaks, on any GPU.
std::vector<std::string> broken_rules(const ImageRequest& request);

// The limits of the device that the request's extent passes, each with the paths that would hold it.
std::vector<std::string> broken_limits(const ImageRequest& request, const DeviceInfo& device);

}  // namespace texbench
