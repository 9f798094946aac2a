// What a case of trace/replay asks: which rows, and how they are read.
#pragma once

#include <texbench/params.hpp>

#include "common/edge_settings.hpp"
#include "trace/trace.hpp"

// Indices are also points on a line.
constexpr Set<Path> paths_for(Space space) {
  switch (space) {
    case Space::index:
      return {Path::global, Path::ldg, Path::tex1dfetch, Path::tex1d, Path::surf1d};
    case Space::line:
      return {Path::global, Path::ldg, Path::tex1d, Path::surf1d};
    case Space::image:
      return {Path::global, Path::ldg, Path::tex2d, Path::tex2d_pitch, Path::tex2d_gather, Path::surf2d};
    case Space::volume:
      return {Path::global, Path::ldg, Path::tex2d_layered, Path::tex3d, Path::surf3d};
    default:
      return {Path::global, Path::ldg, Path::tex2d, Path::tex2d_layered, Path::tex3d, Path::surf2d_layered};
  }
}

inline constexpr Set<Path> paths_for_any_space{
    Path::global,       Path::ldg,           Path::tex1dfetch, Path::tex1d,  Path::tex2d,  Path::tex2d_pitch,
    Path::tex2d_gather, Path::tex2d_layered, Path::tex3d,      Path::surf1d, Path::surf2d, Path::surf2d_layered,
    Path::surf3d};

class Question {
 public:
  void declare(texbench::Params& params) {
    params.add_coordinates("file", "example", "A file with a row of 1 to 3 coordinates for each lookup");
    params.add("space", options.columns, Columns::automatic, "What the columns are; auto goes by their number");
    params.add("extent", options.extent, "auto", 3, "Texels along each axis; auto just holds the coordinates")
        .min_dimensions = 1;
    params.add("normalized", options.normalized, false,
               "The kernel's coordinates run from 0 to 1, and under convention=cuda the file's do too");
    params.add("path", request.path, Path::ldg, "How memory is read", paths_for_any_space).contender();
    params.add("format", request.format, Format{}, "The texels' type");
    params.add("filter", request.filter, Filter::point, "linear_software blends single texels in the kernel");
    edges_.declare(params, {1, 2, 3}, /*is_optional=*/false);
    params.add("layout", request.layout, Layout::row_major, "The order of texels in plain memory")
        .only_if("path=global,ldg")
        .contender();
    params.add("writes", writes_, false, "Store each value too, as a real kernel would").optional().flags |=
        TEXBENCH_PARAM_WRITES;
  }

  // By up to so many rows.
  void settle(const texbench::Host& host, std::size_t most_rows) {
    options.modes = edges_.modes();
    trace.emplace(host, options, most_rows);
    check_path();
    trace->load();
    settle_request();
    settle_edges();
  }

  // The one that stands for all axes where rules and limits are checked: it is ruled out wherever another is.
  [[nodiscard]] Address dearest_mode() const { return std::ranges::max(edges_.modes()); }

  Trace::Options options;
  texbench::ImageRequest request;
  recipe::Sampling sampling;
  std::optional<Trace> trace;

 private:
  void check_path() const {
    const Space space = trace->space();
    if (!paths_for(space).contains(request.path)) {
      throw Skip(Cause::meaningless, Set<Path>::name_of(request.path) + " doesn't suit a trace with space=" +
                                         trace->space_name() + ": use " + paths_for(space).join(", "));
    }
    if (request.layout != Layout::row_major && stored_axes(space) == 1) {
      throw Skip(Cause::meaningless, "data of one dimension has no layout but row_major");
    }
  }

  void settle_request() {
    request.space = trace->space();
    request.extent = trace->extent();
    request.address = dearest_mode();
    request.flags = options.normalized ? TEXBENCH_IMAGE_NORMALIZED : 0;
    if (request.space == Space::index) settle_indices();
    if (request.space != Space::index) trace->check_reach();
    // A texture wraps and mirrors only normalized coordinates, so it is given those, as its user would have to.
    if (info(request.path).unit == texbench::Unit::texture && request.space != Space::index &&
        (request.address == Address::wrap || request.address == Address::mirror)) {
      trace->normalize();
      request.flags |= TEXBENCH_IMAGE_NORMALIZED;
    }
  }

  // Whole numbers are also points on a line, which is how they are read wherever an index won't do.
  void settle_indices() {
    const bool valid = trace->has_valid_indices();
    if (request.path == Path::tex1dfetch && !valid) {
      throw Skip(Cause::meaningless,
                 "tex1dfetch has no address mode, and " + trace->farthest_row(0) + " is out of range");
    }
    const bool by_index =
        request.path == Path::tex1dfetch || (is_plain(request.path) && request.filter == Filter::point);
    if (!valid || !by_index) request.space = Space::line;
    // With every index in range, all address modes read the same.
    if (request.space == Space::index) request.address = Address::clamp;
  }

  void settle_edges() {
    const auto count = std::ssize(edges_.modes());
    const int axes = std::max(filtered_axes(request.space), 1);
    need(count == 1 || count == axes,
         "address names " + literal(count) + " modes, and a trace with space=" + trace->space_name() +
             " has edges along " + literal(axes) +
             (axes == 1 ? " axis: give one mode" : " axes: give one mode, or one for each"));
    const Format format = request.format;
    const Blend blend = recipe::form_for(request).sampling.blend;
    sampling = edges_.sampling(blend, format, edges_.border(format.scalar, format.channels));
    if (request.space == Space::index) sampling = {blend};
    const bool has_color = sampling.border != std::array<float, 4>{};
    if (!sampling.each && !has_color) return;
    const auto lacking = [&](bool condition, const std::string& reason) {
      if (condition) throw Skip(Cause::unsupported, "a mode for each axis, or a border_color, " + reason);
    };
    lacking(!writes_, "is timed only in a kernel that writes: set writes=true");
    lacking(!is_plain(request.path) && request.space != space_of(request.path),
            "needs a texture with the data's own axes, which " + Set<Path>::name_of(request.path) + " lacks");
    if (has_color && format.is_integer()) {
      throw Skip(Cause::unsupported,
                 "an integer texture takes a border's bits, not its value: leave border_color at "
                 "0, or use a unorm, snorm or float format");
    }
  }

  EdgeSettings edges_;
  bool writes_ = false;
};
