// Asks the compiler for the types and the symbols of what a launch file names, and reads its PTX.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/advise/kernel/compiler.hpp"

namespace texbench::own {

struct Type {
  std::string name;
  std::size_t bytes = 0;
  bool is_pointer = false, points_to_const = false;
  // Of the numbers that it is made of or points to: f, i, u or b for a bool; 0 for a struct or void.
  char kind = 0;
  std::size_t scalar_bytes = 0;
  std::size_t alignment = 1;
};

// Names as C++ writes them.
struct Names {
  std::vector<std::string> kernels, variables{};
};

// For Wrapping::after: makes the compiler keep them, and say their symbols.
std::string addresses_text(const Names& names);
// The same, and their types.
Wrapping wrapping_with_types(const Names& names);

// From PTX with one of those in it. Variables are numbered after the kernels.
std::string symbol_of(const std::string& ptx, std::size_t number);
std::vector<Type> types_of(const std::string& ptx, std::size_t number);

// The kernels that were compiled, and the __constant__ variables that have no value.
Names names_in(const std::string& ptx);
// Those of the variables that one kernel reads, or a function that is not inlined.
std::vector<std::string> unset_constants_of(const std::string& ptx, const std::string& kernel_symbol);

// The most threads that its __launch_bounds__ allow a block, if it has them.
std::optional<int> thread_bound_of(const std::string& ptx, const std::string& kernel_symbol);
// The paths that suit that code's texture instructions.
std::vector<std::string> paths_read_by(const std::string& ptx, const std::string& kernel_symbol);
bool is_kernel(const std::string& ptx, const std::string& symbol);

// Whether that code has a texture instruction outside the functions that stand in for CUDA's.
bool has_unseen_reads(const std::string& ptx, const std::string& kernel_symbol);

}  // namespace texbench::own
