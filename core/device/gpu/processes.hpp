// Asks the driver who else computes on the current GPU.
#pragma once

#include "device/info.hpp"

namespace texbench::gpu {

// 0 where the driver doesn't say.
int count_other_processes(const DeviceInfo& gpu);

}  // namespace texbench::gpu
