// texbench sample
#include "cli/commands.hpp"
#include "sample/command.hpp"

namespace texbench {

Exit sample_command(const SampleArguments& arguments) {
  return static_cast<Exit>(run_sample(arguments.file, arguments.device));
}

}  // namespace texbench
