// The source that reads a form.
#include <algorithm>
#include <array>

#include "recipe/storage.hpp"

namespace texbench::recipe {
namespace {

constexpr std::array coordinates{"x", "y", "z"};
constexpr std::array sides{"width", "height", "depth"};

bool blends(const Form& form) { return form.sampling.blend != Blend::point; }
bool is_on_cubemap(const Form& form) { return form.is_texture() && is_cube(space_of(form.path)); }
bool is_between_layers(const Form& form) { return form.space == Space::volume && form.path == Path::tex2d_layered; }

// Whether a lookup is one texture instruction, with next to no arithmetic before it.
bool is_direct(const Form& form) {
  if (!form.is_texture() || is_between_layers(form) || form.atlas_columns > 0 || form.sampling.gradient) return false;
  if (form.delivers == Delivers::quad) return form.path == Path::tex2d_gather;
  if (form.is_mipmap() && form.sampling.blend == Blend::area) return true;
  if (blends(form)) return form.by_unit && form.sampling.blend == Blend::linear;
  // Scaling a coordinate could tip it into the next texel.
  return form.normalized || is_on_cubemap(form) || !form.has_normalized_sampler();
}

struct Parameters {
  std::vector<std::string> declared, passed;

  void add(const std::string& type, const std::string& name, const std::string& initial = "") {
    declared.push_back(type + ' ' + name + initial);
    passed.push_back(name);
  }
};

// Coordinates along the axes that are blended, and whole numbers along the rest.
Parameters place_in_data(const Form& form) {
  Parameters parameters;
  for (int axis = 0; axis < form.axes(); ++axis) {
    const bool is_real = form.space != Space::index && axis < filtered_axes(form.space);
    parameters.add(is_real ? "float" : "int", coordinates.at(axis), axis == 2 && form.atlas_columns > 0 ? " = 0" : "");
  }
  return parameters;
}

Parameters parameters_of(const Form& form) {
  Parameters parameters = is_cube(form.space) ? Parameters() : place_in_data(form);
  if (is_cube(form.space)) {
    for (const char* name : coordinates) parameters.add("float", name);
    if (form.space == Space::cube_layers || space_of(form.path) == Space::cube_layers) parameters.add("int", "layer");
  }
  if (form.delivers == Delivers::gradient && is_direct(form)) {
    const int axes = is_cube(form.space) ? 3 : filtered_axes(form.space);
    for (const char* name : {"dx", "dy"}) parameters.add(std::array{"float", "float2", "float4"}.at(axes - 1), name);
  } else if (form.is_mipmap()) {
    parameters.add("float", "level");
  }
  if (form.delivers == Delivers::quad && is_direct(form)) parameters.add("int", "channel", " = 0");
  return parameters;
}

std::string direct_read(const Form& form) {
  const Space own = space_of(form.path);
  std::vector<std::string> arguments = parameters_of(form).passed;
  for (int axis = 0; axis < filtered_axes(own) && own != Space::index && !is_on_cubemap(form); ++axis) {
    const bool is_whole = axis >= filtered_axes(form.space);
    std::string& argument = arguments.at(axis);
    if (is_whole) argument += " + 0.5F";
    if (form.has_normalized_sampler() && (is_whole || !form.normalized))
      argument = (is_whole ? '(' + argument + ')' : argument) + " * (1.0F / " + sides.at(axis) + ')';
  }
  const char* suffix = std::array{"", "gather<Quad>", "Lod", "Grad"}.at(static_cast<std::size_t>(form.delivers));
  return "tex" + kind_of(form.path) + suffix + (form.delivers == Delivers::quad ? "" : "<Value>") + "(from, " +
         joined(arguments) + ')';
}

// In `texel` of source/texture.cuh.
std::string texture_read(const Form& form, const std::string& type) {
  const Space own = space_of(form.path);
  std::vector<std::string> arguments{"from"};
  for (int axis = 0; axis < stored_axes(own); ++axis) {
    const std::string name = coordinates.at(axis);
    const char* more = form.atlas_columns > 0 ? ", z" : form.is_mipmap() ? ", level" : "";
    arguments.push_back(axis < filtered_axes(own) ? "centre<" + literal(axis) + ">(" + name + more + ')' : name);
  }
  if (form.is_mipmap()) arguments.emplace_back("level");
  return "tex" + kind_of(form.path) + (form.is_mipmap() ? "Lod<" : "<") + type + ">(" + joined(arguments) + ')';
}

std::string outside_test(const Form& form) {
  std::vector<std::string> tests;
  for (int axis = 0; axis < filtered_axes(form.space); ++axis) {
    if (form.sampling.along(axis) != Address::border) continue;
    const std::string side = form.is_mipmap() ? "side(" + literal(axis) + ", level)" : sides.at(axis);
    tests.push_back(std::string("unsigned(") + coordinates.at(axis) + ") >= unsigned(" + side + ')');
  }
  return joined(tests, " || ");
}

// A condition on `axis`.
template <class Holds>
std::string axes_where(const Form& form, const Holds& holds) {
  std::vector<std::string> tests;
  for (int axis = 0; axis < filtered_axes(form.space); ++axis) {
    if (holds(axis)) tests.push_back("axis == " + literal(axis));
  }
  return tests.empty() ? "false" : joined(tests, " || ");
}

// As the type Bits holds it.
std::string border_texel(const Form& form) {
  const Format stored = form.stored();
  const bool by_channel = stored.scalar == Scalar::f32 || stored.channels == 3;
  const int each = by_channel ? 1 : std::min(4 / stored.channel_bytes(), stored.channels);
  std::vector<std::string> parts;
  for (int first = 0; first < stored.channels; first += each) {
    std::int64_t word = 0;
    for (int c = 0; c < each; ++c) {
      word |= std::int64_t{stored_bits(stored.scalar, form.sampling.border.at(first + c))}
              << (8 * stored.channel_bytes() * c);
    }
    parts.push_back(stored.scalar == Scalar::f32 ? literal(form.sampling.border.at(first)) : literal(word));
  }
  return form.sampling.border == std::array<float, 4>{} ? "" : joined(parts);
}

bool keeps_bits(const Form& form) {
  return form.format.scalar == Scalar::f32 || (form.format.is_integer() && !blends(form));
}

Declarations reading_of(const Form& form) {
  const Format stored = form.stored();
  const Sampling& sampling = form.sampling;
  const Scalar delivered = stored.is_integer() && !blends(form) ? stored.scalar : Scalar::f32;
  const char* object = form.is_texture() ? "cudaTextureObject_t" : "cudaSurfaceObject_t";
  Declarations reading;
  reading.type("Handle", is_plain(form.path) ? "const Texel*" : object, "what a kernel is given");
  if (form.own_read.empty()) reading.type("Value", type_of({delivered, stored.channels}));
  if (form.delivers == Delivers::quad || form.path == Path::tex2d_gather)
    reading.type("Quad", type_of({stored.is_integer() ? stored.scalar : Scalar::f32, 4}));
  if (!form.is_texture() || (stored.is_integer() && blends(form))) {
    const bool is_whole = keeps_bits(form) || stored.channels == 3;
    reading.type("Bits", is_whole ? "Texel" : type_of_bytes(stored.texel_bytes()), "a texel as it is loaded");
  }
  if (sampling.blend == Blend::area) {
    reading.floats({{"box_x", sampling.box[0]}, {"box_y", sampling.box[1]}}, "texels under an output");
    reading.ints({{"taps_x", sampling.box_taps[0]}, {"taps_y", sampling.box_taps[1]}});
  }
  return reading;
}

void set_sampling(Template& source, const Form& form) {
  const Sampling& sampling = form.sampling;
  const bool is_quad = form.delivers == Delivers::quad;
  const Blend blend = is_quad ? Blend::linear : sampling.blend;
  const bool has_edges = !form.in_range && form.space != Space::index;
  const bool clamps_early = form.clamps_early();
  source.set(std::array{"POINT", "LINEAR", "CUBIC", "BSPLINE", "AREA"}.at(static_cast<std::size_t>(blend)));
  const bool addresses = has_edges && !clamps_early;
  const bool places = form.has(Address::clamp) || form.has(Address::wrap) || form.has(Address::mirror);
  if (!form.mixes_modes())
    source.set(std::array{"CLAMP", "BORDER", "WRAP", "MIRROR"}.at(static_cast<std::size_t>(sampling.along(0))),
               addresses);
  source.set("BORDER", addresses && form.has(Address::border)).set("PLACES", addresses && places);
  source.set("MIXED", form.mixes_modes());
  source.define("WRAPS", axes_where(form, [&](int axis) { return sampling.along(axis) == Address::wrap; }));
  source.define("MIRRORS", axes_where(form, [&](int axis) { return sampling.along(axis) == Address::mirror; }));
  source.set("SOME_CENTRES", form.at_centres != std::array<bool, 3>{});
  source.define("AT_CENTRES", axes_where(form, [&](int axis) { return form.at_centres.at(axis); }));
  source.set("CLAMPS_EARLY", clamps_early)
      .set("FAR", form.is_far())
      .set("QUAD", is_quad)
      .set("GRADIENT", sampling.gradient);
  source.set("NORMALIZED", form.normalized).set("NORMALIZED_SAMPLER", form.has_normalized_sampler());
  source.set("BY_UNIT", form.by_unit && blends(form)).set("INDEXED", form.space == Space::index);
  source.define("OUTSIDE", outside_test(form)).define("BORDER_TEXEL", "Bits{" + border_texel(form) + '}');
}

// The macros of `read` in source/filter.cuh, where u, v and w are the Taps, and i, j and k one of each.
void define_taps(Template& source, const Form& form) {
  std::map<std::string, std::vector<std::string>> lists;
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_blended = axis < filtered_axes(form.space);
    const std::string taps(1, "uvw"[axis]);
    const std::string tap(1, "ijk"[axis]);
    const std::string whole = axis < form.axes() ? coordinates.at(axis) : "0";
    lists["TAP"].push_back(is_blended ? tap : whole);
    lists["FIRST_TAP"].push_back(is_blended ? taps + ".first" : whole);
    lists["TAP_OFFSETS"].push_back(is_blended ? tap + " - " + taps + ".first" : "0");
    if (!is_blended) continue;
    lists["TAPS"].push_back(taps);
    lists["TAP_PARAMETERS"].push_back("Tap " + tap);
    lists["LIE_INSIDE"].push_back("lie_inside<" + literal(axis) + ">(" + taps + ')');
  }
  for (const auto& [macro, parts] : lists) source.define(macro, joined(parts, macro == "LIE_INSIDE" ? " && " : ", "));
  source.define("ROW", lists["TAP"].at(1)).define("LAYER", lists["TAP"].at(2));
  const bool has_gradient = form.sampling.gradient;
  source.define("BLEND", has_gradient ? "blend_with_gradient" : "blend")
      .define("RESULT", has_gradient ? "float4" : "Value");
  // A branch keeps a thread's lookups from overlapping, which only those of many taps can afford.
  const bool all_inside = form.in_range || form.clamps_early();
  const bool is_wide = form.sampling.blend > Blend::linear || form.space == Space::volume;
  source.set("ALL_INSIDE", all_inside);
  source.set("OFFSETS", is_plain(form.path) && form.layout == Layout::row_major && !form.is_mipmap() && blends(form) &&
                            (all_inside || is_wide));
}

}  // namespace

void define_parameters(Template& source, const Form& form) {
  const Parameters parameters = parameters_of(form);
  source.define("PARAMETERS", joined(parameters.declared)).define("ARGUMENTS", joined(parameters.passed));
  source.set("INDEXED", form.space == Space::index).set("CUBE", is_cube(form.space));
}

std::string reader_source(const Form& form) {
  const Format stored = form.stored();
  const Parameters place = place_in_data(form);
  const bool converts = stored.is_integer() && blends(form);
  Template source = storage_template(form);
  define_parameters(source, form);
  set_sampling(source, form);
  source.provide("reading", reading_of(form)).provide("own_read", form.own_read);
  source.provide("on_load", indented(form.on_load, 2)).set("DIVIDES_EXACTLY", form.divides_exactly);
  source.set("THIRDS", form.divides_exactly && stored.scalar == Scalar::unorm8);
  source.set("OWN_READ", !form.own_read.empty()).set("DIRECT", is_direct(form));
  source.set("READ_ONLY", form.path == Path::ldg).set("GATHER", form.path == Path::tex2d_gather);
  source.set("BETWEEN_LAYERS", is_between_layers(form)).set("TRIPLES", stored.channels == 3);
  source.set("KEEPS_BITS", keeps_bits(form)).set("CONVERTS", converts).set("SIGNED", stored.is_signed_integer());
  source.set("NARROW_CHANNELS", stored.channel_bytes() < 4).set("NARROW_TEXELS", stored.texel_bytes() <= 4);
  source.set("CUBE_LAYERS", form.space == Space::cube_layers);
  source.define("TOP", literal(top_of(stored.scalar)));
  if (is_direct(form)) source.define("DIRECT_READ", direct_read(form));
  source.define("TEXTURE_READ", texture_read(form, converts ? "Texel" : "Value"));
  source.define("PLACE_PARAMETERS", joined(place.declared)).define("PLACE_ARGUMENTS", joined(place.passed));
  const char* on_a_face = is_cube(form.space) ? "read_face" : "read";
  source.define("READ_FACE", on_a_face).define("READ_LEVEL", form.is_mipmap() ? "read_level" : on_a_face);
  define_taps(source, form);
  return in_namespace(form.name, source.expand("reader.cuh"));
}

}  // namespace texbench::recipe
