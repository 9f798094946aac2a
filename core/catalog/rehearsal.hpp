// Loading a library runs its code, which may crash, exit, hang or print. So a child loads it first.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace texbench {

struct FatalStep {
  std::size_t index;
  std::string how;  // continues "it ..."
};

// Takes steps 0 to `count` - 1 in a child and, unless one ends the child, here. Only the child's are heard, on
// standard error, and only ours throw.
std::optional<FatalStep> rehearse_and_do(std::size_t count, const std::function<void(std::size_t)>& step);

}  // namespace texbench
