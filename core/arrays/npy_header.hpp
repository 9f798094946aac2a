// What the start of a .npy file says about its array.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace texbench {

// An element, or a field of a structured one.
struct NpyField {
  std::string_view name, type;
  char kind = 0;  // NumPy's letter: f, i, u, ...
  bool big_endian = false;
  std::size_t bytes = 0, offset = 0;
};

// Its views point into the file's bytes.
struct NpyHeader {
  std::vector<NpyField> fields;
  bool structured = false;
  std::size_t element_bytes = 0;
  bool fortran_order = false;
  std::vector<std::size_t> shape;
  std::string_view data;
};

// Throws InputError. With `flattens`, a field may itself be an array or have fields, and gives one for each number.
NpyHeader parse_npy_header(std::string_view bytes, const std::string& file, bool flattens = false);

}  // namespace texbench
