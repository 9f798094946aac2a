// The errors that end a command. `main` catches them and turns each into its exit status.
#pragma once

#include <stdexcept>

namespace texbench {

// Bad usage or input: status 2. The message names the cause and the remedy.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// No usable device: status 3.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace texbench
