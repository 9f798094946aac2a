// Checks what a plugin says of itself, so that the rest of the program can take it on trust.
#pragma once

#include <string>

#include "texbench/plugin.h"

namespace texbench {

// Throws InputError, naming `file`.
void validate_plugin(const texbench_plugin* plugin, const std::string& file);

}  // namespace texbench
