// A recipe as text.
#include <algorithm>

#include "recipe/recipe.hpp"

namespace texbench::recipe {
namespace {

using Role = Buffer::Role;

// Of the struct Job: "luma_input_data" for the form luma::input.
std::string member_for(std::string form) {
  if (const auto at = form.find("::"); at != std::string::npos) form.replace(at, 2, "_");
  return form + "_data";
}

// Breaks a statement after commas, to fit the page.
std::string statement(const std::string& code) {
  constexpr std::size_t page_columns = 120;
  std::string line = "  " + code + ';';
  std::string text;
  while (line.size() > page_columns && line.rfind(", ", page_columns - 1) != std::string::npos) {
    const std::size_t end = line.rfind(", ", page_columns - 1) + 1;
    text += line.substr(0, end) + '\n';
    line = "     " + line.substr(end);
  }
  return text + line + '\n';
}

std::string dimensions(Dim3 sides) {
  const auto side = [](unsigned count) { return std::to_string(count); };
  if (sides.y == 1 && sides.z == 1) return side(sides.x);
  return "dim3(" + joined({side(sides.x), side(sides.y), sides.z > 1 ? side(sides.z) : ""}) + ')';
}

class Writer {
 public:
  explicit Writer(const Recipe& recipe) : recipe_(recipe) {}

  [[nodiscard]] std::string setup_file() const {
    std::string forms;
    for (const Stored& stored : recipe_.forms) forms += setup_source(stored.form) + '\n';
    for (const Helper& helper : recipe_.arranging) forms += helper.source + '\n';
    std::string pass;
    for (const Launch& launch : recipe_.pass) pass += launch_text(launch, "stream");
    Template source;
    source.set("TENSOR_MAPS", !recipe_.tensor_maps.empty()).provide("forms", forms).provide("pass", pass);
    source.provide("given", members(true)).provide("own", members(false));
    source.provide("creating", creating()).provide("destroying", destroying());
    return "// Sets the kernel's data up, and launches it.\n#pragma once\n\n#include \"kernel.cuh\"\n\n" +
           source.expand("job.cuh");
  }

  [[nodiscard]] std::string check_file() const {
    std::string text = Template().expand("support.cuh");
    for (const Helper& helper : recipe_.making) text += '\n' + helper.source;
    for (const Check& check : recipe_.checks) text += '\n' + check.source;
    return "// Makes inputs, and holds the outputs against double precision. Your own program needs none of this.\n"
           "#pragma once\n\n#include \"kernel.cuh\"\n\n" +
           in_namespace(kernel_namespace, text);
  }

  [[nodiscard]] std::string main_file(const std::string& heading, bool is_cold) const {
    std::string making;
    std::string checking;
    for (const Buffer& buffer : recipe_.buffers) {
      if (buffer.role == Role::table) continue;
      const std::string both = "job." + buffer.name + ", " + literal(buffer.bytes());
      making += statement("CHECK(allocate(" + both + "))");
      if (buffer.numbers) making += statement("CHECK(load(" + both + ", \"" + buffer.name + ".bin\", program))");
    }
    for (const Helper& helper : recipe_.making) making += launch_text(helper.launch);
    for (const Check& check : recipe_.checks) {
      Launch launch{check.kernel, Check::blocks, Check::threads, check.arguments};
      launch.arguments.insert(launch.arguments.end(), {number(check.count_within(Check::thorough_taps)),
                                                       seed(),
                                                       number(check.tolerance),
                                                       {Argument::Kind::number, "errors"}});
      checking += launch_text(launch);
    }
    Template source;
    source.set("COLD", is_cold).provide("making", making).provide("checking", checking);
    source.set("FILES", std::ranges::any_of(recipe_.buffers, [](const Buffer& one) { return one.numbers != nullptr; }));
    return heading + "//\n//   nvcc -O3 -std=c++20 -arch=native main.cu && ./a.out\n" +
           "#include \"check.cuh\"\n#include \"setup.cuh\"\n\n" + source.expand("main.cuh");
  }

 private:
  [[nodiscard]] std::string data_of(const std::string& form, std::size_t copy) const {
    const auto stored = std::ranges::find(recipe_.forms, form, [](const Stored& one) { return one.form.name; });
    return "job." + member_for(form) + (stored->offsets.size() > 1 ? '[' + std::to_string(copy) + ']' : "");
  }

  [[nodiscard]] std::string argument_text(const Argument& argument) const {
    using enum Argument::Kind;
    if (argument.kind == number) return argument.text;
    if (argument.kind == seed) return "seed";
    if (argument.kind == buffer || argument.kind == tensor_map) return "job." + argument.text;
    return data_of(argument.text, argument.copy) + (argument.kind == handle ? ".handle()" : ".memory");
  }

  [[nodiscard]] std::string launch_text(const Launch& launch, const std::string& stream = "") const {
    std::vector<std::string> arguments;
    arguments.reserve(launch.arguments.size());
    for (const Argument& argument : launch.arguments) arguments.push_back(argument_text(argument));
    const std::string shared = stream.empty() ? "" : std::to_string(launch.shared_bytes);
    return statement(launch.kernel + "<<<" +
                     joined({dimensions(launch.grid), dimensions(launch.block), shared, stream}) + ">>>(" +
                     joined(arguments) + ')');
  }

  [[nodiscard]] std::string members(bool given) const {
    Declarations members;
    for (const Buffer& buffer : recipe_.buffers) {
      if ((buffer.role != Role::table) == given)
        members.line("  " + buffer.type + "* " + buffer.name + ';', buffer.note);
    }
    if (given) return members.text();
    for (const auto& [form, source, offsets, is_charged] : recipe_.forms) {
      const std::string copies = offsets.size() > 1 ? '[' + std::to_string(offsets.size()) + ']' : "";
      members.line("  " + form.name + "::Data " + member_for(form.name) + copies + ';');
    }
    for (const TensorMap& map : recipe_.tensor_maps) members.line("  TensorMap " + map.name + ';');
    return members.text();
  }

  // A form that adds a fourth channel takes single channels, where one that reads in place takes whole texels.
  [[nodiscard]] std::string source_of(const Form& form, const std::string& source) const {
    const std::string type = form.name + "::Source";
    const bool fits =
        form.stored() == form.format || std::ranges::find(recipe_.buffers, source, &Buffer::name)->type == type;
    return fits ? "job." + source : "reinterpret_cast<const " + type + "*>(job." + source + ')';
  }

  [[nodiscard]] std::string creating() const {
    std::string text;
    for (const auto& [form, source, offsets, is_charged] : recipe_.forms) {
      for (std::size_t copy = 0; copy < offsets.size(); ++copy) {
        const std::string start = source_of(form, source) + (offsets[copy] > 0 ? " + " + literal(offsets[copy]) : "");
        text += statement("CHECK(" + form.name + "::create(" + data_of(form.name, copy) + ", " + start + "))");
      }
    }
    for (const auto& [name, buffer, row_bytes, rows, box_bytes, box_rows] : recipe_.tensor_maps) {
      const std::string sizes = joined({literal(row_bytes), literal(rows), literal(box_bytes), literal(box_rows)});
      text += statement("CHECK(describe_rows(&job." + name + ", job." + buffer + ", " + sizes + "))");
    }
    for (const Buffer& buffer : recipe_.buffers) {
      if (buffer.role == Role::table)
        text += statement("CHECK(cudaMalloc(&job." + buffer.name + ", " + literal(buffer.bytes()) + "))");
    }
    for (const Helper& helper : recipe_.arranging) text += launch_text(helper.launch);
    if (const Launch& first = recipe_.pass.front(); first.shared_bytes > 48 << 10) {
      text += statement("CHECK(cudaFuncSetAttribute(" + first.kernel +
                        ", cudaFuncAttributeMaxDynamicSharedMemorySize, " + std::to_string(first.shared_bytes) + "))");
    }
    return text;
  }

  [[nodiscard]] std::string destroying() const {
    std::string text;
    for (const Stored& stored : recipe_.forms) {
      for (std::size_t copy = 0; copy < stored.offsets.size(); ++copy)
        text += statement(stored.form.name + "::destroy(" + data_of(stored.form.name, copy) + ')');
    }
    for (const Buffer& buffer : recipe_.buffers) {
      if (buffer.role == Role::table) text += statement("cudaFree(job." + buffer.name + ')');
    }
    return text;
  }

  const Recipe& recipe_;
};

}  // namespace

std::string Recipe::readers() const {
  std::string text;
  for (const Stored& stored : forms) text += reader_source(stored.form) + '\n';
  return text;
}

std::string Recipe::kernel_file() const {
  const std::size_t comment = kernel.find("\n\n") + 1;
  return kernel.substr(0, comment) + "#ifndef TUNED_KERNEL_CUH\n#define TUNED_KERNEL_CUH\n\n" +
         in_namespace(kernel_namespace, readers() + store + job + kernel.substr(comment)) + "\n#endif\n";
}

std::string Recipe::helper_file(const std::string& source, Uses uses) const {
  return (uses == Uses::readers ? readers() : "") + (uses != Uses::nothing ? job : "") +
         Template().expand("support.cuh") + source;
}

std::string setup_code(const std::string& heading, const std::vector<Form>& forms) {
  std::string text = heading + setup_preamble();
  for (const Form& form : forms) text += '\n' + reader_source(form) + '\n' + setup_source(form);
  return text;
}

std::map<std::string, std::string> emitted_files(const Recipe& recipe, const std::string& heading, bool is_cold) {
  const Writer writer(recipe);
  std::map<std::string, std::string> files{{"kernel.cuh", recipe.kernel_file()},
                                           {"setup.cuh", writer.setup_file()},
                                           {"check.cuh", writer.check_file()},
                                           {"main.cu", writer.main_file(heading, is_cold)}};
  for (const Buffer& buffer : recipe.buffers) {
    if (buffer.numbers)
      files[buffer.name + ".bin"].assign(reinterpret_cast<const char*>(buffer.numbers->data()), buffer.bytes());
  }
  return files;
}

}  // namespace texbench::recipe
