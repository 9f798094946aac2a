// A CT scan: its geometry, its projections, and how a contender stores them.
#pragma once

#include "../contenders.hpp"

// A `free_cone` has a matrix for each view, so no symmetry applies.
enum class Geometry : std::uint8_t { parallel, cone, free_cone };
template <>
struct texbench::Spellings<Geometry> {
  static constexpr std::array<std::string_view, 3> all{"parallel", "cone", "free_cone"};
};

// The source is a stack of layers, each `rows` by `bins`: a sinogram a slice for a parallel beam, and a projection an
// angle for a cone.
struct Scan {
  // Blocks that overhang the volume, and staged tiles, read so far beyond its shadow.
  static constexpr int margin = 32;

  Geometry geometry{};
  Extent volume;
  int angles = 0;
  Format format;  // as stored: each channel serves other voxels
  int bins = 0, rows = 0;
  float distance = 0;  // of a cone's source

  [[nodiscard]] bool is_cone() const { return geometry != Geometry::parallel; }
  // The second channel holds the detector upside down, for the slice opposite.
  [[nodiscard]] bool is_mirrored() const { return is_cone() && format.channels > 1; }
  // The third and fourth hold the projection half a turn on, for the voxel opposite.
  [[nodiscard]] bool has_opposites() const { return is_cone() && format.channels == 4; }
  [[nodiscard]] Extent stack() const { return {bins, rows, is_cone() ? angles : volume.z}; }
  [[nodiscard]] int stored_rows() const { return is_mirrored() ? (rows / 2) + margin : rows; }
  [[nodiscard]] int stored_layers() const {
    return is_cone() ? angles / (has_opposites() ? 2 : 1) : divide_up(static_cast<int>(volume.z), format.channels);
  }

  // Large enough for every voxel at every angle, so that no contender handles an edge.
  void size_detector() {
    const int tile = is_cone() ? 16 : 32;
    const auto reach = [&](std::int64_t side) {
      return static_cast<double>(round_up<std::int64_t>(side, tile)) - (static_cast<double>(side) / 2);
    };
    const double radius = std::hypot(reach(volume.x), reach(volume.y));
    const auto covering = [](double half) { return round_up(2 * (static_cast<int>(half) + margin), 32); };
    distance = static_cast<float>(4 * std::max(radius, reach(volume.z)));
    bins = covering(1.035 * radius);
    rows = is_cone() ? covering(4 * reach(volume.z) / 3) : angles;
  }

  // The row of the source that channel c of a texel's row comes from, where `layer` and `row` say which that is.
  [[nodiscard]] std::string channel_row(const std::string& layer, const std::string& row) const {
    if (!is_cone()) return "(" + layer + " * " + literal(format.channels) + " + c) * " + literal(rows) + " + " + row;
    const std::string angle = has_opposites() ? "(" + layer + " + c / 2 * " + literal(angles / 2) + ")" : layer;
    return angle + " * " + literal(rows) + " + (c % 2 == 0 ? " + row + " : " + literal(rows - 1) + " - " + row + ")";
  }

  // As many layers to a texture as its limits allow. The last texture may overlap the one before.
  [[nodiscard]] recipe::Stored stored(const std::string& name, Path path, bool by_unit, int most_layers) const {
    const int layers = stored_layers();
    const int each = divide_up(layers, divide_up(layers, most_layers));
    const bool is_stacked = path != Path::tex2d_layered && !is_cone();
    recipe::Stored made{
        {.name = name,
         .space = is_cone() ? Space::image_layers : Space::line_layers,
         .path = path,
         .format = format,
         .extent = is_stacked ? Extent{bins, std::int64_t{rows} * each} : Extent{bins, stored_rows(), each},
         .sampling = {Blend::linear},
         .by_unit = by_unit,
         .in_range = true,
         .atlas_columns = is_cone() && (path == Path::tex2d || path == Path::tex2d_gather) ? 1 : 0},
        "projections",
        {}};
    for (int first = 0; first < layers; first += each)
      made.offsets.push_back(std::int64_t{std::min(first, layers - each)} * (is_cone() ? 1 : format.channels) * rows *
                             bins);
    if (format == Format{}) return made;
    Template packing = kernel_template();
    packing.set("HALF", format.scalar == Scalar::f16).set("FOUR", format.channels == 4);
    packing.define("CHANNEL_ROW", is_stacked ? channel_row("size_t(y / " + literal(rows) + ")", "y % " + literal(rows))
                                             : channel_row("size_t(z)", "y"));
    made.form.packing = packing.expand("backproject/packing.cuh");
    return made;
  }

  // With whole texels of slices.
  [[nodiscard]] std::int64_t source_floats() const {
    return is_cone() ? stack().count() : std::int64_t{stored_layers()} * format.channels * rows * bins;
  }

  [[nodiscard]] Template source() const {
    Template source = kernel_template();
    source.set("CONE", is_cone()).set("FREE", geometry == Geometry::free_cone).set("OPPOSITES", has_opposites());
    return source.define("CHANNELS", literal(format.channels));
  }

  [[nodiscard]] std::string job() const {
    Declarations constants;
    constants.ints({{"size_x", volume.x}, {"size_y", volume.y}, {"size_z", volume.z}}, "of the volume");
    constants.ints({{"angles", angles}, {"bins", bins}, {"rows", rows}},
                   is_cone() ? "of the projections" : "a sinogram has a row for each angle");
    if (is_cone()) constants.floats({{"distance", distance}}, "of the source from the volume's middle");
    return source().provide("constants", constants).expand("backproject/scan.cuh");
  }
};
