// What a launch file says: one call of a user's kernel, with all its data.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "recipe/form.hpp"

namespace texbench::own {

inline constexpr std::size_t most_arrays = 250;

// A format, which may also have numbers of 64 bits.
struct Element {
  std::string name;
  char kind;  // f, i or u
  std::size_t bytes;
  int channels;
  std::optional<Scalar> scalar;  // unless it has 64 bits
};

// Bytes, of which some are only known on the GPU.
struct Blob {
  struct Patch {
    std::size_t offset;
    bool is_texture;    // its handle; otherwise an array's address
    std::size_t index;  // among those
  };

  std::string bytes;
  std::vector<Patch> patches{};
};

// In device memory.
struct Array {
  enum class Role : std::uint8_t { input, output, texels };

  std::string name;
  Role role;
  Element element;
  std::int64_t numbers;
  std::optional<Blob> content{};  // without it, an output is zeros and the others are noise

  [[nodiscard]] std::size_t bytes() const { return numbers * element.bytes; }
  [[nodiscard]] bool is_noise() const { return !content && role != Role::output; }
};

struct Texture {
  std::string name;   // of its parameter in a result, and of its namespace
  recipe::Form form;  // as the user has it
  std::size_t array;
  double least, most;                   // of its values
  std::optional<std::size_t> argument;  // if it is one, and not inside one
};

struct Constant {
  std::string name;
  Blob value;
};

struct Launch {
  std::string kernel;
  std::optional<Dim3> threads, grid, block;  // one of the first two; no block for `auto`
  std::size_t shared_bytes = 0;
  std::vector<Blob> arguments;
  std::vector<Constant> constants;
  std::vector<Array> arrays;
  std::vector<Texture> textures;
  std::vector<std::filesystem::path> files;  // that were read

  [[nodiscard]] Dim3 grid_for(Dim3 shape) const {
    const Dim3 all = threads.value_or(shape);
    return grid.value_or(Dim3(divide_up(all.x, shape.x), divide_up(all.y, shape.y), divide_up(all.z, shape.z)));
  }
};

}  // namespace texbench::own
