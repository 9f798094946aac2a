// Measures cases on one device.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "config/case.hpp"
#include "device/info.hpp"
#include "results/outcome.hpp"

namespace texbench {

struct RunOptions {
  std::string device = "auto";  // "auto", "gpu", "cpu" or CUDA's ordinal
  std::uint32_t seed = 1;       // of the texels and of the choice of checked threads
  bool force_bounded = false;   // check against bounds even where the sampler is exact
  bool once = false;            // one launch of each case, inside an NVTX range of its name, for a profiler
};

class Runner {
 public:
  // Throws DeviceError if the device cannot be used, and InputError if `options.device` means nothing.
  explicit Runner(const RunOptions& options);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  [[nodiscard]] const DeviceInfo& device() const;

  // Times contenders in alternating rounds and verifies them: one outcome each, in order. A case that goes wrong is
  // an outcome, not an exception.
  std::vector<Outcome> measure(std::span<const Case> contenders);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The CUDA Toolkit that the runner was built with: "13.0".
std::string toolkit_version();

}  // namespace texbench
