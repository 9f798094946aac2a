// texbench list
#include <fmt/format.h>

#include "catalog/listing.hpp"
#include "cli/commands.hpp"

namespace texbench {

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

}  // namespace texbench
