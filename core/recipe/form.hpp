// A form: how data is stored on the GPU, and how a kernel reads it.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "texbench/sampler/encoding.hpp"
#include "texbench/view.hpp"

namespace texbench::recipe {

// Catmull-Rom is `cubic`. A B-spline takes the texels as its coefficients. `area` is the mean over a box.
enum class Blend : std::uint8_t { point, linear, cubic, bspline, area };

// What a lookup gives, whoever works it out.
struct Sampling {
  Blend blend = Blend::point;
  Address address = Address::clamp;
  std::array<float, 4> border{};  // must be a value of the format: see `representable`
  std::array<float, 2> box{1, 1};
  std::array<int, 2> box_taps{2, 2};  // the most texels that it touches
  bool gradient = false;
  std::optional<std::array<Address, 3>> each{};  // a mode for each axis, in place of `address`

  [[nodiscard]] int taps(int axis) const;
  [[nodiscard]] Address along(int axis) const { return each ? each->at(axis) : address; }
  // Whether one of the first so many axes has this mode.
  [[nodiscard]] bool has(Address mode, int axes = 3) const;
  [[nodiscard]] bool repeats() const { return has(Address::wrap) || has(Address::mirror); }
};

// How a texture chooses among its levels.
struct LevelChoice {
  std::optional<bool> blends{};  // by default, if it blends texels
  float bias = 0, least = 0, most = 1000;
  int anisotropy = 1;
};

struct Form {
  std::string name = "input";  // of its namespace
  Space space = Space::image;
  Path path = Path::ldg;
  Format format{};  // of the source, unless that is packed. Three channels are stored as four, except in place.
  Extent extent{};
  Sampling sampling{};
  bool by_unit = false;     // the texture unit blends
  bool in_range = false;    // no lookup comes near an edge
  bool normalized = false;  // coordinates run from 0 to 1
  bool seamless = false;
  std::array<bool, 3> at_centres{};  // along these axes, a linear filter's lookups fall on a texel's centre
  bool own_taps = false;             // the kernel makes Taps of its own, which may lie outside
  Delivers delivers = Delivers::value;
  int levels = 1;
  LevelChoice level_choice{};
  bool has_given_levels = false;  // the source holds them all, the finest first; otherwise they are means
  // What the texture unit decodes; `format` is then what comes of that. Plain loads need a read of their own.
  sampler::Encoding encoding = sampler::Encoding::none;
  bool divides_exactly = false;  // a load's normalized integer has the texture's very bits, for one more instruction
  Layout layout = Layout::row_major;
  Extent tile{0, 0, 0};   // of the tiled layout, if not the usual one
  int atlas_columns = 0;  // layers side by side in one 2D array

  // A form that rearranges a source of one channel: the body of source_texel in source/fill.cuh, and that channel.
  std::string packing{};
  Scalar packed_scalar = Scalar::f32;
  // In place of the usual `read`.
  std::string own_read{};
  // A statement that sees the address `texel` of each load.
  std::string on_load{};

  [[nodiscard]] bool is_texture() const { return unit_of(path) == Unit::texture; }
  [[nodiscard]] bool is_array() const {
    return !is_plain(path) && path != Path::tex1dfetch && path != Path::tex2d_pitch;
  }
  [[nodiscard]] bool is_mipmap() const { return is_mipmapped(delivers); }
  [[nodiscard]] bool is_in_place() const;
  // Filled by a copy: an array that is too long for a surface, compressed blocks, and given levels.
  [[nodiscard]] bool is_copied() const;
  [[nodiscard]] bool has_normalized_sampler() const;
  [[nodiscard]] bool has(Address mode) const { return sampling.has(mode, filtered_axes(space)); }
  [[nodiscard]] bool mixes_modes() const;
  [[nodiscard]] Address mode_of_sampler(int axis) const;
  [[nodiscard]] bool blends_levels() const;
  [[nodiscard]] bool is_far() const;  // too long for a floor by rounding
  // Clamping the coordinate keeps all taps inside, so they need no addressing.
  [[nodiscard]] bool clamps_early() const;
  [[nodiscard]] int axes() const;  // of the extent
  [[nodiscard]] Format stored() const;
  [[nodiscard]] Extent stored_extent() const;
  [[nodiscard]] Extent level_extent(int level) const;
  [[nodiscard]] Extent level_cells(int level) const;  // texels, or compressed blocks
  [[nodiscard]] int cell_bytes() const { return sampler::stored_bytes(stored(), encoding); }
  [[nodiscard]] Extent tile_extent() const;
  [[nodiscard]] std::int64_t pitch() const;            // of a pitched texture, in texels
  [[nodiscard]] std::int64_t memory_texels() const;    // of plain memory, with its padding
  [[nodiscard]] std::int64_t extra_bytes() const;      // without
  [[nodiscard]] ImageRequest texture_request() const;  // for the runner's limits

  // Of the kernel in source/fill.cuh: the texels that a thread writes at once, and its launch.
  [[nodiscard]] int run() const;
  [[nodiscard]] Dim3 fill_block() const;
  [[nodiscard]] std::int64_t fill_blocks() const;
  static constexpr int fill_rows = 4;
};

// Of an image that the runner holds for the SDK's readers. It handles edges even where those need not.
Form form_for(const ImageRequest& request);

// The nearest value that a channel can hold, and its bits.
float representable(Scalar scalar, float value);
std::uint32_t stored_bits(Scalar scalar, float value);
// The whole number that stands for 1 in a normalized format, and otherwise 1.
std::int64_t top_of(Scalar scalar);

// As CUDA spells them. An f16 is held as its bits.
std::string type_of(Format format);
std::string type_of_bytes(int bytes);

// The namespace with `read`, for the kernel.
std::string reader_source(const Form& form);
// The kernels that fill it, to compile alone.
std::string filler_source(const Form& form);
// What follows the reader: those kernels, and `create`, `upload` and `destroy`.
std::string setup_source(const Form& form);
// What any set-up needs ahead of it.
std::string setup_preamble();
// Whether there is source for it at all.
bool has_source(const Form& form);

}  // namespace texbench::recipe
