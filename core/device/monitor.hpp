// Watches a GPU through a run.
#pragma once

#include <memory>
#include <string>

#include "device/checkup.hpp"
#include "device/device.hpp"

namespace texbench {

class Monitor {
 public:
  Monitor() = default;
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  virtual ~Monitor() = default;

  // Waits for all that is queued. Empty, unless a kernel has left the GPU unusable to this process.
  virtual std::string fault() = 0;
  virtual Checkup check_up() = 0;
};

// `gpu` is the current one, and outlives its monitor.
std::unique_ptr<Monitor> open_monitor(Device& gpu);

// At least one, or it throws DeviceError.
int count_gpus();

}  // namespace texbench
