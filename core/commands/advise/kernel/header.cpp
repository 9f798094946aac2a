#include "commands/advise/kernel/header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/kernel/fragments.hpp"
#include "recipe/checks.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

using recipe::Blend;
using recipe::Form;
using recipe::in_namespace;
using recipe::literal;
using Kind = Call::Kind;

// What a call takes after the handle, and the same as look_up takes it.
struct Parameters {
  std::string declared, passed, looked_up;
};

Parameters parameters_of(const Call& call) {
  const int axes = call.space == Space::index ? 0 : is_cube(call.space) ? 3 : filtered_axes(call.space);
  std::vector<std::string> declared;
  std::vector<std::string> passed;
  const auto add = [&](bool has, const std::string& type, const std::string& name) -> std::string {
    if (!has) return "0";
    declared.push_back(type + ' ' + name);
    return passed.emplace_back(name);
  };
  const bool has_number =
      call.space == Space::index || (has_layers(call.space) && call.space != Space::cube) || call.kind == Kind::gather;
  const std::array all{add(axes > 0, "float", "x"), add(axes > 1, "float", "y"), add(axes > 2, "float", "z"),
                       add(has_number, "int", "n"), add(call.kind == Kind::level, "float", "level")};
  for (const char* name : {"dx", "dy"})
    add(call.kind == Kind::gradient, axes == 1 ? "float" : axes == 2 ? "float2" : "float4", name);
  return {join(declared, ", ") + (call.kind == Kind::gather ? " = 0" : ""), join(passed, ", "), join(all, ", ")};
}

// In all the forms that CUDA's has.
std::string stand_in(const Call& call, const std::string& inlining, const std::string& body) {
  const auto [declared, passed, looked_up] = parameters_of(call);
  return fmt::format(R"(
template <class T>
__device__ {3} T redirected_{0}(cudaTextureObject_t handle, {1}) {{
{4}}}
template <class T>
__device__ __forceinline__ void redirected_{0}(T* value, cudaTextureObject_t handle, {1}) {{
  *value = redirected_{0}<T>(handle, {2});
}}
template <class T, class... Rest>
__device__ __forceinline__ T redirected_{0}(cudaTextureObject_t handle, {5}, bool* is_resident, Rest... rest) {{
  return {0}<T>(handle, {6}, is_resident, rest...);
}}
#define {0} redirected_{0}
)",
                     call.name, declared, passed, inlining, body,
                     call.kind == Kind::gather ? "float x, float y" : declared,
                     call.kind == Kind::gather ? "x, y" : passed);
}

std::int64_t layers_of(const Form& form) {
  if (!has_layers(form.space) || form.space == Space::cube) return 1;
  return form.space == Space::line_layers ? form.extent.y : form.extent.z / (is_cube(form.space) ? 6 : 1);
}

// What goes into the namespace of a way's form, after its reader.
std::string look_up_source(const Way& way, bool gathers, bool is_tagged) {
  const Form& form = way.form;
  const recipe::LevelChoice& choice = form.level_choice;
  const bool blends = form.sampling.blend == Blend::linear;
  const bool is_layered = has_layers(form.space) && form.space != Space::cube;
  const int axes = is_cube(form.space) ? 3 : filtered_axes(form.space);
  recipe::Template source = fragments();
  source.set("SHARED", way.is_shared).set("TAGGED", is_tagged).set("TRUNCATES", way.truncated_bits > 0);
  source.set("LAYERS", is_layered).set("INDEXED", form.space == Space::index).set("GATHERS", gathers);
  source.set("NORMALIZED", form.normalized || way.truncated_bits > 0).set("MIPMAP", form.is_mipmap());
  source.set("NEAREST_LEVEL", !form.blends_levels())
      .set("TWO_POINTS", form.is_mipmap() && form.blends_levels() && !blends);
  source.define("TRUNCATED_BITS", literal(way.truncated_bits)).define("LAST_LAYER", literal(layers_of(form) - 1) + 'U');
  source.define("LEVEL_BIAS", literal(choice.bias))
      .define("LEAST_LEVEL", literal(choice.least))
      .define("MOST_LEVEL", literal(choice.most));
  source.define("PLACE", std::string("x, y, z").substr(0, (3 * axes) - 2) + (is_layered ? ", n" : ""));
  Form points = form;
  std::tie(points.name, points.sampling.blend, points.normalized, points.divides_exactly) =
      std::tuple("points", Blend::point, false, true);
  return (gathers ? reader_source(points) + '\n' : "") + source.expand("look_up.cuh");
}

// How far plain loads may be from the texture unit, and still read what it does.
double tolerance_of(const Texture& texture) {
  const Form& form = texture.form;
  const auto sides = static_cast<double>(form.extent.x + form.extent.y + form.extent.z);
  const double largest = std::max(-texture.least, texture.most);
  // The unit flushes denormals, and gathers snorm8 in finer steps.
  if (form.sampling.blend == Blend::point && !form.blends_levels())
    return form.format.scalar == Scalar::snorm8 ? 0x1p-14 : 1e-37;
  const double weights = recipe::weight_error(filtered_axes(form.space)) + (form.is_mipmap() ? 1.0 / 32 : 1.0 / 256) +
                         (form.normalized || is_cube(form.space) ? 0x1p-18 * sides : 0);
  return (weights * (texture.most - texture.least)) +
         (largest * (form.format.scalar == Scalar::f32 ? 0x1p-19 : 0x1p-9));
}

std::string watch_source(const Texture& texture, std::size_t number, const Way* loads) {
  const Form& form = texture.form;
  const bool gathers = form.space == Space::image && !form.is_mipmap();
  const bool is_indexed = form.space == Space::index;
  recipe::Template source = fragments();
  source.set("NORMALIZED", form.normalized).set("LOADS", loads != nullptr).set("GATHERS", gathers);
  source.define("NUMBER", std::to_string(number))
      .define("LAST_N", literal((is_indexed ? form.extent.x : layers_of(form)) - 1) + 'U');
  source.define("SIDES", fmt::format("{}.0F, {}.0F, {}.0F", form.extent.x, form.extent.y, form.extent.z));
  source.define("AXES", literal(is_indexed || is_cube(form.space) ? 0 : filtered_axes(form.space)));
  source.define("TOLERANCE", literal(tolerance_of(texture))).define("INDEX_OR_X", is_indexed ? "float(n)" : "x");
  if (loads == nullptr) return in_namespace(form.name, source.expand("watching.cuh"));
  Way marking = *loads;
  marking.form.on_load = fmt::format(
      R"(unsigned char& mark = {0}[{1}].sectors[(reinterpret_cast<const char*>(texel) - {0}[{1}].plain) / 32];
if (mark == 0) mark = 1;
)",
      watches_name, number);
  return reader_source(marking.form) +
         in_namespace(form.name, look_up_source(marking, gathers, false) + source.expand("watching.cuh"));
}

// Textures whose reads become the same code, and so need not be told apart.
struct Alike {
  std::size_t first;
  std::string code;  // but for its name; empty for those that stay CUDA's
  Space space;
  unsigned types = 0;
  bool gathers = false;
  std::uint64_t tag = 0;
};

class Redirector {
 public:
  Redirector(const Launch& launch, const Plan& plan) : launch_(launch), plan_(plan) {
    for (std::size_t i = 0; i < plan.ways.size(); ++i) group_of_.push_back(join_group(i));
    for (std::size_t number = 0; Alike& group : groups_) {
      const auto rivals = std::ranges::count(groups_, group.space, &Alike::space);
      group.tag = ++number * (rivals > 1 && !group.code.empty() ? std::uint64_t{1} << 56U : 0);
    }
  }

  [[nodiscard]] std::vector<std::uint64_t> tags() const {
    std::vector<std::uint64_t> tags;
    tags.reserve(group_of_.size());
    for (const std::size_t group : group_of_) tags.push_back(groups_[group].tag);
    return tags;
  }

  // With `all`, also of those that no call leads to, which the set-up code needs.
  [[nodiscard]] std::string readers(bool all) const {
    std::string text = fragments().expand("types.cuh");
    for (std::size_t i = 0; i < plan_.ways.size(); ++i) {
      const Way& way = *plan_.ways[i];
      const Alike& group = groups_[group_of_[i]];
      const bool is_called = group.first == i && !group.code.empty();
      if (is_called || all) text += '\n' + reader_source(way.form);
      if (is_called) text += '\n' + in_namespace(way.form.name, look_up_source(way, group.gathers, group.tag != 0));
    }
    return in_namespace("redirect", text);
  }

  [[nodiscard]] std::string stand_ins() const {
    std::string text;
    for (const Call& call : all_calls()) {
      if (const std::string tests = tests_for(call); !tests.empty())
        text += stand_in(call, "__forceinline__",
                         fmt::format("{}  return {}<T>(handle, {});\n", tests, call.name, parameters_of(call).passed));
    }
    return text;
  }

 private:
  std::size_t join_group(std::size_t texture) {
    const Way& way = *plan_.ways[texture];
    Form nameless = way.form;
    if (!way.is_shared) nameless.name = "any";
    const std::string code =
        way.changes_the_kernel() ? reader_source(nameless) + look_up_source(way, false, false) : "";
    const auto is_alike = [&](const Alike& one) { return one.code == code && one.space == way.form.space; };
    const auto number = static_cast<std::size_t>(std::ranges::find_if(groups_, is_alike) - groups_.begin());
    if (number == groups_.size()) groups_.push_back({texture, code, way.form.space});
    const Format own = launch_.textures[texture].form.format;
    groups_[number].types |= type_bit(own.channels, !own.is_integer()) | plan_.readings[texture].types;
    groups_[number].gathers |= plan_.readings[texture].gathers;
    return number;
  }

  // A call's type usually names its texture, so the handle is only looked at where two could be meant.
  [[nodiscard]] std::string tests_for(const Call& call) const {
    const bool gathers = call.kind == Kind::gather;
    const auto serves = [&](const Alike& one) {
      return one.space == call.space && call.kind != Kind::gradient && (!gathers || one.gathers);
    };
    std::string text;
    for (const Alike& group : groups_) {
      if (!serves(group) || group.code.empty()) continue;
      unsigned others = 0;
      for (const Alike& other : groups_)
        others |= serves(other) && (other.code.empty() || &other > &group) ? other.types : 0;
      const std::string space = "redirect::" + plan_.ways[group.first]->form.name;
      const std::string read =
          gathers ? space + "::gather<T>(handle, x, y, n)"
                  : fmt::format("redirect::as<T>({}::look_up(handle, {}))", space, parameters_of(call).looked_up);
      const std::string alone = gathers ? "" : fmt::format("(redirect::type_bit<T> & {:#x}) == 0 || ", others);
      const std::string test = others == 0 ? "" : fmt::format("if ({}handle >> 56 == {}) ", alone, group.tag >> 56U);
      text += fmt::format("  if constexpr ((redirect::type_bit<T> & {:#x}) != 0) {{\n    {}return {};\n  }}\n",
                          gathers ? 0xff : group.types, test, read);
    }
    return text;
  }

  const Launch& launch_;
  const Plan& plan_;
  std::vector<Alike> groups_;
  std::vector<std::size_t> group_of_;
};

// A macro turns the kernel's definition into one that fills the tables, and then calls the user's body.
std::string table_filler(const Launch& launch, const Plan& plan, const Declaration& kernel) {
  const auto names_of = [](const std::vector<std::string>& parameters) {
    std::vector<std::string> names(parameters.size());
    std::ranges::transform(parameters, names.begin(), name_in);
    return names;
  };
  // Default arguments may stand only in the first declaration, and all must have a name to be passed on.
  std::vector<std::string> parameters = kernel.parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (name_in(parameters[i]).empty()) parameters[i] += fmt::format(" texbench_unnamed{}", i);
  }
  const std::vector<std::string> names = names_of(parameters);
  std::string filling;
  for (std::size_t i = 0; i < plan.ways.size(); ++i) {
    const std::size_t argument = launch.textures[i].argument.value_or(0);
    if (plan.ways[i]->is_shared)
      filling += fmt::format("redirect::{}::fill_table({}); ", plan.ways[i]->form.name,
                             argument < names.size() ? names[argument] : "");
  }
  if (filling.empty()) return {};
  const bool repeats_as_written = !kernel.has_defaults && parameters == kernel.parameters;
  const auto list = [&](const std::vector<std::string>& own) {
    return repeats_as_written ? "__VA_ARGS__" : join(own, ", ");
  };
  return fmt::format(
      R"(
// The kernel first copies its tables to shared memory. Its file may declare it only once.
#define {0}(...) {0}(__VA_ARGS__); \
  {1}__device__ __forceinline__ void {0}_body({5}); \
  {1}__global__ void {0}({6}) {{ {2}__syncthreads(); {0}_body{3}({4}); }} \
  {1}__device__ __forceinline__ void {0}_body({5})
)",
      kernel.name, kernel.is_template ? "template <" + join(kernel.template_parameters, ", ") + "> " : "", filling,
      kernel.is_template ? '<' + join(names_of(kernel.template_parameters), ", ") + '>' : "", join(names, ", "),
      list(kernel.parameters), list(parameters));
}

}  // namespace

Redirection redirection_for(const Launch& launch, const Plan& plan, const Declaration& kernel) {
  const Redirector redirector(launch, plan);
  const std::string calls = redirector.stand_ins();
  return {calls.empty() ? "" : redirector.readers(false) + calls + table_filler(launch, plan, kernel),
          redirector.tags()};
}

std::string whole_header(const Launch& launch, const Plan& plan, const Declaration& kernel) {
  const Redirector redirector(launch, plan);
  std::string ways;
  std::string setups;
  for (std::size_t i = 0; i < plan.ways.size(); ++i) {
    const Way& way = *plan.ways[i];
    const Form& own = launch.textures[i].form;
    ways += fmt::format("//   {}, {} of {}: {}\n", own.name, to_string(own.extent, stored_axes(own.space)),
                        format_name(own.format, own.encoding), way.how);
    for (const std::string& phrase : way.assumes) ways += "//     It assumes " + phrase + ".\n";
    const std::string tag = redirector.tags()[i] == 0 ? "" : fmt::format(" | {}ULL << 56", redirector.tags()[i] >> 56U);
    setups += setup_source(way.form) + '\n' +
              in_namespace(own.name, fmt::format("// What the kernel takes in place of its texture.\ninline "
                                                 "cudaTextureObject_t argument(const Data& data) {{ "
                                                 "return cudaTextureObject_t(data.handle()){}; }}\n",
                                                 tag)) +
              '\n';
  }
  recipe::Template source = fragments();
  source.provide("ways", ways)
      .provide("readers", redirector.readers(true))
      .provide("setups", in_namespace("redirect", setups));
  source.provide("calls", redirector.stand_ins() + table_filler(launch, plan, kernel));
  return source.define("FIRST_TEXTURE", launch.textures.front().form.name)
      .define("KERNEL_NAME", launch.kernel)
      .expand("redirect.cuh");
}

std::string watching_header(const Launch& launch, std::span<const Way* const> loads) {
  std::string watching = fragments().expand("types.cuh") + "using texbench::own::Watch;\n";
  for (std::size_t i = 0; i < loads.size(); ++i) watching += watch_source(launch.textures[i], i, loads[i]);
  std::string text =
      fmt::format("{}extern \"C\" {{ __device__ texbench::own::Watch {}[{}]; }}\n{}", fragments().expand("watch.hpp"),
                  watches_name, loads.size(), in_namespace("redirect", watching));
  for (unsigned bit = 1; const Call& call : all_calls()) {
    const auto [declared, passed, looked_up] = parameters_of(call);
    std::string body = fmt::format("  const T real = {}<T>(handle, {});\n", call.name, passed);
    for (const Texture& texture : launch.textures) {
      const int kind = texture.form.space != call.space || call.kind == Kind::gradient
                           ? 2
                           : static_cast<int>(call.kind == Kind::gather);
      body +=
          fmt::format("  redirect::{}::watch<{}>(handle, {}, real, {});\n", texture.form.name, kind, bit, looked_up);
    }
    text += stand_in(call, "__noinline__", body + "  return real;\n");
    bit *= 2;
  }
  return text;
}

}  // namespace texbench::own
