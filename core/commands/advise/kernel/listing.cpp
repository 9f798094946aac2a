#include "commands/advise/kernel/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/kernel/launch_file.hpp"
#include "support/error.hpp"
#include "support/regex.hpp"
#include "support/text.hpp"
#include "worker/progress.hpp"

namespace texbench::own {
namespace {

// Those of which the file makes no instance.
std::vector<std::string> templates_in(const UsersSource& source, const std::vector<std::string>& compiled) {
  std::vector<std::string> names;
  for (const Declaration& one : source.declarations()) {
    const auto is_instance = [&](const std::string& kernel) { return source.declaration_of(kernel).name == one.name; };
    const std::string name = fmt::format("{}<{}>", one.name, join(one.template_parameters, ", "));
    if (one.is_template && std::ranges::none_of(compiled, is_instance) && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  return names;
}

bool takes_texture(const std::string& parameter) {
  return Regex(R"(\b(cudaTextureObject_t|CUtexObject)\b)").is_found_in(parameter);
}

// The likeliest, for a pointer of this type.
std::string format_for(const Type& type) {
  const std::string channels =
      Regex(R"(^\w+[234]\b)").is_found_in(type.name) ? "x" + type.name.substr(type.name.find_first_of("234"), 1) : "";
  if (type.kind == 0) return "<format>";
  if (type.name.starts_with("unsigned int")) return "<u32, or unorm8x4 if it holds pixels>";
  const bool is_pixel = type.kind == 'u' && type.scalar_bytes == 1;
  return fmt::format("{}{}{}",
                     is_pixel           ? "unorm"
                     : type.kind == 'f' ? "f"
                     : type.kind == 'i' ? "s"
                                        : "u",
                     8 * type.scalar_bytes, channels);
}

// What a kernel's code says of its launch.
struct Hints {
  std::vector<std::string> paths, constants;
  std::optional<int> most_threads;
};

std::string blank(const std::string& what) { return json_text('<' + what + '>'); }

std::string texture_blank(const std::string& name, const std::vector<std::string>& paths) {
  const std::string path = paths.size() == 1 ? paths.front() : "";
  const std::string start =
      fmt::format(R"({{"texture": {}{})", blank("format of " + name),
                  paths.empty() || path == "tex2d"
                      ? ""
                      : R"(, "path": )" + (path.empty() ? blank(join(paths, " or ")) : json_text(path)));
  if (path == "tex1dfetch") return start + R"(, "extent": "<W>"})";
  const char* extent = path == "tex1d"                                               ? "W"
                       : paths.size() > 1                                            ? "W, WxH or WxHxD"
                       : paths.empty() || path == "tex2d" || path == "tex1d_layered" ? "WxH"
                                                                                     : "WxHxD";
  return start +
         fmt::format(R"(, "extent": {}, "filter": "linear", "address": "clamp", "normalized": false}})", blank(extent));
}

// `type` is null for a template's parameter.
std::string blank_for(const std::string& parameter, const Type* type, const Hints& hints) {
  const bool is_pointer = type != nullptr ? type->is_pointer : parameter.find('*') != std::string::npos;
  if (takes_texture(parameter)) {
    const std::string texture = texture_blank(name_in(parameter), hints.paths);
    return is_pointer ? '[' + texture + ']' : texture;
  }
  if (is_pointer) {
    const bool is_input = type != nullptr ? type->points_to_const : parameter.starts_with("const");
    return fmt::format(R"({{"{}": "{}", "extent": {}}})", is_input ? "input" : "output",
                       type != nullptr ? format_for(*type) : "<format>", blank("WxH of " + name_in(parameter)));
  }
  if (type != nullptr && type->kind == 0)
    return '[' +
           blank(fmt::format("the members of {}, {} bytes, each as {{f32: 0.5}}, an array or a texture", parameter,
                             type->bytes)) +
           ']';
  return blank(parameter);
}

std::string launch_text(const std::string& kernel, const Declaration& declaration, const std::vector<Type>& types,
                        const Hints& hints) {
  std::vector<std::string> arguments;
  const bool has_names = types.empty() || declaration.parameters.size() == types.size();
  for (std::size_t i = 0; i < (has_names ? declaration.parameters.size() : types.size()); ++i) {
    const std::string by_type = types.empty()
                                    ? ""
                                    : (types[i].name == "unsigned long long" ? "cudaTextureObject_t" : types[i].name) +
                                          fmt::format(" argument{}", i + 1);
    arguments.push_back(
        blank_for(has_names ? declaration.parameters[i] : by_type, types.empty() ? nullptr : &types[i], hints));
  }
  std::vector<std::string> values;
  values.reserve(hints.constants.size());
  for (const std::string& name : hints.constants)
    values.push_back(json_text(name) + ": " + blank("its numbers, a .npy file or a texture"));
  const int most_threads = hints.most_threads.value_or(1024);
  return fmt::format(
      "{{\n  \"kernel\": {},\n  \"threads\": \"<WxH>\",\n  \"block\": {},\n  \"arguments\": [\n    {}\n  "
      "]{}\n}}\n",
      json_text(kernel), blank(fmt::format("as you launch it, up to {} threads: WxH", most_threads)),
      join(arguments, ",\n    "),
      values.empty() ? "" : ",\n  \"constants\": {\n    " + join(values, ",\n    ") + "\n  }");
}

}  // namespace

Compiled compile_bare(const UsersSource& source, Compiler& compiler) {
  Compiled bare = compiler.compile_first({});
  if (bare.error.empty()) return bare;
  throw InputError(printable_lines(fmt::format(
      "{} doesn't compile with {}:\n{}\n{}", source.files().front().path.string(), compiler.name(), bare.error,
      compiler.name() == "nvcc" ? "Mend that, or give the -I and -D that your own build has."
                                : "A file with host code needs nvcc, which was not found: put it on PATH. Otherwise "
                                  "mend that, or give -I and -D.")));
}

std::string kernels_text(const UsersSource& source, const std::string& ptx) {
  std::vector<std::string> names = names_in(ptx).kernels;
  for (const std::string& name : templates_in(source, names)) names.push_back("the template " + name);
  return names.empty() ? "It has no __global__ function." : printable("It has " + join(names, ", ") + '.');
}

void refuse_overloads(const UsersSource& source, const std::string& ptx, const std::string& kernel) {
  if (std::ranges::count(names_in(ptx).kernels, kernel) < 2) return;
  throw InputError(
      printable(fmt::format("{} has several kernels named {}, and a launch file cannot tell them apart. Give the one "
                            "that you mean a name of its own.",
                            source.files().front().path.string(), kernel)));
}

void list_kernels(const UsersSource& source, Compiler& compiler, const std::string& kernel) {
  const std::string file = printable(source.files().front().path.string());
  const std::string ptx = compile_bare(source, compiler).ptx;
  const std::vector<std::string> compiled = names_in(ptx).kernels;
  std::vector<std::string> all = templates_in(source, compiled);
  all.insert(all.begin(), compiled.begin(), compiled.end());
  if (all.empty()) throw InputError(file + " has no __global__ function. Name the file that defines your kernel.");
  tell(fmt::format("{} has {}:", file, counted(all.size(), "kernel")));
  const auto is_overloaded = [&](const std::string& name) { return std::ranges::count(all, name) > 1; };
  for (const std::string& name : all)
    tell(printable(fmt::format("  {}({})", name,
                               is_overloaded(name) ? "..." : join(source.declaration_of(name).parameters, ", "))));

  const auto reads = std::ranges::find_if(all, [&](const std::string& name) {
    return !is_overloaded(name) && std::ranges::any_of(source.declaration_of(name).parameters, takes_texture);
  });
  const std::string chosen = !kernel.empty() ? kernel : reads != all.end() ? *reads : all.front();
  refuse_overloads(source, ptx, chosen);
  const bool is_template = kernel.empty() && std::ranges::count(compiled, chosen) == 0;
  const Compiled typed =
      is_template || !is_name(chosen) ? Compiled() : compiler.compile_first(wrapping_with_types({{chosen}}));
  if (typed.ptx.empty() && !kernel.empty())
    throw InputError(
        fmt::format("--set kernel: {} has no kernel {}. Name one of those above, with any template's arguments.", file,
                    in_quotes(kernel)));
  Hints hints{{}, names_in(ptx).variables, {}};
  if (!typed.ptx.empty()) {
    const std::string symbol = symbol_of(typed.ptx, 0);
    hints = {paths_read_by(typed.ptx, symbol), unset_constants_of(typed.ptx, symbol),
             thread_bound_of(typed.ptx, symbol)};
  }
  tell(printable(fmt::format("This is a launch file for {}. Save it, fill in each <...>, and give it with --launch.{}",
                             chosen, all.size() > 1 || is_template ? " --set kernel=NAME prints another's." : "")));
  fmt::print("{}", launch_text(is_template ? fmt::format("<{}, with its namespace and arguments>", chosen) : chosen,
                               source.declaration_of(chosen), types_of(typed.ptx, 0), hints));
}

}  // namespace texbench::own
