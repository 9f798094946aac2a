// The ways in which one of a user's textures could be read.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "commands/advise/kernel/launch.hpp"

namespace texbench::own {

// One of CUDA's functions that read a texture.
struct Call {
  enum class Kind : std::uint8_t { value, level, gradient, gather };

  std::string name;
  Space space;
  Kind kind;
};
// A Watch numbers them in this order.
const std::vector<Call>& all_calls();

// The bit that stands for the type of a read: its channels, and whether those are floats.
constexpr unsigned type_bit(int channels, bool is_real) { return 1U << (channels - 1 + (is_real ? 4 : 0)); }

// What is known of a kernel's reads of one texture. Before they have been watched, every way is worth a try.
struct Reading {
  bool at_centres = false;
  std::array<bool, 3> some_centres{};  // otherwise, the axes along which they are
  bool gathers = false;
  unsigned types = 0;
  std::string why_it_stays{};  // finishes "since"; empty if it can be redirected
};

inline constexpr auto as_written = "as_written";
// Its outputs are the exact ones, against which errors are given.
inline constexpr auto exact_way = "ldg";

struct Way {
  std::string name;
  recipe::Form form;
  std::string how;
  std::vector<std::string> assumes{};
  bool is_shared = false;
  bool is_narrow = false;
  int truncated_bits = 0;  // to which the unit would cut a normalized coordinate, where loads must do the same

  // Otherwise only the handle differs.
  [[nodiscard]] bool changes_the_kernel() const {
    return !form.is_texture() || form.path == Path::tex2d_gather ? name != as_written
                                                                 : form.space != space_of(form.path);
  }
};

// Finishes "since", or is empty.
std::string why_no_loads(const Texture& texture);

// The texture as written comes first. `narrows` adds storage that loses accuracy.
std::vector<Way> ways_for(const Texture& texture, const Reading& reading, bool narrows);

}  // namespace texbench::own
