// A recipe: one way to do a whole job, as source text and a list of what to allocate and launch. Execution times it,
// and `emitted_files` writes it out as a program, so what is handed over is what was timed.
#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "recipe/form.hpp"
#include "recipe/text.hpp"

namespace texbench::recipe {

// Of all that is emitted, so that its names keep out of the user's way.
inline constexpr auto kernel_namespace = "tuned";

struct Buffer {
  // The user's program holds inputs and outputs. A table is the kernel's own.
  enum class Role : std::uint8_t { input, output, table };

  std::string name;
  Role role;
  std::string type;  // of an element
  std::int64_t count;
  int element_bytes;
  std::string note;
  std::shared_ptr<const std::vector<float>> numbers{};  // of an input that no kernel makes

  [[nodiscard]] std::int64_t bytes() const { return count * element_bytes; }
};

struct Stored {
  Form form;
  std::string source;  // a buffer
  // One copy of the form for each, where one texture cannot hold all: how many of the source's elements precede it.
  std::vector<std::int64_t> offsets{0};
  bool is_charged = true;  // a small table's copy isn't
};

// Lets the copy engine of sm_90 fetch boxes of a buffer's rows.
struct TensorMap {
  std::string name, buffer;
  std::int64_t row_bytes, rows;
  int box_bytes, box_rows;
};

struct Argument {
  enum class Kind : std::uint8_t { number, seed, buffer, handle, memory, tensor_map };

  Kind kind;
  std::string text{};  // the number as C++ writes it, or the name of the buffer, the form or the map
  std::size_t copy = 0;
  std::uint64_t bits = 0;
  std::uint32_t bytes = 8;
};

// An int, a std::int64_t, a float or a double, as the kernel's parameter is.
template <class Number>
Argument number(Number value) {
  Argument argument{.kind = Argument::Kind::number, .text = literal(value), .bytes = sizeof value};
  std::memcpy(&argument.bits, &value, sizeof value);
  return argument;
}
inline Argument seed() { return {.kind = Argument::Kind::seed, .bytes = 4}; }
inline Argument buffer(std::string name) { return {Argument::Kind::buffer, std::move(name)}; }
inline Argument handle(std::string form, std::size_t copy = 0) {
  return {Argument::Kind::handle, std::move(form), copy};
}
// That a form is read from, unless it is an array.
inline Argument memory(std::string form) { return {Argument::Kind::memory, std::move(form)}; }
inline Argument tensor_map(std::string name) { return {Argument::Kind::tensor_map, std::move(name)}; }

struct Launch {
  std::string kernel;
  Dim3 grid, block;
  std::vector<Argument> arguments;
  std::size_t shared_bytes = 0;
};

// What an untimed kernel uses of the timed one's file. The less it does, the more contenders share its machine code.
enum class Uses : std::uint8_t { nothing, job, readers };

struct Helper {
  std::string source;  // may use source/support.cuh
  Uses uses;
  Launch launch;
};

// A kernel made from source/check.cuh.
struct Check {
  std::string source;
  Uses uses;
  std::string kernel;
  std::vector<Argument> arguments;  // the output, and what `expect` takes
  std::int64_t outputs;
  double taps_each;  // the work of one
  double tolerance;

  // How many outputs to recompute, where `taps` is the work that is affordable.
  [[nodiscard]] std::int64_t count_within(double taps) const;
  static constexpr double thorough_taps = 0x1p27;
  static constexpr unsigned blocks = 1024, threads = 128;
};

struct Recipe {
  std::string variant;  // in a few words, and unlike the others'
  std::string job;      // constants, and what the timed kernel shares with its check
  std::string kernel;   // opens with a comment on its idea
  std::string store;    // source/store.cuh, if the kernel calls that
  std::vector<Buffer> buffers;
  std::vector<Stored> forms;
  std::vector<TensorMap> tensor_maps;
  std::vector<Helper> making;     // of the inputs
  std::vector<Helper> arranging;  // of the tables
  std::vector<Launch> pass;       // all of one kernel, in one block shape
  std::vector<Check> checks;
  // A bound on a long sum could hide a wrong read, so these have the same kernel deliver single lookups.
  std::vector<Launch> narrow_pass;
  std::vector<Check> narrow_checks;

  [[nodiscard]] std::string readers() const;
  // All that the timed kernel is compiled from, and a helper.
  [[nodiscard]] std::string kernel_file() const;
  [[nodiscard]] std::string helper_file(const std::string& source, Uses uses) const;
};

// A whole source file with `create`, `upload`, `read` and `destroy` for each form.
std::string setup_code(const std::string& heading, const std::vector<Form>& forms);

// kernel.cuh, setup.cuh, check.cuh, main.cu and any data, by name. `heading` is a comment for the top of main.cu.
std::map<std::string, std::string> emitted_files(const Recipe& recipe, const std::string& heading, bool is_cold);

}  // namespace texbench::recipe
