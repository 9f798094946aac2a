#include "commands/advise/kernel/compiler.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <future>
#include <utility>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/regex.hpp"
#include "support/text.hpp"
#include "worker/child.hpp"

namespace texbench::own {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_output_bytes = std::size_t{1} << 30U;
constexpr auto register_limit = "--maxrregcount=64";

std::vector<fs::path> toolkits() {
  std::vector<fs::path> folders{variable("CUDA_HOME"), variable("CUDA_PATH"), "/usr/local/cuda"};
  std::erase(folders, fs::path());
  return folders;
}

// Empty if there is none.
std::string find_nvcc() {
  if (const std::string given = variable("TEXBENCH_NVCC"); !given.empty()) {
    if (given == "none" || access(given.c_str(), X_OK) == 0) return given == "none" ? "" : fs::absolute(given).string();
    throw InputError(
        fmt::format("TEXBENCH_NVCC is {}, which is no program. Give nvcc's file, or none.", in_quotes(given)));
  }
  std::vector<fs::path> folders;
  for (const std::string& folder : split(variable("PATH"), ':')) folders.emplace_back(folder);
  for (const fs::path& toolkit : toolkits()) folders.push_back(toolkit / "bin");
  const auto has_it = [](const fs::path& folder) {
    return folder.is_absolute() && access((folder / "nvcc").c_str(), X_OK) == 0;
  };
  const auto found = std::ranges::find_if(folders, has_it);
  return found == folders.end() ? "" : (*found / "nvcc").string();
}

// NVRTC has what these declare for a kernel built in, or nearly.
std::shared_ptr<const Sources> stand_ins() {
  std::vector<Sources::File> files;
  for (const char* name : {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h", "math.h",
                           "cmath", "stdio.h", "cstdio"})
    files.push_back({name, "\n"});
  std::string integers;
  for (const auto& [bits, type] : {std::pair{8, "char"}, {16, "short"}, {32, "int"}, {64, "long"}})
    integers += fmt::format(
        "typedef signed {1} int{0}_t; typedef unsigned {1} uint{0}_t;\nnamespace std {{ using ::int{0}_t; using "
        "::uint{0}_t; }}\n",
        bits, type);
  for (const char* name : {"stdint.h", "cstdint"}) files.push_back({name, integers});
  return std::make_shared<const Sources>(std::move(files));
}

std::string link_name(std::size_t folder) { return fmt::format("texbench_folder_{}", folder); }

}  // namespace

Scratch::Scratch() {
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / "texbench-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr)
    throw InputError("cannot make a folder for the compiler. Set TMPDIR to one that you may write to.");
  path_ = fs::absolute(name);
}

Scratch::~Scratch() {
  std::error_code error;
  fs::remove_all(path_, error);
}

// nvcc hands names to a shell, so it sees the user's folders only through links that we name.
Compiler::Compiler(const UsersSource& source, int architecture)
    : source_(source), architecture_(architecture), nvcc_(find_nvcc()) {
  for (std::size_t i = 0; i < source.folders().size(); ++i)
    fs::create_directory_symlink(source.folders()[i], scratch() / link_name(i));
}

std::string Compiler::text_of(const Wrapping& wrapping) const {
  const UsersSource::File& file = source_.files().front();
  return fmt::format("{}\n{}#line 1 \"{}\"\n{}\n\n#line 1 \"the launch file\"\n{}", wrapping.before, source_.defines(),
                     file.flat_name, file.text, wrapping.after);
}

std::string Compiler::first_messages(const std::string& log) const {
  constexpr std::size_t most_errors = 5;
  std::vector<std::string> lines = split(log, '\n');
  const Regex error(R"(\b(error|fatal)\b[ :#])");
  const auto is_aside = [&](const std::string& line) {
    return !error.is_found_in(line) || line.find("detected in") != std::string::npos;
  };
  if (!std::ranges::all_of(lines, is_aside)) std::erase_if(lines, is_aside);
  lines.resize(std::min(lines.size(), most_errors));
  return Regex(R"([^\s"]*texbench_folder_\d+)").replaced(join(lines, "\n"), [&](std::string_view link) {
    return source_.folders().at(std::stoul(std::string(link.substr(link.rfind('_') + 1)))).string();
  });
}

Compiled Compiler::by_nvcc(const Wrapping& wrapping, std::size_t number) const {
  const std::string stem = fmt::format("texbench_unit_{}", number);
  const auto read = [&](const char* suffix) { return read_file(scratch() / (stem + suffix), max_output_bytes); };
  std::ofstream(scratch() / (stem + ".cu")) << text_of(wrapping);
  std::vector<std::string> words{
      nvcc_, "-cubin", "--keep", "-O3", standard_, "-w", fmt::format("-arch=sm_{}", architecture_), stem + ".cu"};
  if (wrapping.few_registers) words.emplace_back(register_limit);
  for (std::size_t i = 0; i < source_.folders().size(); ++i)
    words.push_back((i == 0 && !source_.needs_own_folder() ? "-Xcompiler=-iquote" : "-I") + link_name(i));
  if (const int status = run_program(scratch(), words, stem + ".log")) {
    const std::string messages = first_messages(read(".log"));
    return {{}, {}, messages.empty() ? fmt::format("nvcc ended with status {}", status) : messages};
  }
  return {read(".ptx"), read(".cubin"), {}};
}

Compiled Compiler::by_nvrtc(const Wrapping& wrapping) const {
  std::vector<std::string> options{"-std=c++20", "-default-device", "-w", "--no-source-include"};
  if (wrapping.few_registers) options.emplace_back(register_limit);
  for (const fs::path& folder : source_.folders()) options.push_back("-I" + folder.string());
  for (const fs::path& toolkit : toolkits()) options.push_back("-I" + (toolkit / "include").string());
  try {
    auto [code, ptx] = nvrtc_->translate({stand_ins(), text_of(wrapping), ""}, options, architecture_);
    return {std::move(ptx), std::move(code.image), {}};
  } catch (const CompileError& error) {
    return {{}, {}, first_messages(error.what())};
  }
}

// NVRTC starts the driver, after which no worker that this process forks could use the GPU.
std::vector<Compiled> Compiler::by_nvrtc_in_children(std::span<const Wrapping> wrappings) const {
  std::vector<Compiled> compiled;
  std::deque<Child> running;
  while (compiled.size() < wrappings.size()) {
    while (running.size() < usable_cores() && compiled.size() + running.size() < wrappings.size()) {
      const Wrapping& wrapping = wrappings[compiled.size() + running.size()];
      running.emplace_back([&](Channel& channel) {
        const auto [ptx, image, error] = by_nvrtc(wrapping);
        channel.send(Topic::done, packed(std::array{ptx, image, error}));
      });
    }
    const auto answer = running.front().channel().receive(Channel::forever);
    if (answer) throw_if_error(*answer);
    const auto parts = answer ? unpacked(answer->body) : std::vector<std::string>{"", "", "NVRTC crashed"};
    compiled.push_back({parts.at(0), parts.at(1), parts.at(2)});
    running.pop_front();
  }
  return compiled;
}

Compiled Compiler::compile_first(const Wrapping& wrapping) {
  Compiled first = nvcc_.empty() ? Compiled() : by_nvcc(wrapping, count_++);
  if (!first.image.empty()) return first;
  // C++20 breaks some older files, such as those with a lerp of their own.
  if (!nvcc_.empty()) {
    const char* usual = std::exchange(standard_, "-std=c++17");
    if (Compiled older = by_nvcc(wrapping, count_++); !older.image.empty()) return older;
    standard_ = usual;
  }
  // A source that was written for CuPy may leave __device__ out.
  if (!nvrtc_) nvrtc_ = Nvrtc::find(architecture_);
  Compiled second = by_nvrtc_in_children({&wrapping, 1}).front();
  if (!second.error.empty() && !nvcc_.empty()) return first;
  nvcc_.clear();
  return second;
}

std::set<std::string> Compiler::undefined_in(const std::map<std::string, std::string>& files) const {
  std::set<std::string> symbols;
  if (nvcc_.empty()) return symbols;
  const fs::path folder = scratch() / "program";
  for (const auto& [name, text] : files) {
    fs::create_directories((folder / name).parent_path());
    if (!name.ends_with(".bin")) std::ofstream(folder / name) << text;
  }
  run_program(folder,
              {"env", "LC_ALL=C", nvcc_, standard_, fmt::format("-arch=compute_{}", architecture_), "main.cu",
               "-Xlinker", "--no-demangle,--warn-once"},
              "log");
  Regex(R"((?<=undefined reference to `)[\w$.]+)")
      .each_match(read_file(folder / "log", max_output_bytes),
                  [&](std::string_view symbol) { symbols.emplace(symbol); });
  return symbols;
}

std::vector<Compiled> Compiler::compile(std::span<const Wrapping> wrappings) {
  if (nvcc_.empty()) return by_nvrtc_in_children(wrappings);
  std::vector<Compiled> compiled(wrappings.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < wrappings.size(); i = next++) compiled[i] = by_nvcc(wrappings[i], count_ + i);
  };
  std::vector<std::future<void>> threads(std::min(usable_cores(), wrappings.size()));
  for (auto& thread : threads) thread = std::async(std::launch::async, work);
  for (auto& thread : threads) thread.get();
  count_ += wrappings.size();
  return compiled;
}

}  // namespace texbench::own
