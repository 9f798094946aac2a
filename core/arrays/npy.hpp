// NumPy's .npy format, versions 1 to 3.
#pragma once

#include <string>
#include <string_view>

#include "arrays/npy_header.hpp"
#include "arrays/table.hpp"

namespace texbench {

bool is_npy(std::string_view bytes);

// Both throw InputError, and leave the hash empty.
Table parse_npy(std::string_view bytes, const std::string& file, const TableOptions& options);
Table table_of_array(const NpyHeader& header, const std::string& file, const TableOptions& options);

// The elements with the last axis fastest, as a GPU holds them. Throws InputError.
std::string bytes_of_array(const NpyHeader& header, const std::string& file);
// The same as numbers of another kind (f, i or u) and size. Only floats are rounded.
std::string numbers_of_array(const NpyHeader& header, const std::string& file, char kind, std::size_t bytes);
// In its low bytes.
std::uint64_t bits_of_number(double value, char kind, std::size_t bytes);

}  // namespace texbench
