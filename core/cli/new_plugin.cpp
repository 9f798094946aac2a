// texbench new-plugin
#include "cli/commands.hpp"
#include "support/error.hpp"

namespace texbench {

Action declare_new_plugin(CommandLine& /*line*/) {
  return []() -> Exit { throw InputError("this build lacks the command."); };
}

}  // namespace texbench
