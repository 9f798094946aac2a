// The words by which the workloads' contenders are chosen and described.
#pragma once

#include "common/recipe_work.hpp"

class Workload : public RecipeWork {
 public:
  static constexpr bool whole_job = true;
};

// Added to a texel's centre. The texture unit's weights cannot hold it, so their error shows even along an axis.
inline constexpr float off_grid = 0.3F;

enum class Staging : std::uint8_t { none, shared, tma };
template <>
struct texbench::Spellings<Staging> {
  static constexpr std::array<std::string_view, 3> all{"none", "shared", "tma"};
};

// Where a small table is read from.
enum class TablePlace : std::uint8_t { tex1d, global, ldg, shared, tex1dfetch };
template <>
struct texbench::Spellings<TablePlace> {
  static constexpr std::array<std::string_view, 5> all{"tex1d", "global", "ldg", "shared", "tex1dfetch"};
};

inline void need_sensible_filter(Path path, bool software) {
  need(path != Path::tex2d_gather || software, "a gather returns unfiltered texels: use a _software filter");
}

// For a kernel whose tile settles its block.
inline void need_block(const Host& host, Dim3 only) {
  const Dim3 block = given_block(host).value_or(only);
  need(block.x == only.x && block.y == only.y && block.z == only.z,
       "this kernel's tile takes a block of " + to_string(Extent{only.x, only.y}, only.y > 1 ? 2 : 1));
}

// The clocks for work that two units share, where each would take so many alone.
inline double side_by_side(double one, double other) { return one * other / (one + other); }

inline std::string phrase_for_loads(Path path) { return path == Path::global ? "ordinary loads" : "plain loads"; }

// "the texture unit's filter on a CUDA array", and the like.
inline std::string phrase_for(const Form& form, Staging staging = Staging::none) {
  const Path path = form.path;
  if (staging == Staging::tma) return "plain loads by the copy engine into a shared-memory tile";
  if (staging == Staging::shared) return phrase_for_loads(path) + " into a shared-memory tile";
  if (is_plain(path)) {
    constexpr std::array places{"row-major memory", "a tiled copy", "a Morton-ordered copy", "a Hilbert-ordered copy"};
    return phrase_for_loads(path) + " from " + places.at(static_cast<std::size_t>(form.layout));
  }
  const std::string where = path == Path::tex2d_pitch     ? "pitched memory"
                            : path == Path::tex2d_layered ? "a layered CUDA array"
                            : form.is_mipmap()            ? "a mipmap"
                                                          : "a CUDA array";
  const bool blends = form.sampling.blend != Blend::point;
  if (form.by_unit && blends) return "the texture unit's filter on " + where;
  return (path == Path::tex2d_gather ? "gathers from " : "point reads from ") + where +
         (blends ? ", blended in the kernel" : "");
}

inline std::string phrase_for(TablePlace place) {
  if (place == TablePlace::tex1d) return ", and the table by the texture unit's filter";
  if (place == TablePlace::tex1dfetch) return ", and the table by tex1Dfetch";
  if (place == TablePlace::shared) return ", and the table in shared memory";
  return ", and the table by " + phrase_for_loads(place == TablePlace::global ? Path::global : Path::ldg);
}

inline Form filtered_table(Format entry, int entries) {
  return {.name = "table",
          .space = Space::line,
          .path = Path::tex1d,
          .format = entry,
          .extent = {entries},
          .sampling = {Blend::linear},
          .by_unit = true,
          .in_range = true};
}
