#include "worker/compiling.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <list>

#include "support/process.hpp"
#include "worker/child.hpp"
#include "worker/progress.hpp"
#include "worker/signals.hpp"

namespace texbench {
namespace {

using Programs = std::span<const Program* const>;

// NVRTC frees all its memory after each kernel. Given back to the system, it would be faulted in again for the next.
void keep_freed_memory() {
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
}

// The answer to an index is empty if the cache has the code; otherwise it is the code, or the message.
void serve_compiles(Channel& channel, Programs programs, const Supply& supply) {
  keep_freed_memory();
  while (const auto request = channel.receive(Channel::forever)) {
    const auto [outcome, is_cached] = supply.compile(*programs[from_bytes<std::size_t>(request->body)]);
    std::vector<std::string> parts;
    if (const auto* code = std::get_if<MachineCode>(&outcome); code != nullptr && !is_cached)
      parts = {code->symbol, code->image};
    if (const auto* message = std::get_if<std::string>(&outcome)) parts = {*message};
    channel.send(Topic::done, packed(parts));
  }
}

// A process and the program that it is working on.
class Compiler {
 public:
  Compiler(Programs programs, const Supply& supply)
      : child_([&](Channel& channel) { serve_compiles(channel, programs, supply); }) {}

  void start(std::size_t index) {
    index_ = index;
    seconds_ = 0;
    child_.channel().send(Topic::compile, bytes_of(index));
  }

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] bool is_lost() const { return is_lost_; }
  Channel& channel() { return child_.channel(); }

  // The parts of its answer, once there is one.
  std::optional<std::vector<std::string>> answer(double waited_seconds, double limit_seconds) {
    const auto message = channel().receive(0);
    if (message && message->topic == Topic::done) return unpacked(message->body);
    seconds_ += waited_seconds;
    const bool is_late = limit_seconds > 0 && seconds_ > limit_seconds;
    is_lost_ = message || channel().has_ended() || is_late;
    if (!is_lost_) return std::nullopt;
    if (message) return {{message->body}};
    return {{is_late ? "the compiler outran the time limit" : "the compiler crashed, or ran out of memory"}};
  }

 private:
  Child child_;
  std::size_t index_ = 0;
  double seconds_ = 0;
  bool is_lost_ = false;
};

void record(const Program& program, const std::vector<std::string>& answer, Supply& supply, Compilation& tally) {
  if (answer.size() == 1) {
    tally.failures.push_back({program.name, answer[0]});
    return supply.remember(program, {answer[0]});
  }
  ++tally.compiled;
  if (answer.empty()) return;
  ++tally.not_cached;
  supply.remember(program, {MachineCode{answer[0], answer[1]}});
}

// Gives the seconds that passed, but not those for which the run was suspended.
double wait_for_any(std::list<Compiler>& compilers) {
  constexpr int tick_ms = 100;
  std::vector<const Channel*> channels;
  for (Compiler& compiler : compilers) channels.push_back(&compiler.channel());
  const auto start = std::chrono::steady_clock::now();
  Channel::wait_for_any(channels, tick_ms);
  return std::min(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), 2 * tick_ms / 1e3);
}

}  // namespace

Compilation compile_all(std::span<const Program> programs, Supply& supply, double limit_seconds) {
  const std::uint64_t limit_bytes = cache_limit_bytes();
  std::vector<const Program*> lacking;
  for (const Program& program : programs) {
    if (!supply.has(program)) lacking.push_back(&program);
  }
  Compilation tally;
  if (lacking.empty()) return tally;
  supply.need_compiler();

  const ProgressBar progress(0, lacking.size());
  std::list<Compiler> compilers;
  for (std::size_t next = 0; next < lacking.size() || !compilers.empty();) {
    if (stop_requests() > 0) throw Interrupted();
    while (next < lacking.size() && compilers.size() < usable_cores())
      compilers.emplace_back(lacking, supply).start(next++);
    progress.show(tally.compiled + tally.failures.size(), "compiling kernels");
    const double waited_seconds = wait_for_any(compilers);
    compilers.remove_if([&](Compiler& compiler) {
      const auto answer = compiler.answer(waited_seconds, limit_seconds);
      if (!answer) return false;
      record(*lacking[compiler.index()], *answer, supply, tally);
      if (compiler.is_lost() || next == lacking.size()) return true;
      compiler.start(next++);
      return false;
    });
  }
  trim_cache(cache_folder(), limit_bytes);
  return tally;
}

std::string cache_warning() {
  const auto folder = cache_folder();
  return fmt::format(
      "{}, so kernels are compiled again for each run. Set TEXBENCH_CACHE to a folder of yours with room.",
      folder.empty() ? "there is no home folder" : "cannot write to the cache " + folder.string());
}

}  // namespace texbench
