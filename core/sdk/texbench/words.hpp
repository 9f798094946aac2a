// The vocabulary of paths, filters, address modes and layouts. Needs no CUDA.
// The numbers of these enumerations cross the plugin interface, so new values go at the end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace texbench {

// How memory is read or written.
enum class Path : std::uint8_t {
  global,
  ldg,
  tex1dfetch,
  tex1d,
  tex1d_layered,
  tex2d,
  tex2d_pitch,
  tex2d_gather,
  tex2d_layered,
  tex3d,
  cubemap,
  cubemap_layered,
  surf1d,
  surf1d_layered,
  surf2d,
  surf2d_layered,
  surf3d,
  surf_cubemap,
  surf_cubemap_layered,
};

enum class Filter : std::uint8_t { point, linear, linear_software };
enum class Address : std::uint8_t { clamp, border, wrap, mirror };

// The order of texels in plain memory.
enum class Layout : std::uint8_t { row_major, tiled, morton, hilbert };

// What the coordinates of a lookup mean.
enum class Space : std::uint8_t {
  index,         // an integer
  line,          // x
  image,         // x, y
  volume,        // x, y, z
  line_layers,   // x and a layer
  image_layers,  // x, y and a layer
  cube,          // a direction
  cube_layers,   // a direction and a layer
};

// The part of the GPU that a path goes through.
enum class Unit : std::uint8_t { load, texture, surface };

struct PathInfo {
  std::string_view name;
  Unit unit;
  Space space;                   // what the hardware addresses; plain loads serve every space by arithmetic
  std::string_view instruction;  // the read's SASS mnemonic
};

inline constexpr std::array<PathInfo, 19> path_table{{
    {"global", Unit::load, Space::index, "LDG"},
    {"ldg", Unit::load, Space::index, "LDG"},
    {"tex1dfetch", Unit::texture, Space::index, "TLD"},
    {"tex1d", Unit::texture, Space::line, "TEX"},
    {"tex1d_layered", Unit::texture, Space::line_layers, "TEX"},
    {"tex2d", Unit::texture, Space::image, "TEX"},
    {"tex2d_pitch", Unit::texture, Space::image, "TEX"},
    {"tex2d_gather", Unit::texture, Space::image, "TLD4"},
    {"tex2d_layered", Unit::texture, Space::image_layers, "TEX"},
    {"tex3d", Unit::texture, Space::volume, "TEX"},
    {"cubemap", Unit::texture, Space::cube, "TEX"},
    {"cubemap_layered", Unit::texture, Space::cube_layers, "TEX"},
    {"surf1d", Unit::surface, Space::line, "SULD"},
    {"surf1d_layered", Unit::surface, Space::line_layers, "SULD"},
    {"surf2d", Unit::surface, Space::image, "SULD"},
    {"surf2d_layered", Unit::surface, Space::image_layers, "SULD"},
    {"surf3d", Unit::surface, Space::volume, "SULD"},
    {"surf_cubemap", Unit::surface, Space::cube, "SULD"},
    {"surf_cubemap_layered", Unit::surface, Space::cube_layers, "SULD"},
}};

constexpr const PathInfo& info(Path path) { return path_table[static_cast<std::size_t>(path)]; }
constexpr bool is_plain(Path path) { return info(path).unit == Unit::load; }

// The spellings of an enumeration's values, in order.
template <class Word>
struct Spellings;

template <>
struct Spellings<Path> {
  static constexpr auto all = [] {
    std::array<std::string_view, path_table.size()> names{};
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = path_table[i].name;
    return names;
  }();
};
template <>
struct Spellings<Filter> {
  static constexpr std::array<std::string_view, 3> all{"point", "linear", "linear_software"};
};
template <>
struct Spellings<Address> {
  static constexpr std::array<std::string_view, 4> all{"clamp", "border", "wrap", "mirror"};
};
template <>
struct Spellings<Layout> {
  static constexpr std::array<std::string_view, 4> all{"row_major", "tiled", "morton", "hilbert"};
};

template <class Word>
constexpr std::string_view spelling(Word word) {
  return Spellings<Word>::all[static_cast<std::size_t>(word)];
}

template <class Word>
constexpr std::optional<Word> parse_word(std::string_view text) {
  for (std::size_t i = 0; i < Spellings<Word>::all.size(); ++i) {
    if (Spellings<Word>::all[i] == text) return static_cast<Word>(i);
  }
  return std::nullopt;
}

}  // namespace texbench
