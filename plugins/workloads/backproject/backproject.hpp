#pragma once

#include "shapes.hpp"

class Backproject : public Workload {
 public:
  static constexpr auto name = "backproject";
  static constexpr auto title = "CT backprojection";
  static constexpr auto description = "CT backprojection. A lookup is one voxel updated from one angle";

  void declare(texbench::Params& params) {
    params.add("geometry", scan_.geometry, Geometry::parallel,
               "A cone's orbit is a circle; a free_cone has a matrix for each view");
    params.add("extent", extent_, "auto", 3, "Of the volume; auto is 1024x1024x4, or 256x256x256 for a cone")
        .range(1, 16384)
        .min_dimensions = 2;
    params.add("angles", scan_.angles, 512, "Projections").range(1, 32768);
    params
        .add("path", path_, Path::tex2d, "How projections are read",
             {Path::global, Path::ldg, Path::tex2d, Path::tex2d_gather, Path::tex2d_layered})
        .contender();
    params
        .add("format", scan_.format, Format{}, "Of the stored projections: each channel serves other voxels",
             {format("f16x2"), format("f16x4"), format("f32"), format("f32x2"), format("f32x4")})
        .contender();
    params.add("filter", filter_, Filter::linear, "Who blends", {Filter::linear, Filter::linear_software});
    params
        .add("staging", staging_, Staging::none, "shared copies a block's part of each projection first",
             {Staging::none, Staging::shared})
        .only_if("path=global,ldg")
        .contender();
    params.add("split", split_, false, "Leave some of the lookups to plain loads").only_if("path=tex2d").contender();
    declare_timing(params);
  }

 private:
  // Its loads are staged. A parallel beam's are not, since a texture only slows its staged kernel.
  [[nodiscard]] bool is_split_cone() const { return split_ && scan_.is_cone(); }
  [[nodiscard]] bool is_staged() const { return staging_ == Staging::shared || is_split_cone(); }
  [[nodiscard]] bool by_unit() const { return !is_plain(path_) && filter_ == Filter::linear; }
  [[nodiscard]] const char* views() const { return scan_.geometry == Geometry::free_cone ? "matrices" : "turns"; }

  std::vector<Recipe> recipes(const Host& host) override {
    scan_.volume = extent_.value_or(scan_.is_cone() ? Extent{256, 256, 256} : Extent{1024, 1024, 4});
    const int channels = scan_.format.channels;
    need_sensible_filter(path_, filter_ == Filter::linear_software);
    need((scan_.is_cone() ? std::min(channels, 2) : channels) < 2 * scan_.volume.z,
         "there are too few slices to fill the channels");
    need(scan_.geometry != Geometry::free_cone || channels == 1,
         "with a matrix for each view, no two voxels share a lookup");
    need(!scan_.has_opposites() || scan_.angles % 2 == 0,
         "four channels need angles in opposite pairs, so an even number");
    need_block(host, projection_threads);
    scan_.size_detector();

    const bool is_odd = (path_ == Path::global && !is_staged()) || (!is_plain(path_) && !by_unit());
    const auto kernels = scan_.is_cone()
                             ? (is_staged() ? staged_cone_kernels(host, scan_, split_) : cone_kernels(scan_))
                             : (is_staged() ? staged_parallel_kernels(host, scan_) : parallel_kernels(scan_, split_));
    if (kernels.empty()) throw Skip(Cause::hardware, "a block's part of the projections doesn't fit in shared memory");
    const Recipe common = without_kernel();
    std::vector<Recipe> all;
    for (const ScanKernel& kernel : shortlist(kernels, is_odd ? 1 : is_staged() ? 7 : is_plain(path_) ? 2 : 3))
      add_kernel(host, all.emplace_back(common), kernel);
    return all;
  }

  // The stored layers of a cone that the check of single lookups keeps, and the angles of a parallel beam.
  [[nodiscard]] int views_count() const { return scan_.is_cone() ? scan_.stored_layers() : scan_.angles; }
  [[nodiscard]] int narrow_view() const { return views_count() * 5 / 7; }

  // The texture's comes first.
  [[nodiscard]] std::vector<recipe::Stored> forms() const {
    constexpr int any_layers = INT32_MAX / 2;
    constexpr int texture_layers = 2048;
    // In layers, one texture holds all the views of a staged launch.
    if (is_split_cone()) {
      return {scan_.stored("unit", Path::tex2d_layered, by_unit(), texture_layers),
              scan_.stored("input", Path::ldg, false, any_layers)};
    }
    const int most_layers = is_plain(path_)                ? any_layers
                            : path_ == Path::tex2d_layered ? texture_layers
                                                           : std::max(32768 / scan_.stored_rows(), 1);
    std::vector all{scan_.stored("input", path_, by_unit(), most_layers)};
    if (split_) all.push_back(scan_.stored("loads", Path::ldg, false, most_layers));
    return all;
  }

  [[nodiscard]] Recipe without_kernel() const {
    const bool is_free = scan_.geometry == Geometry::free_cone;
    Recipe made;
    made.job = scan_.job();
    made.forms = forms();
    made.buffers = {
        {"projections", Buffer::Role::input, "float", scan_.source_floats(), 4, source_text()},
        {views(), Buffer::Role::input, is_free ? "float4" : "float2", std::int64_t{scan_.angles} * (is_free ? 3 : 1),
         is_free ? 16 : 8, is_free ? "three rows for each view: see `project`" : "the cosine and sine of each angle"},
        {"volume", Buffer::Role::output, "float", scan_.volume.count(), 4, to_string(scan_.volume, 3)}};
    made.making = {recipe::make_noise("projections", Scalar::f32, scan_.source_floats()),
                   {scan_.source().expand("backproject/views.cuh"),
                    recipe::Uses::job,
                    {"make_views", divide_up(scan_.angles, 256), 256, {recipe::buffer(views())}}}};
    const Form exact{.space = scan_.is_cone() ? Space::image_layers : Space::line_layers,
                     .extent = scan_.stack(),
                     .sampling = {Blend::linear}};
    const std::string text = recipe::exact_source(exact) + '\n' +
                             recipe::check_source(scan_.source(), "backproject/expect.cuh", {Format{}, scan_.volume},
                                                  {"const float* projections", "Views views", "int first_angle",
                                                   "int end_angle", "int gap"});
    const auto check = [&](int first, int end, int gap) {
      const int count = divide_up(end - first, gap);
      return recipe::Check{text,
                           recipe::Uses::job,
                           "checking::check",
                           {recipe::buffer("volume"), recipe::buffer("projections"), recipe::buffer(views()),
                            recipe::number(first), recipe::number(end), recipe::number(gap)},
                           scan_.volume.count(),
                           8.0 * count,
                           tolerance(count)};
    };
    made.checks = {check(0, scan_.angles, 1)};
    made.narrow_checks = {check(narrow_view(), scan_.angles, views_count())};
    return made;
  }

  [[nodiscard]] double tolerance(int count) const {
    // Coordinates are floats, rounded a few times; in a stack of projections they reach 32768.
    const bool is_cone = scan_.is_cone();
    double each = (0x1p-22 * (scan_.bins + (is_cone ? scan_.rows : 0))) + (is_cone && !is_plain(path_) ? 0x1p-9 : 0);
    if (by_unit()) each += recipe::weight_error(is_cone ? 2 : 1);
    // A staged cone also blends and adds in half precision.
    if (scan_.format.scalar == Scalar::f16) each += (is_cone && is_staged() ? 16 : 2) * recipe::half_error;
    return recipe::tolerance_of_sum(each * (is_cone ? 16.0 / 9 : 1), count) / scan_.angles;
  }

  // One launch adds some views to some rows of blocks along z, from one copy of the form.
  struct Stretch {
    std::size_t copy;
    int copy_start;  // its first stored layer
    int first_view, end_view;
    int first_z, end_z;  // in slices for a cone, and in stored layers for a parallel beam
  };

  void add_launches(const Host& host, std::vector<recipe::Launch>& launches, const ScanKernel& kernel,
                    Stretch all) const {
    const auto [x, y, z] = scan_.volume;
    const Dim3 plane(divide_up(x, kernel.tile.x),
                     divide_up(scan_.has_opposites() ? divide_up<std::int64_t>(y, 2) : y, kernel.tile.y));
    const auto depth = static_cast<int>(kernel.tile.z);
    const int blocks_z = divide_up(all.end_z - all.first_z, depth);
    const int view_count = all.end_view - all.first_view;
    const double each = static_cast<double>(x * y) * depth * (kernel.is_mirrored ? 2 : scan_.format.channels) *
                        (scan_.has_opposites() ? 2 : 1);
    int views_at_once = units_a_launch(host, view_count, each, 1e8);
    if (scan_.is_cone() && is_staged())
      views_at_once = std::min(views_at_once, most_staged_views / (scan_.has_opposites() ? 2 : 1));
    if (!scan_.is_cone() && !is_staged()) views_at_once = std::min(views_at_once, most_parallel_views);
    views_at_once = divide_up(view_count, divide_up(view_count, views_at_once));
    const int z_at_once = units_a_launch(host, blocks_z, each * views_at_once, 1e8);
    for (int block = 0; block < blocks_z; block += z_at_once) {
      for (int view = all.first_view; view < all.end_view; view += views_at_once) {
        recipe::Launch& launch =
            launches.emplace_back(recipe::Launch{"backproject",
                                                 Dim3(plane.x, plane.y, std::min(z_at_once, blocks_z - block)),
                                                 projection_threads,
                                                 {recipe::handle("input", is_split_cone() ? 0 : all.copy)},
                                                 kernel.shared_bytes});
        if (split_) launch.arguments.push_back(recipe::handle(is_split_cone() ? "unit" : "loads", all.copy));
        launch.arguments.insert(launch.arguments.end(),
                                {recipe::number(all.copy_start), recipe::buffer(views()), recipe::buffer("volume"),
                                 recipe::number(view), recipe::number(std::min(view + views_at_once, all.end_view)),
                                 recipe::number(all.first_z + (block * depth))});
      }
    }
  }

  void add_kernel(const Host& host, Recipe& made, const ScanKernel& kernel) const {
    Template source = scan_.source();
    source.set("SPLIT", split_).set("LAYERED", path_ == Path::tex2d_layered).set("MIRRORED", kernel.is_mirrored);
    source.define("AND_RESIDENT", roomy_bound(split_, projection_threads));  // or loads spill in the loop
    source.define("STAGED", split_ ? "staged" : "depth");
    source.set("HALVES", scan_.format.scalar == Scalar::f16)
        .set("EIGHTS", kernel.has_eights)
        .set("TWO_PLANES", scan_.format.channels == 1 && kernel.is_mirrored);
    made.variant = kernel.name;
    made.kernel = source.provide("shape", kernel.shape).expand(kernel.file);
    const int layers = scan_.stored_layers();
    const std::size_t copies = made.forms.front().offsets.size();
    const int each = divide_up(layers, static_cast<int>(copies));
    const auto slices =
        static_cast<int>(kernel.is_mirrored ? divide_up<std::int64_t>(scan_.volume.z, 2) : scan_.volume.z);
    for (std::size_t copy = 0; copy < copies; ++copy) {
      const int first = static_cast<int>(copy) * each;
      const int end = std::min(first + each, layers);
      Stretch all{copy, std::min(first, layers - each), 0, scan_.angles, first, end};
      if (scan_.is_cone()) all = {copy, all.copy_start, first, end, 0, slices};
      add_launches(host, made.pass, kernel, all);
      if (narrow_view() < all.first_view || narrow_view() >= all.end_view) continue;
      std::tie(all.first_view, all.end_view) = std::pair(narrow_view(), narrow_view() + 1);
      add_launches(host, made.narrow_pass, kernel, all);
    }
  }

  [[nodiscard]] std::string source_text() const {
    const std::int64_t layers = scan_.source_floats() / scan_.rows / scan_.bins;
    return literal(layers) + (scan_.is_cone() ? " projections of " : " sinograms of ") + literal(scan_.rows) +
           " rows by " + literal(scan_.bins) + " bins, in f32";
  }

  [[nodiscard]] std::string source_note() const override {
    return "// The source is " + source_text() + ". If a texture holds fewer, the rest need more.\n";
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    host.resolve("extent", to_string(scan_.volume, 3));
    host.resolve("detector", to_string(scan_.stack(), scan_.is_cone() ? 2 : 1));
    host.resolve("source", source_text());
    const std::string rows = literal(scan_.stored_rows());
    if (scan_.format.channels > 1)
      host.resolve("channel_row", scan_.channel_row("(z + y / " + rows + ")", "y % " + rows));
    const auto updates = static_cast<double>(scan_.volume.count()) * scan_.angles;
    const std::vector<recipe::Stored> stored = forms();
    double clocks = clocks_a_lookup(stored.back().form) / scan_.format.channels;
    // Four pixels share 16 bytes of a parallel beam. Eight voxels of a cone share two texels in each of ten rows.
    if (is_staged() && scan_.geometry != Geometry::free_cone)
      clocks = (scan_.is_cone() ? 2.5 * scan_.format.channel_bytes() : 4) / 128;
    if (split_) clocks = side_by_side(clocks, clocks_a_lookup(stored.front().form) / scan_.format.channels);
    return {.lookups_per_pass = static_cast<std::uint64_t>(scan_.volume.count() * scan_.angles),
            .bytes_per_lookup = static_cast<std::uint64_t>(scan_.format.channel_bytes()),
            .moved_bytes = 4.0 * static_cast<double>(scan_.volume.count()),
            .unit_clocks = updates * clocks};
  }

  [[nodiscard]] std::vector<std::string> assumptions() const override {
    const bool is_circle = scan_.geometry == Geometry::cone;
    const bool shares =
        scan_.geometry == Geometry::parallel && (scan_.format.channels > 1 || (is_staged() && scan_.volume.z > 1));
    return {
        is_circle ? "a circular orbit" : "",
        is_circle && (scan_.is_mirrored() || is_staged())
            ? "a volume and a detector that are centred on the orbit's plane"
            : "",
        scan_.has_opposites() ? "angles in opposite pairs" : "",
        scan_.is_cone() && is_staged() ? "that a voxel's shadow covers between 2/3 and 4/3 of a detector's row" : "",
        !shares ? ""
        : scan_.format.channels > 1
            ? "that each " + literal(scan_.format.channels) + " slices are scanned alike, and so share a lookup"
            : "that slices share their geometry",
        split_ && scan_.format != Format{} ? "room for two copies of the projections" : ""};
  }

  [[nodiscard]] std::string how() const override {
    std::string phrase = phrase_for(forms().front().form, staging_);
    if (split_) {
      phrase += std::string(", beside plain loads") + (scan_.format != Format{} ? " from a second copy" : "") +
                (is_staged() ? " into shared memory" : "") + ", each on some of the lookups";
    }
    if (scan_.has_opposites()) return phrase + ", 2 slices of 2 angles a texel";
    return scan_.format.channels == 1 ? phrase : phrase + ", " + literal(scan_.format.channels) + " slices a texel";
  }

  Scan scan_;
  std::optional<Extent> extent_;
  Path path_{};
  Filter filter_{};
  Staging staging_{};
  bool split_ = false;
};
