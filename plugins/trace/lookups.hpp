// One case of trace/replay with `writes`: a whole kernel, which stores what it reads.
#pragma once

#include "common/recipe_work.hpp"
#include "trace/overheads.hpp"
#include "trace/question.hpp"

class Lookups : public RecipeWork {
 public:
  void declare(texbench::Params& params) {
    question_.declare(params);
    declare_timing(params);
  }

 private:
  struct Shape {
    int across, down, each;
    bool by_lines;
  };

  std::vector<Recipe> recipes(const Host& host) override {
    question_.settle(host, SIZE_MAX);
    const texbench::ImageRequest& request = question_.request;
    host.check_image(request);
    form_ = recipe::form_for(request);
    form_.sampling = question_.sampling;
    const texbench_table* table = host.table("file");
    const auto rows = static_cast<std::int64_t>(question_.trace->rows());
    line_ = table != nullptr && table->columns > 1 && table->field[0] > 0 ? table->field[0] : rows;
    std::vector<Shape> shapes{{256, 1, 4, false}, {256, 1, 2, false}, {128, 1, 8, false}, {512, 1, 1, false}};
    if (line_ < rows) {
      shapes.insert(shapes.begin() + 1, {{32, 8, 4, true}, {16, 16, 2, true}, {64, 4, 4, true}, {8, 16, 4, true}});
    }
    if (const auto block = given_block(host)) shapes = {{threads_of(*block), 1, 4, false}};
    const Recipe common = without_kernel();
    std::vector<Recipe> all;
    for (const Shape& shape :
         shortlist(shapes, request.path == Path::global || request.layout > Layout::tiled ? 2 : 6)) {
      const std::int64_t line = shape.by_lines ? line_ : rows;
      Declarations constants;
      constants.ints({{"line", line}}, "rows that lie side by side");
      constants.ints({{"across", shape.across}, {"down", shape.down}, {"each", shape.each}},
                     "threads of a block, and rows of each");
      const std::int64_t blocks = shape.by_lines
                                      ? divide_up<std::int64_t>(line, shape.across) *
                                            divide_up<std::int64_t>(rows / line, std::int64_t{shape.down} * shape.each)
                                      : divide_up(rows, std::int64_t{shape.across} * shape.each);
      Recipe& made = all.emplace_back(common);
      made.variant = sides_text(shape.across, shape.down) + " threads of " + literal(shape.each) + " rows";
      made.kernel = source().provide("shape", constants).expand("look_up.cuh");
      made.pass = {{"look_up",
                    blocks,
                    Dim3(shape.across, shape.down),
                    {recipe::handle("input"), recipe::buffer("coordinates"), recipe::buffer("output")}}};
    }
    return with_stores(std::move(all));
  }

  [[nodiscard]] Template source() const {
    const int axes = stored_axes(form_.space);
    std::vector<std::string> place;
    std::vector<std::string> exact;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = std::string("at.") + "xyz"[axis];
      const bool is_whole = form_.space == Space::index || axis >= filtered_axes(form_.space);
      const std::string scale =
          form_.normalized
              ? std::array{" * double(exact::width)", " * double(exact::height)", " * double(exact::depth)"}.at(axis)
              : "";
      place.push_back(axis < axes ? name : "");
      exact.push_back(axis >= axes ? "0.5" : name + (is_whole ? " + 0.5" : scale));
    }
    Template source = kernel_template();
    recipe::set_encoding(source, form_.format, form_.sampling);
    source.set("INDEXED", form_.space == Space::index)
        .set("HAS_Y", axes > 1)
        .set("HAS_Z", form_.space == Space::volume);
    source.set("LAYERS", has_layers(form_.space));
    return source.define("PLACE", recipe::joined(place)).define("EXACT_PLACE", recipe::joined(exact));
  }

  [[nodiscard]] Recipe without_kernel() const {
    const Trace& trace = *question_.trace;
    const auto rows = static_cast<std::int64_t>(trace.rows());
    const Format format = form_.format;
    const PackedRows packed(form_.space, trace.rows(), [&](std::size_t row) { return trace.at(row, form_.space); });
    auto numbers = std::make_shared<std::vector<float>>(packed.words.size());
    std::memcpy(numbers->data(), packed.words.data(), 4 * numbers->size());
    Declarations constants;
    constants.ints({{"count", rows}, {"channels", format.channels}}, "rows, and of each value");
    if (stored_axes(form_.space) == 3)
      constants.ints({{"third", static_cast<std::int64_t>(packed.third)}}, "floats ahead of the third column");
    constants.type("Channel", recipe::type_of({format.scalar})).type("Output", recipe::type_of(format));
    Recipe made;
    made.job = source().provide("constants", constants).expand("coordinates.cuh");
    made.buffers = {{"source", Buffer::Role::input, "input::Source", form_.extent.count(), format.texel_bytes(),
                     to_string(form_.extent, stored_axes(form_.space)) + " of " + to_string(format)},
                    {"coordinates", Buffer::Role::input, "float", std::ssize(*numbers), 4, "see Place", numbers},
                    {"output", Buffer::Role::output, "Output", rows, format.texel_bytes(), "a value for each row"}};
    made.forms = {{form_, "source"}};
    made.making = {noise_with_border("source", form_, form_.extent.count() * format.channels)};
    const double range = range_with_border(form_);
    const double rounding =
        format.is_integer() && form_.sampling.blend == Blend::point ? 0 : recipe::rounding_error(format.scalar);
    const bool may_tip = form_.normalized && form_.sampling.blend == Blend::point;
    made.checks = {
        {recipe::exact_source(form_) + '\n' +
             recipe::check_source(source().set("MAY_TIP", may_tip).define("TIP", literal(0x1p-20 * trace.farthest())),
                                  "expect.cuh", {format, {rows}, range, true},
                                  {"const void* source", "const float* coordinates", "input::Handle data"}),
         recipe::Uses::readers,
         "checking::check",
         {recipe::buffer("output"), recipe::buffer("source"), recipe::buffer("coordinates"), recipe::handle("input")},
         rows,
         32.0 * format.channels,
         recipe::lookup_error(form_, trace.farthest()) + rounding}};
    return made;
  }

  [[nodiscard]] texbench::WorkPlan describe(const Host& host) const override {
    const Trace& trace = *question_.trace;
    const auto rows = static_cast<double>(trace.rows());
    const int bytes = form_.format.texel_bytes();
    host.resolve("space", trace.space_name());
    host.resolve("extent", to_string(trace.extent(), stored_axes(trace.space())));
    return {.lookups_per_pass = trace.rows(),
            .bytes_per_lookup = static_cast<std::uint64_t>(bytes),
            .moved_bytes = rows * ((4 * stored_axes(form_.space)) + bytes),
            .unit_clocks = rows * clocks_a_lookup(form_)};
  }

  [[nodiscard]] std::string how() const override { return how_it_reads(question_.request); }

  Question question_;
  Form form_;
  std::int64_t line_ = 0;
};
