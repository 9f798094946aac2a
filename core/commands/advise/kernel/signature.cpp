#include "commands/advise/kernel/signature.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "commands/advise/kernel/fragments.hpp"
#include "support/regex.hpp"
#include "support/spelling.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

constexpr std::size_t places_each = 10000;

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  // As the file itself would write it.
  return Regex(R"(\(anonymous namespace\)::|\b_INTERNAL_\w+::)").replaced(text ? text.get() : symbol, [](auto) {
    return "";
  });
}

std::vector<std::string> matches(const std::string& pattern, std::string_view text) {
  std::vector<std::string> found;
  Regex(pattern).each_match(text, [&](std::string_view one) { found.emplace_back(one); });
  return found;
}

std::vector<std::string> kernel_symbols(const std::string& ptx) {
  // A declaration has its bracket on the next line.
  return matches(R"((?<=\.entry )[\w$]+(?=\())", ptx);
}

std::string scalars_text() {
  std::string text;
  const auto add = [&](const std::string& type, char kind, const std::string& scalar) {
    text += fmt::format(
        "template <> struct texbench_scalar<{}, false> {{ static constexpr int kind = '{}', bytes = sizeof({}); }};\n",
        type, kind, scalar);
  };
  const auto add_with_vectors = [&](const std::string& scalar, char kind, const std::string& stem) {
    add(scalar, kind, scalar);
    for (int count = 1; count <= 4; ++count) add(stem + std::to_string(count), kind, scalar);
  };
  for (const std::string size : {"char", "short", "int", "long", "long long"}) {
    add_with_vectors("signed " + size, 'i', size == "long long" ? "longlong" : size);
    add_with_vectors("unsigned " + size, 'u', size == "long long" ? "ulonglong" : 'u' + size);
  }
  for (const char* real : {"float", "double"}) add_with_vectors(real, 'f', real);
  add("char", 'i', "char"), add("bool", 'b', "bool"), add("dim3", 'u', "unsigned");
  add("__half", 'f', "short"), add("__half2", 'f', "short");
  return text;
}

// The kernel's body, and those of all functions but the stand-ins.
std::string code_of(const std::string& ptx, const std::string& kernel_symbol) {
  std::string code;
  bool is_wanted = false;
  const Regex start(R"(^[.\w ]*\.(entry|func) )");
  for (const std::string& line : split(ptx, '\n')) {
    if (line.starts_with('.') && start.is_found_in(line)) {
      is_wanted = line.find(".entry ") == std::string::npos ? line.find("redirected_") == std::string::npos
                                                            : line.find(' ' + kernel_symbol + '(') != std::string::npos;
    }
    if (is_wanted && !line.starts_with('.')) code += line + '\n';
  }
  return code;
}

// All of them, if `code` is empty.
std::vector<std::string> constants_read_by(const std::string& code, const std::string& ptx) {
  std::vector<std::string> names;
  for (const std::string& line : matches(R"(\.const \.align \d+ \.\w+ [\w$]+(?=(\[\d+\])?;))", ptx)) {
    const std::string symbol = line.substr(line.rfind(' ') + 1);
    if (code.empty() || !matches(R"(\n\s+[a-z][^\n]*[ \[]\Q)" + symbol + R"(\E(?![\w$]))", code).empty())
      names.push_back(demangled(symbol));
  }
  return names;
}

}  // namespace

// With no cast, which NVRTC would take for dynamic initialization.
std::string addresses_text(const Names& names) {
  std::string text;
  std::size_t number = 0;
  for (const auto* list : {&names.kernels, &names.variables}) {
    for (const std::string& name : *list)
      text += fmt::format("extern \"C\" {{ __device__ auto* texbench_address_{} = &{}; }}\n", number++, name);
  }
  return text;
}

Wrapping wrapping_with_types(const Names& names) {
  std::vector<std::string> facts;
  facts.reserve(names.kernels.size() + names.variables.size());
  for (const std::string& name : names.kernels)
    facts.push_back(fmt::format("decltype(texbench_parameters<{}>(&{}))", facts.size() * places_each, name));
  for (const std::string& name : names.variables)
    facts.push_back(fmt::format("texbench_fact<{}, decltype({})>::is", facts.size() * places_each, name));
  return {fragments().provide("scalars", scalars_text()).expand("probes.cuh"),
          addresses_text(names) +
              fmt::format("extern \"C\" {{ __device__ auto* texbench_types = &texbench_probe<void (*)({})>; }}\n",
                          join(facts, "*, ") + (facts.empty() ? "" : "*"))};
}

std::string symbol_of(const std::string& ptx, std::size_t number) {
  const auto found = matches(fmt::format(R"(\btexbench_address_{} = (generic\()?[\w$]+)", number), ptx);
  if (found.empty()) throw std::runtime_error("the compiler left out a name that the launch file gives");
  return found.front().substr(found.front().find_last_of(" (") + 1);
}

std::vector<Type> types_of(const std::string& ptx, std::size_t number) {
  std::vector<Type> types;
  for (const std::string& symbol : kernel_symbols(ptx)) {
    if (symbol.find("texbench_probe") == std::string::npos) continue;
    for (const std::string& fact : matches(R"(texbench_is(<(?:[^<>]++|(?1))*>))", demangled(symbol))) {
      std::istringstream fields(fact.substr(fact.find('<') + 1, fact.size() - fact.find('<') - 2));
      std::array<std::size_t, 6> numbers{};
      for (std::size_t& one : numbers) (fields >> one).ignore(2);
      const auto [place, bytes, alignment, pointer, kind, scalar_bytes] = numbers;
      std::string name;
      std::getline(fields, name);
      if (place / places_each == number)
        types.push_back({std::string(without_outer_blanks(name)), bytes, pointer > 0, pointer == 2,
                         static_cast<char>(kind), scalar_bytes, alignment});
    }
  }
  return types;
}

Names names_in(const std::string& ptx) {
  Names names{{}, constants_read_by("", ptx)};
  for (const std::string& symbol : kernel_symbols(ptx)) {
    if (symbol.find("texbench_probe") != std::string::npos) continue;
    names.kernels.push_back(
        Regex(R"(^void |(\((?:[^()]++|(?1))*\))$)").replaced(demangled(symbol), [](auto) { return ""; }));
  }
  return names;
}

std::vector<std::string> unset_constants_of(const std::string& ptx, const std::string& kernel_symbol) {
  return constants_read_by(code_of(ptx, kernel_symbol), ptx);
}

std::optional<int> thread_bound_of(const std::string& ptx, const std::string& kernel_symbol) {
  const auto found = matches(R"(\.entry \Q)" + kernel_symbol + R"(\E\([^{;]*?\.maxntid \K\d+)", ptx);
  return found.empty() ? std::nullopt : std::optional(std::stoi(found.front()));
}

std::vector<std::string> paths_read_by(const std::string& ptx, const std::string& kernel_symbol) {
  constexpr std::array<std::pair<const char*, const char*>, 8> instructions{{{"tex1dfetch", R"(1d\.v4\.\w+\.s32)"},
                                                                             {"tex1d", R"(1d\.v4\.\w+\.f32)"},
                                                                             {"tex2d", R"(2d\.)"},
                                                                             {"tex3d", R"(3d\.)"},
                                                                             {"tex1d_layered", R"(a1d\.)"},
                                                                             {"tex2d_layered", R"(a2d\.)"},
                                                                             {"cubemap", R"(cube\.)"},
                                                                             {"cubemap_layered", R"(acube\.)"}}};
  const std::string code = code_of(ptx, kernel_symbol);
  std::vector<std::string> paths;
  for (const auto& [path, ending] : instructions) {
    if (Regex(std::string(R"([\s{;](tex|tld4)(\.[a-z]+)?\.)") + ending).is_found_in(code)) paths.emplace_back(path);
  }
  return paths;
}

bool is_kernel(const std::string& ptx, const std::string& symbol) {
  return std::ranges::count(kernel_symbols(ptx), symbol) > 0;
}

bool has_unseen_reads(const std::string& ptx, const std::string& kernel_symbol) {
  return !matches(R"([\s{;](tex|tld4|txq)\.)", code_of(ptx, kernel_symbol)).empty();
}

}  // namespace texbench::own
