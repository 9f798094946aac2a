#include "worker/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "support/text.hpp"

namespace texbench {
namespace {

constexpr auto wipe = "\r\x1b[K";

bool on_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(std::size_t done_before, std::size_t total)
    : done_before_(done_before), total_(total), visible_(on_terminal()) {}

ProgressBar::~ProgressBar() {
  if (visible_) static_cast<void>(std::fputs(wipe, stderr));
}

void ProgressBar::show(std::size_t done, std::string_view current) const {
  if (!visible_) return;
  constexpr std::size_t cells = 24;
  auto line = fmt::format("[{:<{}}] {}/{}", std::string(cells * done / total_, '#'), cells, done, total_);
  if (done > done_before_) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    const auto seconds = std::lround(
        std::ceil(elapsed.count() * static_cast<double>(total_ - done) / static_cast<double>(done - done_before_)));
    line += fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
  }
  line.append("  ").append(current);
  // A line that wraps could not be wiped.
  static_cast<void>(std::fputs((wipe + line.substr(0, terminal_columns() - 1)).c_str(), stderr));
}

void tell(std::string_view line) {
  static_cast<void>(std::fflush(stdout));  // both may go to one file
  static_cast<void>(
      std::fputs(fmt::format("{}{}\n", on_terminal() ? wipe : "", printable_lines(line)).c_str(), stderr));
}

}  // namespace texbench
