#include "commands/advise/kernel/launch_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "commands/advise/kernel/values.hpp"
#include "config/sweep.hpp"
#include "support/decode.hpp"
#include "support/files.hpp"
#include "support/regex.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

const Vocabulary& launch_keys() {
  static const Vocabulary keys({"kernel", "threads", "grid", "block", "shared_bytes", "arguments", "constants"});
  return keys;
}

void refuse_blanks(const Field& field) {  // NOLINT(misc-no-recursion): JSON is at most 64 deep
  if (field.json.is_string() && Regex("^<.*>$").is_found_in(field.json.get<std::string>()))
    field.refuse(in_quotes(field.json.get<std::string>()) + " is still to be filled in.");
  for (std::size_t i = 0; const Node child : Node(field.json)) refuse_blanks({child.json(), &field, child.key(), i++});
}

std::string name_from(const Field& field, const std::string& text) {
  const std::string name(without_outer_blanks(text));
  if (!is_name(name)) field.refuse(in_quotes(text) + " is no name. Write it as C++ does, such as scene::render<4>.");
  return name;
}

Dim3 dimensions_of(const Field& field) {
  const Extent sides = extent_in(field);
  return Dim3(sides.x, sides.y, sides.z);
}

void read_shape(const KeyedFields& fields, const Field& whole, Launch& launch) {
  if (fields.has("threads") == fields.has("grid"))
    whole.refuse(R"(give either "threads", which whole blocks will cover, or "grid".)");
  (fields.has("grid") ? launch.grid : launch.threads) =
      dimensions_of(fields.get(fields.has("grid") ? "grid" : "threads"));
  if (fields.has("shared_bytes")) launch.shared_bytes = fields.get("shared_bytes").integer(0, 1 << 20);
  const Field block = fields.get("block");
  if (folded(Node(block.json).text()) == "auto") {
    if (launch.grid)
      block.refuse(R"(auto needs "threads" in place of "grid", since each shape has a grid of its own.)");
    return;
  }
  const Dim3 shape = launch.block.emplace(dimensions_of(block));
  if (1.0 * shape.x * shape.y * shape.z > 1024 || shape.z > 64)
    block.refuse("a block has at most 1024 threads, and 64 along z. Give a smaller one.");
  if (const Dim3 grid = launch.grid_for(shape); std::max(grid.y, grid.z) > 65535)
    whole.refuse("a grid has at most 65535 blocks along y and z. Give fewer threads, or a taller block.");
}

}  // namespace

bool is_name(const std::string& text) {
  return Regex(R"(^(::)?[A-Za-z_][\w:]*( ?<[\w:<>, *.()+-]*>)?(?![^]))").is_found_in(text);
}

LaunchFile::LaunchFile(std::filesystem::path file)
    : file_(std::move(file)),
      label_(printable(file_.string())),
      json_(parse_loose_json(to_utf8(read_file(file_, max_config_bytes), label_), label_)) {
  const Field whole{json_, nullptr, label_};
  if (!json_.is_object()) whole.expect("a launch in braces");
  const KeyedFields fields(whole, launch_keys());
  refuse_blanks(whole);
  const Field kernel = fields.get("kernel");
  if (!kernel.json.is_string()) kernel.expect("the kernel's name");
  names_.kernels = {name_from(kernel, kernel.json.get<std::string>())};
  if (!fields.has("constants")) return;
  const Field constants = fields.get("constants");
  if (!constants.json.is_object()) constants.expect("each variable's name and value, in braces");
  for (const Node one : Node(constants.json)) {
    std::string name = name_from(constants, std::string(one.key()));
    if (std::ranges::count(names_.variables, name) > 0)
      constants.refuse(in_quotes(name) + " is there twice. Give it once.");
    names_.variables.push_back(std::move(name));
  }
}

Launch LaunchFile::read(const std::string& ptx, const Declaration& declaration) const {
  const Field whole{json_, nullptr, label_};
  const KeyedFields fields(whole, launch_keys());
  Launch launch;
  launch.kernel = names_.kernels.front();
  launch.files = {file_};
  read_shape(fields, whole, launch);
  const std::string symbol = symbol_of(ptx, 0);
  if (!is_kernel(ptx, symbol))
    fields.get("kernel").refuse(in_quotes(launch.kernel) + " is not __global__. Name the kernel that calls it.");
  const Dim3 block = launch.block.value_or(Dim3());
  if (const auto bound = thread_bound_of(ptx, symbol); bound && std::cmp_greater(block.x * block.y * block.z, *bound))
    fields.get("block").refuse(
        fmt::format("the kernel's __launch_bounds__ allow {} threads. Give a smaller one.", *bound));

  const std::vector<Type> types = types_of(ptx, 0);
  const Field arguments = fields.get("arguments");
  const bool has_names = declaration.parameters.size() == types.size();
  std::vector<std::string> shown;
  shown.reserve(types.size());
  for (std::size_t i = 0; i < types.size(); ++i) shown.push_back(has_names ? declaration.parameters[i] : types[i].name);
  if (!arguments.json.is_array()) arguments.expect("a list, in the kernel's order");
  if (arguments.json.size() != types.size()) {
    arguments.refuse(
        printable(fmt::format("{} takes {}, and the list has {}. Give one for each of ({}).", launch.kernel,
                              counted(types.size(), "argument"), arguments.json.size(), join(shown, ", "))));
  }
  ValueReader values(launch, file_.parent_path());
  for (std::size_t i = 0; i < types.size(); ++i) {
    const std::string name = has_names ? name_in(shown[i]) : "";
    const std::string key = fmt::format("argument {} ({})", i + 1, shown[i]);
    const Field field{arguments.json[i], &whole, key};
    const Blob& blob = launch.arguments.emplace_back(
        values.read(field, types[i], name.empty() ? fmt::format("argument{}", i + 1) : name));
    const bool is_texture = blob.bytes.size() == 8 && blob.patches.size() == 1 && blob.patches[0].is_texture;
    if (is_texture && types[i].kind == 'u') launch.textures.back().argument = i;
    if (!is_texture && Regex(R"(\b(cudaTextureObject_t|CUtexObject)\b[^*]*$)").is_found_in(shown[i]))
      field.expect(R"(a texture, such as {"texture": "f32", "extent": "640x480"})");
  }
  if (fields.has("constants")) {
    const Field constants = fields.get("constants");
    for (std::size_t i = 0; const Node one : Node(constants.json)) {
      const std::string& name = names_.variables[i];
      launch.constants.push_back(
          {name, values.read({one.json(), &constants, one.key()}, types_of(ptx, ++i).at(0), name)});
    }
  }
  if (launch.textures.empty())
    arguments.refuse(
        R"(there is no texture, so nothing to decide. Write the kernel with one, and give it as {"texture": ...}.)");
  if (launch.arrays.size() > most_arrays)
    whole.refuse(fmt::format("there are over {} arrays and textures. Give fewer.", most_arrays));
  return launch;
}

}  // namespace texbench::own
