// Other programs, and the environment.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace texbench {

// Empty if it is not set.
std::string variable(const char* name);

// Waits for the program, which starts in `folder` with no shell between, and gives its status as a shell would. With
// `log`, all that it prints goes to that file there.
int run_program(const std::filesystem::path& folder, std::vector<std::string> words, const std::string& log = "");

// How many compilers may run side by side.
std::size_t usable_cores();

}  // namespace texbench
