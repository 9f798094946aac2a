// The commands, one file each.
#pragma once

#include <filesystem>

#include "commands/command_line.hpp"

namespace texbench {

Action declare_run(CommandLine& line);
Action declare_compile(CommandLine& line);
Action declare_check(CommandLine& line);
Action declare_list(CommandLine& line);
Action declare_advise(CommandLine& line);
Action declare_sample(CommandLine& line);
Action declare_fit(CommandLine& line);
Action declare_compare(CommandLine& line);
Action declare_plot(CommandLine& line);
Action declare_report(CommandLine& line);
Action declare_export(CommandLine& line);
Action declare_merge(CommandLine& line);
Action declare_new_plugin(CommandLine& line);

// What `texbench report RESULT -o PAGE` does.
Exit write_report(const std::filesystem::path& result, const std::filesystem::path& page);

}  // namespace texbench
