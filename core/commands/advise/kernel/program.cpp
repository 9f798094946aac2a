#include "commands/advise/kernel/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/kernel/fragments.hpp"
#include "recipe/checks.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

using Files = std::map<std::string, std::string>;

std::string dimensions(Dim3 sides) { return fmt::format("dim3({}, {}, {})", sides.x, sides.y, sides.z); }

// C++20 has a lerp of its own, which clashes with one that older files define.
std::string renamings(const UsersSource& source) {
  const auto has = [&](const char* text) {
    return std::ranges::any_of(source.files(),
                               [&](const auto& file) { return file.text.find(text) != std::string::npos; });
  };
  return has(" lerp(") && !has("std::lerp") ? "#define lerp your_lerp\n" : "";
}

// The statements of source/main.cuh, where arrays are array0, array1 and so on.
class Statements {
 public:
  Statements(const Study& study, Files& files) : study_(study), launch_(study.launch), files_(files) {}

  [[nodiscard]] std::string noise_kernels() const {
    std::string text;
    for (const auto& [name, source] : noise_) text += source + '\n';
    return text;
  }

  std::string making() {
    for (std::size_t i = 0; i < launch_.arrays.size(); ++i) make_array(i);
    for (std::size_t i = 0; const Texture& texture : launch_.textures) {
      add("redirect::{}::Data texture{};", texture.form.name, i);
      add("CHECK(create(texture{}, static_cast<const redirect::{}::Source*>(array{})));", i++, texture.form.name,
          texture.array);
    }
    for (std::size_t i = 0; i < launch_.arrays.size(); ++i) {
      if (const auto& content = launch_.arrays[i].content) patch(fmt::format("array{}", i), *content);
    }
    for (std::size_t i = 0; const auto& [name, value] : launch_.constants) {
      const std::string memory = fmt::format("variable{}", i);
      add("void* {};  // {}", memory, name);
      add("CHECK(cudaGetSymbolAddress(&{}, variables[{}]));", memory, i++);
      load(memory, value.bytes), patch(memory, value);
      if (study_.findings.needs_restoring) add("CHECK(keep(job, {}, {}));", memory, value.bytes.size());
    }
    for (const Blob& argument : launch_.arguments) {
      std::string bytes;
      for (const char byte : argument.bytes) bytes += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      add("job.arguments.emplace_back(\"{}\", {});", bytes, argument.bytes.size());
      patch("job.arguments.back().data()", argument);
    }
    for (const std::size_t array : study_.findings.needs_restoring ? study_.outputs() : std::vector<std::size_t>())
      add("CHECK(keep(job, array{}, {}));", array, launch_.arrays[array].bytes());
    return std::exchange(text_, {});
  }

  std::string checking() {
    for (const std::size_t array : study_.outputs()) {
      const Array& own = launch_.arrays[array];
      files_[fmt::format("exact{}.bin", array)] = read_file(study_.exact_file(array), own.bytes());
      add(R"(CHECK(compare(array{0}, {1}, '{2}', {3}, {4}, "exact{0}.bin", program, max_error));)", array, own.bytes(),
          own.element.kind, own.element.bytes, recipe::literal(study_.findings.arrays.at(array).range));
    }
    return std::exchange(text_, {});
  }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += "  " + fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  void load(const std::string& memory, const std::string& bytes) {
    files_[memory + ".bin"] = bytes;
    add(R"(CHECK(load({0}, {1}, "{0}.bin", program));)", memory, bytes.size());
  }

  void patch(const std::string& memory, const Blob& blob) {
    for (const auto& [offset, is_texture, index] : blob.patches)
      add("CHECK(patch({}, {}, {}));", memory, offset,
          is_texture ? fmt::format("argument(texture{})", index) : fmt::format("array{}", index));
  }

  void make_array(std::size_t number) {
    const Array& array = launch_.arrays[number];
    const std::string memory = fmt::format("array{}", number);
    add("void* {};  // {}: {}", memory, array.name, array.element.name);
    add("CHECK(allocate({}, {}));", memory, array.bytes());
    if (array.content) return load(memory, array.content->bytes);
    if (!array.is_noise()) return add("CHECK(cudaMemset({}, 0, {}));", memory, array.bytes());
    const Scalar scalar = array.element.scalar.value_or(Scalar::u8);
    const recipe::Helper noise = recipe::make_noise(std::string(spelling(scalar)), scalar, 0);
    noise_[noise.launch.kernel] = noise.source;
    add("{}<<<1024, 256>>>({}, {}, {});", noise.launch.kernel, memory, array.numbers, number + 1);
  }

  const Study& study_;
  const Launch& launch_;
  Files& files_;
  Files noise_;
  std::string text_;
};

}  // namespace

Files program_files(const Study& study, const UsersSource& source, const Choice& choice, const Measured& measured,
                    const char* standard_option) {
  const Launch& launch = study.launch;
  Files files{{"redirect.cuh", whole_header(launch, study.plan_for(choice), source.declaration_of(launch.kernel))}};
  for (auto& [name, text] : source.flattened()) files["source/" + name] = std::move(text);

  double tolerance = (1.5 * measured.max_error.value_or(0)) + 1e-5;
  for (const std::size_t array : study.outputs()) tolerance += 3 * study.findings.arrays.at(array).between_runs.largest;
  Statements statements(study, files);
  recipe::Template harness = fragments();
  harness.provide("making", statements.making()).provide("checking", measured.max_error ? statements.checking() : "");
  harness.provide("noise", statements.noise_kernels()).set("FILES").set("COLD", measured.is_cold);
  harness.set("CHECKS", measured.max_error.has_value()).set("RESTORES", study.findings.needs_restoring);
  harness.define("GRID", dimensions(launch.grid_for(measured.block))).define("BLOCK", dimensions(measured.block));
  harness.define("SHARED_BYTES", std::to_string(launch.shared_bytes))
      .define("TOLERANCE", fmt::format("{:.3e}", tolerance));
  files["harness.cuh"] =
      "// Launches the kernel as the launch file says, checks it and times it. Your own program needs none of this.\n" +
      fragments().expand("difference.hpp") + '\n' + harness.expand("main.cuh");

  std::vector<std::string> variables;
  variables.reserve(launch.constants.size());
  for (const Constant& constant : launch.constants) variables.push_back("(const void*)&" + constant.name);
  files["main.cu"] = fmt::format(
      R"(// Times and checks your kernel with redirect.cuh. The folder `source` has copies of your files.
//
//   nvcc -O3 {} -arch=native main.cu && ./a.out
#include "redirect.cuh"
#include "harness.cuh"

#pragma nv_diag_suppress implicit_return_from_non_void_function
#pragma GCC diagnostic ignored "-Wreturn-type"
{}#define main your_main
#include "source/{}"
#undef main

int main(int, char** texbench_words) {{ return harness::run((const void*)&{}, {{{}}}, texbench_words[0]); }}
)",
      standard_option, source.defines() + renamings(source), source.files().front().flat_name, launch.kernel,
      join(variables, ", "));
  return files;
}

}  // namespace texbench::own
