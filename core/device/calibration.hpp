// Measures the ceilings of a GPU that has no published ones.
#pragma once

#include "device/ceilings.hpp"
#include "device/device.hpp"

namespace texbench {

// Takes a few tens of milliseconds, once its kernel is compiled.
Peaks measured_peaks(Device& device);

// The published ones, unless there are none or TEXBENCH_CEILINGS is "measured". Nothing if there is no room to measure.
std::optional<Peaks> peaks_of(Device& device);

}  // namespace texbench
