// texbench list
#include <fmt/format.h>

#include "catalog/listing.hpp"
#include "cli/commands.hpp"

namespace texbench {
namespace {

struct ListArguments {
  std::string name;
  std::vector<std::string> plugin_dirs;
  bool json = false;
};

Exit list_command(const ListArguments& arguments) {
  const auto catalog = load_shipped_and(arguments.plugin_dirs);
  const auto selected = select_benchmarks(catalog, arguments.name);
  if (selected.empty()) fmt::print(stderr, "No plugins were found. Build them, or name a folder with --plugin-dir.\n");
  if (arguments.json) {
    fmt::print("{}", listing_json(catalog, selected));
  } else {
    fmt::print("{}", arguments.name.empty() ? overview_text(catalog) : details_text(selected));
  }
  return Exit::done;
}

}  // namespace

Action declare_list(CommandLine& line) {
  const auto given = std::make_shared<ListArguments>();
  line.add("NAME", given->name, "A plugin, or plugin/benchmark");
  line.add("--json", given->json, "Print JSON, with every parameter");
  line.add_plugin_dirs(given->plugin_dirs);
  return [given] { return list_command(*given); };
}

}  // namespace texbench
