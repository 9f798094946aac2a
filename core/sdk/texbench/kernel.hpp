// Kernels of a plugin's device half, which the runner compiles for the GPU at hand. Needs no CUDA.
#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "texbench/host.hpp"

namespace texbench {

// The plugin's device half and the SDK's device headers. embed.py writes it.
std::span<const texbench_source> embedded_sources();

// Stands for a type among a kernel's template arguments. It must be declared in the device half.
template <class T>
struct TypeArgument {};
template <class T>
inline constexpr TypeArgument<T> type{};

namespace detail {

// As the compiler writes it at the end of this function's own name.
template <class T>
constexpr auto name_of_type() {
  constexpr std::string_view whole = __PRETTY_FUNCTION__;
  constexpr std::size_t start = whole.find("T = ") + 4;
  return whole.substr(start, whole.size() - 1 - start);
}

template <class T>
std::string template_argument(TypeArgument<T> /*type*/) {
  static_assert(name_of_type<T>().find("anonymous") == std::string_view::npos,
                "a type that a kernel uses must have a name that the runner can spell: take it out of the unnamed "
                "namespace");
  return std::string(name_of_type<T>());
}

template <class Value>
  requires std::is_integral_v<Value> || std::is_enum_v<Value>
std::string template_argument(Value value) {
  if constexpr (std::is_same_v<Value, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_enum_v<Value>) {
    return '(' + template_argument(type<Value>) + ')' + std::to_string(static_cast<std::int64_t>(value));
  } else {
    return std::to_string(value);
  }
}

// The spelling of a type or a value that is only known when running, such as `instance` gives.
struct Spelt {
  std::string text;
};
inline std::string template_argument(const Spelt& spelt) { return spelt.text; }

}  // namespace detail

// "name<arguments...>", itself good as a template argument. Each is a whole number, a bool, an enumerator, `type<T>` or
// another instance.
template <class... Arguments>
detail::Spelt instance(std::string name, const Arguments&... arguments) {
  if constexpr (sizeof...(Arguments) > 0) {
    const char* before = "<";
    ((name.append(before).append(detail::template_argument(arguments)), before = ", "), ...);
    name += '>';
  }
  return {std::move(name)};
}

// One file of the device half, or several, by the names that #include would give them.
struct Includes {
  Includes(const char* file) { add(file); }  // NOLINT(*-explicit-constructor)
  Includes(std::initializer_list<const char*> files) {
    for (const char* file : files) add(file);
  }
  void add(std::string_view file) { text.append("#include \"").append(file).append("\"\n"); }

  std::string text;
};

// Good until the job ends.
class Kernel {
 public:
  Kernel() = default;
  explicit Kernel(const texbench_kernel& loaded) : loaded_(&loaded) {}

  // The __global__ function `name`, with these template arguments: Kernel(host, "blur.cuh", "blur", path, radius).
  template <class... Arguments>
  Kernel(const Host& host, const Includes& includes, const char* name, const Arguments&... arguments) {
    const std::string whole = instance(name, arguments...).text;
    const auto sources = embedded_sources();
    loaded_ = &host.kernel({sizeof(texbench_kernel_request), static_cast<std::uint32_t>(sources.size()), sources.data(),
                            includes.text.c_str(), whole.c_str()});
  }

  // The runner's handle. While kernels are only being named, it holds nothing.
  [[nodiscard]] const texbench_kernel& loaded() const {
    if (loaded_ == nullptr) throw std::runtime_error("a kernel is launched that choose_kernels has not chosen");
    return *loaded_;
  }

 private:
  const texbench_kernel* loaded_ = nullptr;
};

// With dynamic shared memory.
template <class... Arguments>
void launch_sharing(const Host& host, Kernel kernel, Dim3 grid, Dim3 block, std::size_t shared_bytes,
                    const Arguments&... arguments) {
  static_assert((std::is_trivially_copyable_v<Arguments> && ...), "a kernel's arguments must be plain data");
  const std::array<const void*, sizeof...(Arguments)> pointers{static_cast<const void*>(&arguments)...};
  const std::array<std::uint32_t, sizeof...(Arguments)> sizes{sizeof(Arguments)...};  // NOLINT(*-sizeof-expression)
  host.launch(kernel.loaded(), {sizeof(texbench_kernel_launch),
                                {grid.x, grid.y, grid.z},
                                {block.x, block.y, block.z},
                                static_cast<std::uint32_t>(shared_bytes),
                                pointers.data(),
                                sizes.data(),
                                sizeof...(Arguments)});
}

// Each argument must have its parameter's very type: nothing converts an int to a float here.
template <class... Arguments>
void launch(const Host& host, Kernel kernel, Dim3 grid, Dim3 block, const Arguments&... arguments) {
  launch_sharing(host, kernel, grid, block, 0, arguments...);
}

}  // namespace texbench
