// The recipes of a warp: its planes, read in one way.
#pragma once

#include "staging.hpp"

class WarpRecipes {
 public:
  WarpRecipes(const Host& host, const std::vector<Plane>& planes, Staging staging)
      : host_(host), planes_(planes), first_(planes.front()), staging_(staging) {}

  // The likeliest best first.
  [[nodiscard]] std::vector<WarpVariant> variants() const {
    std::vector<WarpVariant> all = staging_ == Staging::none ? direct_variants() : staged_variants();
    if (!all.empty()) return all;
    throw Skip(Cause::unsupported, "the texels under even the smallest tile don't fit in shared memory");
  }

  [[nodiscard]] std::vector<Recipe> of(const std::vector<WarpVariant>& variants) const {
    const Recipe common = without_kernel();
    std::vector<Recipe> recipes;
    recipes.reserve(variants.size());
    for (const WarpVariant& variant : variants) add_kernel(recipes.emplace_back(common), variant);
    return recipes;
  }

 private:
  // Code and registers grow with the reads of a thread.
  [[nodiscard]] std::vector<Tile> affordable(std::vector<Tile> tiles) const {
    const Form& form = first_.form;
    const double reads = form.is_mipmap() ? 1 : clocks_a_lookup(form) * (form.is_texture() ? 4 : 32);
    const int most = staging_ == Staging::none ? (form.own_taps  ? 512
                                                  : form.by_unit ? 72
                                                                 : 64)
                     : first_.is_affine()      ? 256
                                               : 64;
    const int pixels = std::max(static_cast<int>(most / reads), staging_ == Staging::none ? 1 : 2);
    if (const auto block = given_block(host_)) tiles = tiles_for(*block, std::max(pixels, 2));
    std::vector<Tile> kept;
    for (const Tile& tile : tiles) {
      const bool has_grid = tile.grid(first_.output).y <= 40000;
      if (tile.count() <= std::max(pixels, given_block(host_) ? 2 : 0) && has_grid &&
          std::ranges::count(kept, tile) == 0)
        kept.push_back(tile);
    }
    return kept;
  }

  [[nodiscard]] std::vector<WarpVariant> direct_variants() const {
    const Form& form = first_.form;
    const bool can_prefetch = form.path == Path::tex2d_pitch || (is_plain(form.path) && form.is_in_place());
    std::vector<WarpVariant> all;
    for (const Tile& tile : affordable(direct_tiles(first_))) {
      all.push_back({tile});
      if (!form.by_unit || form.sampling.blend > Blend::linear) all.push_back({.tile = tile, .is_roomy = true});
    }
    if (!can_prefetch || !first_.is_affine() || planes_.size() > 1 || !is_invertible()) return all;
    std::size_t place = 1;
    for (const int ahead : {4, 16, 0, 8}) {
      for (const Tile& tile : affordable(prefetching_tiles())) {
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(std::min(place, all.size())), {tile, ahead});
        place += is_plain(form.path) ? 3 : 1 + (place % 3 == 0 ? 1 : 0);
      }
    }
    return all;
  }

  [[nodiscard]] bool is_invertible() const {
    const auto& [right, down, origin] = first_.matrix;
    return std::abs((right[0] * down[1]) - (right[1] * down[0])) > 1e-3;
  }

  [[nodiscard]] std::vector<WarpVariant> staged_variants() const {
    if (const auto block = given_block(host_)) need(threads_of(*block) % 32 == 0, "a staging block is whole warps");
    for (const Plane& plane : planes_) {
      if (staging_ != Staging::tma) break;
      if (host_.architecture() < 90) throw Skip(Cause::hardware, "the copy engine that fetches tiles came with sm_90");
      if (plane.form.extent.x * plane.pixel_bytes() % 16 != 0)
        throw Skip(Cause::hardware, "the copy engine takes only rows that are a multiple of 16 bytes long");
    }
    // Each step away from the likeliest choice costs so many places. Few blocks would share an SM with a large box.
    std::vector<std::pair<int, WarpVariant>> ranked;
    int place = 0;
    for (const Tile& tile : affordable(staged_tiles(first_))) {
      const int ranked_before = static_cast<int>(ranked.size());
      for (int choice = 0; choice < (StagedBox::can_pair(first_, staging_) ? 12 : 6); ++choice) {
        const WarpVariant variant{
            .tile = tile, .is_roomy = choice % 2 == 1, .pitch_rank = choice / 2 % 3, .is_paired = choice >= 6};
        const auto fits = [&](const Plane& plane) { return StagedBox(plane, variant, staging_).fits(host_); };
        if (!std::ranges::all_of(planes_, fits)) continue;
        const bool is_large = StagedBox(first_, variant, staging_).shared_bytes() > 420L * tile.threads;
        ranked.emplace_back(place + (variant.is_roomy ? 2 : 0) + (4 * variant.pitch_rank) + (is_large ? 8 : 0),
                            variant);
      }
      place += std::ssize(ranked) > ranked_before ? 1 : 0;
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<int, WarpVariant>::first);
    std::vector<WarpVariant> all;
    all.reserve(ranked.size());
    for (const auto& [lateness, variant] : ranked) all.push_back(variant);
    return all;
  }

  [[nodiscard]] recipe::Check check_of(const Plane& plane) const {
    const Form& form = plane.form;
    const bool is_fixed = staging_ != Staging::none && StagedBox::is_fixed_point(plane);
    Template source = plane.source();
    source.set("FIXED_POINT", is_fixed).define("LEVEL", literal(plane.mip_level()));
    std::vector<std::string> parameters{"const void* source"};
    std::vector arguments{recipe::buffer(plane.prefix() + "output"), recipe::buffer(plane.prefix() + "source")};
    if (plane.is_mapped) {
      parameters.emplace_back("const float2* map");
      arguments.push_back(recipe::buffer("map"));
    }
    const recipe::Outputs outputs{form.format, plane.output, range_with_border(form), form.is_mipmap()};
    const double rounding = recipe::rounding_error(form.format.scalar);
    const double mipmap = form.is_mipmap() ? (2 * recipe::weight_error(2)) + (form.levels * rounding) : 0;
    // The expected values then come from finer coordinates than the floats that a split's texture takes.
    const double fixed = 0x1p-13 + (plane.unit ? 0x1p-22 * plane.reach : 0);
    const double taps = form.is_mipmap() ? 6 << (2 * form.levels - 2) : form.sampling.taps(0) * form.sampling.taps(1);
    return {recipe::in_namespace(plane.name, recipe::exact_source(form) + '\n' +
                                                 recipe::check_source(source, "warp/expect.cuh", outputs, parameters)),
            recipe::Uses::job,
            plane.prefix("::") + "checking::check",
            arguments,
            plane.output.count(),
            taps,
            recipe::lookup_error(plane.leading_form(), plane.reach) + rounding + mipmap + (is_fixed ? fixed : 0)};
  }

  [[nodiscard]] recipe::Helper lens() const {
    Declarations constants = first_.matrix_constants();
    constants.floats({{"centre_x", static_cast<float>(first_.centre().x)},
                      {"centre_y", static_cast<float>(first_.centre().y)},
                      {"distortion", first_.distortion}});
    constants.ints({{"width", first_.output.x}, {"height", first_.output.y}});
    return {recipe::in_namespace("lens", kernel_template().provide("constants", constants).expand("warp/lens.cuh")),
            recipe::Uses::nothing,
            {"lens::make", divide_up<std::int64_t>(first_.output.count(), 256), 256, {recipe::buffer("map")}}};
  }

  [[nodiscard]] Recipe without_kernel() const {
    Recipe made;
    for (const Plane& plane : planes_) {
      const Form& form = plane.form;
      const auto [scalar, channels] = form.format;
      const std::string source = plane.prefix() + "source";
      const int each = form.stored() == form.format ? channels : 1;
      made.job += plane.job() + '\n';
      made.buffers.push_back({source, Buffer::Role::input, form.name + "::Source",
                              form.extent.count() * channels / each, form.format.channel_bytes() * each,
                              sides_text(form.extent.x, form.extent.y) + " of " + to_string(form.format)});
      made.buffers.push_back({plane.prefix() + "output", Buffer::Role::output, plane.prefix("::") + "Channel",
                              plane.output.count() * channels, form.format.channel_bytes(),
                              sides_text(plane.output.x, plane.output.y) + " of the same"});
      if (plane.unit) made.forms.push_back({*plane.unit, source});
      made.forms.push_back({form, source});
      made.making.push_back(noise_with_border(source, form, form.extent.count() * channels));
      made.checks.push_back(check_of(plane));
    }
    if (!first_.is_mapped) return made;
    made.buffers.push_back({"map", Buffer::Role::input, "float2", first_.output.count(), 8,
                            "where each output pixel reads; texel i lies at i + 0.5",
                            first_.map ? first_.map->numbers : nullptr});
    if (!first_.map) made.making.push_back(lens());
    return made;
  }

  [[nodiscard]] Template direct_source(const Plane& plane, const WarpVariant& variant) const {
    const Tile& tile = variant.tile;
    Declarations more;
    more.ints({{"batch", std::min(tile.count(), plane.form.own_taps || plane.form.by_unit ? 32 : 4)}},
              "pixels that are read before any is stored");
    if (variant.ahead >= 0) more.ints({{"ahead", variant.ahead}}, "rows of blocks by which L2 is asked early");
    if (plane.form.is_mipmap()) more.floats({{"level", plane.mip_level()}});
    Template source = plane.source();
    set_tile(source, plane, tile, more);
    source.set("PREFETCHES", variant.ahead >= 0).set("TEXTURE", plane.form.is_texture());
    return source;
  }

  static Dim3 grid_of(const Plane& plane, const Tile& tile) {
    const Dim3 tiles = tile.grid(plane.output);
    return Dim3(tiles.x, divide_up(tiles.y, plane.unit ? 2U : 1U));
  }

  void add_kernel(Recipe& made, const WarpVariant& variant) const {
    const bool is_staged = staging_ != Staging::none;
    const bool asks_memory = variant.ahead >= 0 && first_.form.is_texture();
    const std::string file = is_staged ? "warp/staged.cuh" : "warp/direct.cuh";
    recipe::Launch launch{"warp", grid_of(first_, variant.tile), variant.tile.block(), {}};
    made.variant = variant.tile.name() +
                   (variant.ahead >= 0 ? ", prefetch " + std::to_string(variant.ahead) + " ahead" : "") +
                   (variant.is_paired ? ", rows in pairs" : "") + roomy_phrase(variant.is_roomy);
    std::string bodies;
    std::string idea;
    for (const Plane& plane : planes_) {
      launch.arguments.push_back(recipe::handle(plane.form.name));
      if (plane.unit) launch.arguments.push_back(recipe::handle(plane.unit->name));
      Template source = direct_source(plane, variant);
      if (is_staged) {
        StagedBox box(plane, variant, staging_);
        box.choose_pitch();
        source = box.source();
        launch.shared_bytes = std::max<std::size_t>(launch.shared_bytes, box.shared_bytes());
        made.variant += ", pitch " + std::to_string(box.pitch());
        if (staging_ == Staging::tma) {
          made.tensor_maps.push_back({plane.prefix() + "boxes", plane.prefix() + "source",
                                      plane.form.extent.x * plane.pixel_bytes(), plane.form.extent.y, box.pitch(),
                                      box.rows()});
          launch.arguments.push_back(recipe::tensor_map(made.tensor_maps.back().name));
        }
      }
      if (asks_memory) launch.arguments.push_back(recipe::memory(plane.form.name));
      launch.arguments.push_back(recipe::buffer(plane.prefix() + "output"));
      const std::string text = source.expand(file);
      idea = text.substr(0, text.find("\n\n") + 2);
      bodies += recipe::in_namespace(plane.name, text.substr(idea.size())) + '\n';
    }
    if (first_.is_mapped) launch.arguments.push_back(recipe::buffer("map"));
    if (planes_.size() > 1) launch.grid.y += grid_of(planes_.back(), variant.tile).y;
    Template entry = first_.source();
    entry.set("NV12", planes_.size() > 1).set("ENGINE", staging_ == Staging::tma).set("MEMORY", asks_memory);
    entry.define("AND_RESIDENT", roomy_bound(variant.is_roomy, variant.tile.threads));
    entry.provide("idea", idea).provide("bodies", bodies);
    made.kernel = entry.expand("warp/entry.cuh");
    made.pass = {launch};
  }

  const Host& host_;
  const std::vector<Plane>& planes_;
  const Plane& first_;
  Staging staging_;
};
