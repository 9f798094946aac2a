// One image, read as it is encoded and as it would be stored without that.
#pragma once

#include "common/recipe_work.hpp"
#include "patch.hpp"

using texbench::sampler::Encoding;

class CompressedImage : public RecipeWork {
 public:
  static constexpr auto name = "image";
  static constexpr auto title = "A compressed image against the same one uncompressed";
  static constexpr auto description =
      "Every texel of an image is read, from compressed blocks or sRGB, or decoded beforehand";

  void declare(texbench::Params& params) {
    texbench::Param& format = params.add_text("format", format_, "bc1", "How the image is encoded");
    format.type = TEXBENCH_PARAM_CHOICE;
    for (const auto& one : std::span(texbench::sampler::encoding_table).subspan(1))
      format.words += (format.words.empty() ? "" : ",") + std::string(one.name);
    params.add("filter", filter_, Filter::linear, "Loads blend in the kernel", {Filter::point, Filter::linear});
    params.add_footprint("l2").help = "Bytes of the decoded image, rounded down to a power of two";
    params.add("path", path_, Path::tex2d, "How the image is read", {Path::ldg, Path::tex2d}).contender();
    params.add("decoded", is_decoded_, false, "Store it decoded: in 8 bits a channel, or as f16x4 for sRGB and BC6H")
        .contender();
    params.label_metric("stored_bytes", "size").column();
    declare_timing(params);
  }

 private:
  [[nodiscard]] const texbench::sampler::EncodingInfo& info() const { return encoding_info(encoding_); }

  [[nodiscard]] Format decoded_format() const {
    const Format given = info().decoded;
    if (info().srgb || given.is_float()) return {Scalar::f16, 4};
    return {given.is_signed_integer() ? Scalar::snorm8 : Scalar::unorm8, given.channels};
  }

  // A small image is read many times over, so that a pass fills the GPU.
  [[nodiscard]] Extent sites() const {
    return {std::max<std::int64_t>(extent_.x, 8192), std::max<std::int64_t>(extent_.y, 4096)};
  }

  void settle(const Host& host) {
    const auto& table = texbench::sampler::encoding_table;
    encoding_ = static_cast<Encoding>(std::ranges::find(table, format_, &texbench::sampler::EncodingInfo::name) -
                                      table.begin());
    const int bits = static_cast<int>(std::bit_width(host.footprint_bytes() / decoded_format().texel_bytes())) - 1;
    if (bits > 30) throw Skip(Cause::unsupported, "this benchmark's image has at most 2^30 texels");
    extent_ = {std::int64_t{1} << ((bits + 1) / 2), std::int64_t{1} << (bits / 2)};
    const Format given{info().decoded.scalar, info().decoded.channels == 3 ? 4 : info().decoded.channels};
    form_ = {.path = path_,
             .format = is_decoded_ ? decoded_format() : given,
             .extent = extent_,
             .sampling = {filter_ == Filter::linear ? Blend::linear : Blend::point},
             .by_unit = path_ == Path::tex2d && filter_ == Filter::linear};
    if (is_decoded_) return;
    if (path_ == Path::tex2d) {
      form_.encoding = encoding_;
      return;
    }
    const bool has_ramps = encoding_ == Encoding::bc4 || encoding_ == Encoding::bc5;
    const bool has_colours = encoding_ >= Encoding::bc1 && encoding_ <= Encoding::bc3_srgb;
    if (!has_ramps && !has_colours && encoding_ != Encoding::srgb8x4)
      throw Skip(Cause::unsupported, "no kernel here decodes " + format_ + ": use the texture, or decoded=true");
    Template source = kernel_template();
    source.set("SRGB", info().srgb)
        .set("RAMPS", has_ramps)
        .set("COLOURS", has_colours)
        .set("BC5", encoding_ == Encoding::bc5);
    source.set("BC1", has_colours && info().block_bytes == 8)
        .set("BC2", format_.starts_with("bc2"))
        .set("BC3", format_.starts_with("bc3"));
    source.set("LINEAR", filter_ == Filter::linear).define("SIDE", is_compressed(encoding_) ? "4" : "1");
    form_ = {.format = {Scalar::u32, cell_bytes() / 4}, .extent = cells(), .own_read = source.expand("decode.cuh")};
  }

  [[nodiscard]] int cell_bytes() const {
    return is_decoded_ ? decoded_format().texel_bytes() : texbench::sampler::stored_bytes(info().decoded, encoding_);
  }
  [[nodiscard]] int cell_side() const {
    return is_decoded_ || !is_compressed(encoding_) ? 1 : texbench::sampler::block_side;
  }
  [[nodiscard]] Extent cells() const { return {extent_.x / cell_side(), extent_.y / cell_side()}; }

  std::vector<Recipe> recipes(const Host& host) override {
    settle(host);
    const Patch patch(encoding_);
    const int channels = std::min(info().decoded.channels, decoded_format().channels);
    Declarations job;
    job.ints({{"width", extent_.x}, {"height", extent_.y}, {"channels", channels}}, "of the image");
    job.ints({{"sites_x", sites().x}, {"reads", reads}}, "a thread sums so many, a row apart");
    job.floats({{"offset", filter_ == Filter::linear ? 0.8F : 0.5F}});
    job.ints({{"patch_width", Patch::width}, {"patch_height", Patch::height}}, "of the test image's pattern");
    Template source = kernel_template();
    source.set("LINEAR", filter_ == Filter::linear)
        .set("DECODED", is_decoded_)
        .set("HALF", decoded_format().is_float());
    source.define("SIDE", literal(cell_side()))
        .define("CELL_BYTES", literal(cell_bytes()))
        .define("TOP", literal(recipe::top_of(decoded_format().scalar)));

    const Extent sums{sites().x, sites().y / reads};
    Recipe common;
    common.job = job.text();
    common.buffers = {
        {"image", Buffer::Role::input, "input::Source", cells().count() * cell_bytes(), 1,
         to_string(extent_, 2) + " texels"},
        {"words", Buffer::Role::input, "unsigned", std::ssize(*patch.words), 4, "only to make the test image",
         patch.words},
        {"values", Buffer::Role::input, "float", std::ssize(*patch.values), 4, "the same, decoded", patch.values},
        {"sums", Buffer::Role::output, "float", sums.count(), 4, to_string(sums, 2)}};
    common.forms = {{form_, "image"}};
    common.making = {
        {source.expand("make.cuh"),
         recipe::Uses::job,
         {"make_image", 1024, 256, {recipe::buffer("image"), recipe::buffer("words"), recipe::buffer("values")}}}};
    // The filter's weights, 8 bits a channel, and a decoder that doesn't round as the unit's does.
    const double tolerance = recipe::weight_error(2) * (form_.by_unit ? 1 : 0) + 0.005;
    common.checks = {
        {recipe::check_source(source, "expect.cuh", {Format{}, sums, patch.range}, {"const float* values"}),
         recipe::Uses::job,
         "checking::check",
         {recipe::buffer("sums"), recipe::buffer("values")},
         sums.count(),
         16.0 * reads,
         tolerance}};
    std::vector<Dim3> blocks{{32, 4}, {16, 8}, {8, 16}, {128, 1}};
    if (const auto block = given_block(host)) {
      need(block->z == 1 && sums.x % block->x == 0 && sums.y % block->y == 0,
           "the sides of this kernel's block are two powers of two, the second at most 256");
      blocks = {*block};
    }
    std::vector<Recipe> all;
    for (const Dim3 block : shortlist(blocks, 4)) {
      Recipe& made = all.emplace_back(common);
      made.variant = sides_text(block.x, block.y) + " threads";
      made.kernel = source.expand("sum.cuh");
      made.pass = {
          {"sum", Dim3(sums.x / block.x, sums.y / block.y), block, {recipe::handle("input"), recipe::buffer("sums")}}};
    }
    return all;
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    host.resolve("extent", to_string(extent_, 2));
    host.metric("stored_bytes", static_cast<double>(cells().count() * cell_bytes()));
    return {.lookups_per_pass = static_cast<std::uint64_t>(sites().count()),
            .bytes_per_lookup = static_cast<std::uint64_t>(decoded_format().texel_bytes())};
  }

  [[nodiscard]] std::string how() const override {
    return (path_ == Path::tex2d ? "a texture of " : "plain loads of ") +
           (is_decoded_ ? to_string(decoded_format()) : format_);
  }

  static constexpr int reads = 16;

  std::string format_;
  Filter filter_{};
  Path path_{};
  bool is_decoded_ = false;
  Encoding encoding_{};
  Extent extent_;
  Form form_;
};
