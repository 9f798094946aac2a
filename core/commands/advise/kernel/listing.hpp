// The kernels of a user's file, and a launch file to fill in.
#pragma once

#include "commands/advise/kernel/compiler.hpp"

namespace texbench::own {

// Throws InputError with the compiler's messages if the file doesn't compile as it is.
Compiled compile_bare(const UsersSource& source, Compiler& compiler);

// "It has a, b and the template c<...>."
std::string kernels_text(const UsersSource& source, const std::string& ptx);

// Throws InputError if several kernels have that name.
void refuse_overloads(const UsersSource& source, const std::string& ptx, const std::string& kernel);

// Tells the user of all kernels, and prints the launch file of `kernel`, or else of the first that takes a texture.
void list_kernels(const UsersSource& source, Compiler& compiler, const std::string& kernel);

}  // namespace texbench::own
