// The texts in the folder `source`.
#pragma once

#include "recipe/text.hpp"

namespace texbench {

std::span<const texbench_source> redirect_sources();

namespace own {

inline recipe::Template fragments() { return recipe::Template(redirect_sources()); }

}  // namespace own
}  // namespace texbench
