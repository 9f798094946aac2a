// A texture in a launch file.
#pragma once

#include "commands/advise/kernel/launch.hpp"
#include "commands/sample/field.hpp"

namespace texbench::own {

Element element_of(Format format);

// Adds the texture and its texels. Files are relative to `folder`. Throws InputError.
void read_texture_into(Launch& launch, const Field& field, const std::string& name,
                       const std::filesystem::path& folder);

}  // namespace texbench::own
