// Asks a plugin for the kernels of a case, or for its source, with no GPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/case.hpp"
#include "device/info.hpp"
#include "kernels/program.hpp"
#include "texbench/view.hpp"

namespace texbench {

// Why a case will not be measured.
struct Obstacle {
  bool is_failure = false;  // or else it is skipped
  std::string reason;
};

struct Naming {
  std::vector<Program> programs;  // none if the case is skipped, or if its plugin holds machine code
  std::optional<Obstacle> obstacle{};
  std::vector<ImageRequest> images{};  // a pattern asks for its own already
};

// The device need only be described.
Naming name_kernels(const Case& subject, const DeviceInfo& device);

// The case as a program, each file by its name; none if its benchmark hands nothing over. `variant` is what the case
// resolved under that key, or empty. Throws what setting the case up would.
std::map<std::string, std::string> emitted_files(const Case& subject, const DeviceInfo& device,
                                                 const std::string& variant);

}  // namespace texbench
