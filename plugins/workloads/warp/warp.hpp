#pragma once

#include "recipes.hpp"

enum class Transform : std::uint8_t { rotate, scale, remap, resize, shift, affine, perspective };
template <>
struct texbench::Spellings<Transform> {
  static constexpr std::array<std::string_view, 7> all{"rotate", "scale",  "remap",      "resize",
                                                       "shift",  "affine", "perspective"};
};

// Images have three channels more often than not, though no texture does.
enum class Pixel : std::uint8_t { f32, nv12 = 16 };
template <>
struct texbench::Spellings<Pixel> {
  static constexpr std::array<std::string_view, 17> all{
      "f32",       "f32x2",     "f32x3",     "f32x4", "unorm8", "unorm8x2", "unorm8x3", "unorm8x4", "unorm16",
      "unorm16x2", "unorm16x3", "unorm16x4", "f16",   "f16x2",  "f16x3",    "f16x4",    "nv12"};
};

class Warp : public Workload {
 public:
  static constexpr auto name = "warp";
  static constexpr auto title = "Warping an image";
  static constexpr auto description = "An image is rotated, scaled, shifted, put through a matrix, or remapped";

  void declare(texbench::Params& params) {
    params.add("transform", transform_, Transform::rotate, "resize stretches the source over the output");
    params.add("angle", angle_, 30.0F, "Degrees")
        .range(-360, 360)
        .only_if("transform=rotate")
        .label("angle of rotation", "degrees");
    params.add("zoom", zoom_, 1.5F, "Output pixels per source pixel").range(0.0625, 16).only_if("transform=scale");
    params.add("shift_x", shift_[0], off_grid, "Texels").range(-65536, 65536).only_if("transform=shift");
    params.add("shift_y", shift_[1], off_grid, "Texels").range(-65536, 65536).only_if("transform=shift");
    params
        .add_text("matrix", matrix_, "example",
                  "From an output pixel's indices to the source's, row by row: 1+0.2+5+0+1+0")
        .only_if("transform=affine,perspective");
    params.add_coordinates("map", "lens", "A file with the source's coordinates for each output pixel")
        .only_if("transform=remap")
        .optional();
    params.add("extent", extent_, "4096x4096", 2, "Of the source; with a map, auto just holds its coordinates")
        .range(1, 65536)
        .words = "auto";
    params.add("output", output_, "auto", 2, "auto is the source's extent times the zoom, or the map's")
        .range(1, 131072);
    params.add("format", pixel_, Pixel::f32, "Of the source and the output");
    params.add("filter", filter_, WarpFilter::linear, "cubic is Catmull-Rom; area is the mean under an output pixel");
    edges_.declare(params, {1, 2});
    params
        .add("path", path_, Path::tex2d, "How the source is read",
             {Path::global, Path::ldg, Path::tex2d, Path::tex2d_pitch, Path::tex2d_gather})
        .contender();
    params.add("layout", layout_, Layout::row_major, "Of plain memory").only_if("path=global,ldg").contender();
    params
        .add("staging", staging_, Staging::none,
             "Copy a block's part of the source first: by loads, or by sm_90's engine")
        .only_if("layout=row_major")
        .contender();
    params.add("mipmap", mipmap_, false, "Stand in for filter=area with one read of a mipmap")
        .only_if("path=tex2d")
        .contender()
        .optional();
    declare_split(params, split_).only_if("path=tex2d,tex2d_pitch");
    declare_timing(params);
  }

 private:
  [[nodiscard]] Staging staging() const { return split_ ? Staging::shared : staging_; }

  std::vector<Recipe> recipes(const Host& host) override {
    need_sensible_filter(path_, is_software(filter_));
    need(given_block(host).value_or(Dim3{}).z == 1, "this benchmark's blocks have at most two dimensions");
    need(!mipmap_ || filter_ == WarpFilter::area, "a mipmap stands in for filter=area alone");
    need(!split_ || (!mipmap_ && !is_software(filter_)), split_rule);
    planes_ = {first_plane(host)};
    if (pixel_ == Pixel::nv12) add_chroma();
    for (Plane& plane : planes_) settle_form(plane);
    const WarpRecipes all(host, planes_, staging());
    if (split_) return with_stores(all.of(shortlist(all.variants(), path_ == Path::tex2d_pitch ? 16 : 8)));
    const Form& form = planes_.front().form;
    const bool is_likely = staging_ != Staging::none || form.by_unit || form.own_taps;
    const bool is_odd =
        path_ == Path::global || layout_ > Layout::tiled || (form.is_texture() && path_ != Path::tex2d_gather);
    return with_stores(all.of(shortlist(all.variants(), is_likely ? 32 : is_odd ? 4 : 12)));
  }

  [[nodiscard]] Plane first_plane(const Host& host) const {
    Plane plane{.is_mapped = transform_ == Transform::remap, .map = Map::of(host, 2, extent_, output_)};
    need(extent_ || plane.map, "only a map tells the source's size: give extent two sides");
    const Extent source = plane.form.extent = plane.map ? plane.map->source : extent_.value_or(Extent{});
    const auto zoomed = [&](std::int64_t side) {
      const double zoom = transform_ == Transform::scale ? zoom_ : 1;
      return std::clamp<std::int64_t>(std::llround(static_cast<double>(side) * zoom), 1, 131072);
    };
    plane.output = plane.map ? plane.map->output : output_.value_or(Extent{zoomed(source.x), zoomed(source.y)});
    plane.matrix = matrix_between(source, plane.output);
    if (plane.is_mapped && !plane.map) {
      const Point corner = plane.matrix(0, 0);
      // Draws the corners in by 15%.
      plane.distortion =
          static_cast<float>(-0.15 / std::pow(std::hypot(corner.x - plane.centre().x, corner.y - plane.centre().y), 2));
    }
    const auto number = static_cast<int>(pixel_);
    plane.form.format = {
        std::array{Scalar::f32, Scalar::unorm8, Scalar::unorm16, Scalar::f16, Scalar::unorm8}.at(number / 4),
        1 + (number % 4)};
    return plane;
  }

  [[nodiscard]] Matrix matrix_between(Extent source, Extent output) const {
    const auto share = [](std::int64_t part, std::int64_t whole) {
      return static_cast<float>(part) / static_cast<float>(whole);
    };
    if (transform_ == Transform::shift) return {.origin = {0.5F + shift_[0], 0.5F + shift_[1], 1}};
    if (transform_ == Transform::resize) {
      const float across = share(source.x, output.x);
      const float down = share(source.y, output.y);
      return {{across, 0, 0}, {0, down, 0}, {across / 2, down / 2, 1}};
    }
    const bool has_matrix = transform_ == Transform::affine || transform_ == Transform::perspective;
    if (has_matrix && matrix_ != "example") return given_matrix();
    // Centre to centre, and then a little off, so that a filter always has something to blend.
    const texbench::Turn turn = texbench::turn(transform_ == Transform::rotate ? angle_ : has_matrix ? 10 : 0);
    const float zoom = transform_ == Transform::scale ? zoom_ : 1;
    const float shear = has_matrix ? 0.1F : 0;
    const float u = 0.5F - off_grid - share(output.x, 2);
    const float v = 0.5F - off_grid - share(output.y, 2);
    Matrix matrix{{turn.cos / zoom, turn.sin / zoom, 0}, {shear - (turn.sin / zoom), turn.cos / zoom, 0}};
    matrix.origin = {share(source.x, 2) + (u * matrix.right[0]) + (v * matrix.down[0]),
                     share(source.y, 2) + (u * matrix.right[1]) + (v * matrix.down[1]), 1};
    if (transform_ == Transform::perspective) matrix.down[2] = 0.2F * share(1, output.y);
    return matrix;
  }

  // The user's counts from a first centre at 0.
  [[nodiscard]] Matrix given_matrix() const {
    std::vector<double> numbers = matrix_in(matrix_, transform_ == Transform::affine ? 2 : 3, 3);
    if (transform_ == Transform::affine) numbers.insert(numbers.end(), {0, 0, 1});
    need(numbers[8] != 0, "the matrix's last number is 0, so it takes the first pixel to infinity");
    const auto column = [&](int c) {
      const auto part = [&](int row) {
        return static_cast<float>((numbers.at((3 * row) + c) + (row < 2 ? numbers.at(6 + c) / 2 : 0)) / numbers[8]);
      };
      return std::array{part(0), part(1), part(2)};
    };
    return {column(0), column(1), column(2)};
  }

  // A chroma sample lies amid four of luma.
  void add_chroma() {
    Plane chroma = planes_.front();
    const auto halved = [](Extent whole) {
      need(whole.x % 2 == 0 && whole.y % 2 == 0,
           "the sides of an nv12 image are even, and " + to_string(whole, 2) + "'s aren't");
      return Extent{whole.x / 2, whole.y / 2};
    };
    chroma.form.extent = halved(chroma.form.extent);
    chroma.output = halved(chroma.output);
    chroma.form.format.channels = 2;
    chroma.map_step = chroma.is_mapped ? 2 : 1;
    auto& [right, down, origin] = chroma.matrix;
    for (int i = 0; i < 3 && !chroma.is_mapped; ++i) {
      const float scale = i < 2 ? 0.5F : 1;
      origin.at(i) = (origin.at(i) + ((right.at(i) + down.at(i)) / 2)) * scale;
      right.at(i) *= 2 * scale;
      down.at(i) *= 2 * scale;
    }
    planes_.front().name = "luma";
    chroma.name = "chroma";
    planes_.push_back(std::move(chroma));
  }

  static double reach_of(const Plane& plane) {
    if (plane.map) return plane.map->reach();
    double reach = 1;
    for (int corner = 0; corner < 4; ++corner) {
      const auto x = static_cast<double>(corner % 2 * (plane.output.x * plane.map_step - 1));
      const auto y = static_cast<double>(corner < 2 ? 0 : (plane.output.y * plane.map_step) - 1);
      need(plane.matrix.row(2, x, y) > 0,
           "the matrix's horizon crosses the output. It must lead from the output to the source: invert it, or set "
           "output");
      reach = std::max({reach, std::abs(plane.matrix(x, y).x), std::abs(plane.matrix(x, y).y)});
    }
    if (reach > coordinate_reach)
      throw Skip(Cause::unsupported, "the matrix leads more than 4,000,000 texels from the source");
    return reach;
  }

  void settle_form(Plane& plane) const {
    Form& form = plane.form;
    plane.reach = reach_of(plane);
    std::vector<double> border = edges_.border(form.format.scalar, pixel_ == Pixel::nv12 ? 3 : form.format.channels);
    if (pixel_ == Pixel::nv12) border.resize(3, 0.5);  // one number is a grey
    form.name = plane.prefix("::") + "input";
    form.path = split_ ? Path::ldg : path_;
    form.layout = layout_;
    form.by_unit = form.is_texture() && !is_software(filter_);
    form.sampling = edges_.sampling(blend_of(filter_), form.format, border, plane.name == "chroma" ? 1 : 0);
    if (form.sampling.blend == Blend::area) size_box(plane);
    if (split_) plane.unit = unit_beside(form, path_, plane.prefix("::"));
    if (plane.is_mapped || !plane.matrix.is_shift()) return;
    // As far out a float holds it, so that every pixel has the same fraction.
    const double grain = std::exp2(std::ceil(std::log2(plane.reach + 256)) - 23);
    for (float& part : plane.matrix.origin) part = static_cast<float>(std::round(part / grain) * grain);
    form.own_taps = is_plain(path_) && layout_ == Layout::row_major && staging_ == Staging::none;
  }

  void size_box(Plane& plane) const {
    need(plane.is_affine(), "filter=area takes one box for all pixels, which a map or a perspective doesn't have");
    Form& form = plane.form;
    const auto& [right, down, origin] = plane.matrix;
    for (int axis = 0; axis < 2; ++axis) {
      const float length = std::hypot(right.at(axis), down.at(axis));
      const float box = form.sampling.box.at(axis) = length < 1.001F ? 1 : length;
      if (box > 32) throw Skip(Cause::unsupported, "filter=area shrinks by 32 at most: shrink in two steps");
      const auto is_whole = [](float number) { return number == std::floor(number); };
      const bool is_aligned =
          is_whole(right.at(axis)) && is_whole(down.at(axis)) && is_whole(box) && is_whole(origin.at(axis) - (box / 2));
      form.sampling.box_taps.at(axis) = static_cast<int>(std::ceil(box)) + (is_aligned ? 0 : 1);
    }
    if (!mipmap_) return;
    form.delivers = texbench::Delivers::level;
    form.levels = static_cast<int>(std::ceil(plane.mip_level())) + 1;
    need(form.levels > 1, "nothing is shrunk, so a mipmap has no use");
    need(std::min(form.extent.x, form.extent.y) >> (form.levels - 1) > 0,
         "the source is too narrow for that level of a mipmap");
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    const Plane& first = planes_.front();
    host.resolve("output", to_string(first.output, 2));
    if (!extent_) host.resolve("extent", to_string(first.form.extent, 2));
    texbench::WorkPlan plan{.lookups_per_pass = static_cast<std::uint64_t>(first.output.count()),
                            .bytes_per_lookup = static_cast<std::uint64_t>(first.pixel_bytes())};
    plan.moved_bytes = first.is_mapped ? 8 * static_cast<double>(first.output.count()) : 0;
    for (const Plane& plane : planes_) {
      const Form& form = plane.form;
      const auto pixels = static_cast<double>(plane.output.count());
      const double touched = form.is_mipmap() ? std::min(plane.touched_texels(), pixels) : plane.touched_texels();
      plan.moved_bytes += (pixels * plane.pixel_bytes()) + (touched * form.stored().texel_bytes());
      // Under a shift, neighbouring pixels share their loads.
      const int sharing = form.own_taps ? form.sampling.taps(0) * form.sampling.taps(1) : 1;
      const double clocks = form.is_mipmap() ? 0.25 : clocks_a_lookup(form) / sharing;
      plan.unit_clocks += pixels * (plane.unit ? side_by_side(clocks, clocks_a_lookup(*plane.unit)) : clocks);
    }
    return plan;
  }

  [[nodiscard]] std::string how() const override {
    const Form& form = planes_.front().leading_form();
    std::string phrase = phrase_for(form, staging_);
    if (form.by_unit && form.sampling.blend == Blend::cubic) phrase += ", nine reads a pixel";
    if (form.by_unit && form.sampling.blend == Blend::bspline) phrase += ", four reads a pixel";
    if (form.own_taps && form.sampling.blend != Blend::point) phrase += ", with one set of weights for all pixels";
    if (form.stored() != form.format) phrase += ", with a fourth channel added";
    return split_ ? phrase_for_split("tiles", phrase) : phrase;
  }

  [[nodiscard]] std::vector<std::string> assumptions() const override {
    return {staging_ == Staging::tma ? "sm_90 or later" : "",
            mipmap_ ? "that a blur of about the box's size will do" : ""};
  }

  Transform transform_{};
  float angle_ = 0, zoom_ = 1;
  std::array<float, 2> shift_{};
  std::string matrix_;
  std::optional<Extent> extent_, output_;
  Pixel pixel_{};
  WarpFilter filter_{};
  EdgeSettings edges_;
  Path path_{};
  Layout layout_{};
  Staging staging_{};
  bool mipmap_ = false, split_ = false;

  std::vector<Plane> planes_;
};
