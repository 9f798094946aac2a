// The list of commands, and the one place where errors become exit statuses.
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "commands/commands.hpp"
#include "measure/runner.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace texbench {
namespace {

constexpr std::array commands{
    Command{"run", "Measure the cases of a config and say which path won", declare_run},
    Command{"compile", "Compile the kernels of a config into the cache, with or without a GPU", declare_compile},
    Command{"check", "Say whether texbench works on this GPU, and write a file to send in", declare_check},
    Command{"list", "Show the benchmarks, or the parameters of some", declare_list},
    Command{"advise", "Rank the ways to read for a workload or a trace, and say which to use", declare_advise},
    Command{"sample", "Say exactly what texture reads return", declare_sample},
    Command{"fit", "Say whether a GPU can hold and read a texture, and what would fit instead", declare_fit},
    Command{"compare", "Set results against each other, case by case", declare_compare},
    Command{"plot", "Draw results as image files in a folder", declare_plot},
    Command{"report", "Draw results as one HTML page", declare_report},
    Command{"export", "Write results as CSV, one row a case", declare_export},
    Command{"merge", "Join the shards of a run into one result", declare_merge},
    Command{"new-plugin", "Write a plugin to start from", declare_new_plugin},
};

constexpr auto examples = R"(Examples:
  texbench run quick --report
  texbench advise warp --set extent=1920x1080 --set format=unorm8x3
  texbench run mine.json --set format=f32,f16 --match rotate -o mine-h100.json
  texbench list tex2d_locality/rotate
  texbench compare h100 h200
  texbench new-plugin mine

Exit status: 0 done, 1 a case failed or the answer is no, 2 bad usage or input, 3 no usable device.)";

Exit run_command_line(int argc, char** argv) {
  return dispatch(
      {"Measures and verifies the ways in which a CUDA kernel can read an image, a volume or a table.",
       fmt::format("texbench {} (commit {}, CUDA {})", version(), commit(), toolkit_version()), examples, commands},
      argc, argv);
}

int complain(const std::exception& error, Exit status) {
  static_cast<void>(std::fflush(stdout));
  for (const auto& line : split(cause_of(error), '\n')) fmt::print(stderr, "texbench: {}\n", printable(line));
  return static_cast<int>(status);
}

// Memory can also run out where nothing may be thrown, as in freeing a large JSON value, which takes some.
void explain_fatal_lack_of_memory() {
  static const std::terminate_handler usual = std::set_terminate([] {
    try {
      if (const auto error = std::current_exception()) std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
      static_cast<void>(std::fprintf(stderr, "texbench: %s\n", out_of_host_memory));
      std::_Exit(static_cast<int>(Exit::failed));
    } catch (...) {
      usual();
    }
    usual();
  });
}

}  // namespace
}  // namespace texbench

int main(int argc, char** argv) {
  using texbench::Exit;
  texbench::explain_fatal_lack_of_memory();
  try {
    const auto status = texbench::run_command_line(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw texbench::InputError("cannot write to standard output. Is the disk full?");
    return static_cast<int>(status);
  } catch (const texbench::InputError& error) {
    return texbench::complain(error, Exit::bad_input);
  } catch (const texbench::DeviceError& error) {
    return texbench::complain(error, Exit::no_device);
  } catch (const std::exception& error) {
    return texbench::complain(error, Exit::failed);
  }
}
