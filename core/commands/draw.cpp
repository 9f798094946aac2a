// texbench plot and texbench report, which hand over to the Python package.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/draw/up_to_date.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

namespace fs = std::filesystem;

struct DrawArguments {
  std::vector<std::string> results;
  std::string output;
  std::string format;
};

constexpr int no_matplotlib = 3;

std::string python_program() {
  const auto given = variable("TEXBENCH_PYTHON");
  if (given.empty()) return "python3";
  return given.find('/') == std::string::npos ? given : fs::absolute(given).string();
}

// Python puts its working folder first on the import path, so it starts in the package's and not in the user's.
int run_python(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), python_program());
  return run_program(folder, std::move(words));
}

void check_python(const fs::path& folder) {
  if (!fs::exists(folder / "texbench/__main__.py")) {
    throw InputError(
        fmt::format("the Python package that draws is missing from {}. Reinstall texbench.", folder.string()));
  }
  const auto probe =
      fmt::format("import importlib.util as u, sys; sys.exit(0 if u.find_spec('matplotlib') else {})", no_matplotlib);
  const int status = run_python(folder, {"-c", probe});
  if (status == 0) return;
  throw InputError(
      fmt::format("drawing needs Python 3 with matplotlib, and {} {}. Install it, set TEXBENCH_PYTHON to a "
                  "Python that has it, or draw the result file on another machine.",
                  python_program(), status == no_matplotlib ? "has no matplotlib" : "cannot be run"));
}

Exit draw_command(const std::string& command, const DrawArguments& arguments) {
  if (arguments.output.empty()) throw InputError("-o is empty. Say where to write.");
  std::vector<std::string> words{"-m", "texbench", command};
  std::vector<fs::path> files;
  files.reserve(arguments.results.size());
  for (const auto& result : arguments.results) files.push_back(fs::absolute(find_input(result, "result")));
  check_not_an_input(arguments.output, files);
  UpToDateResults copies;
  for (const auto& file : files) words.push_back(copies.of(file).string());
  if (!arguments.format.empty()) words.insert(words.end(), {"--format", arguments.format});
  words.insert(words.end(), {"-o", fs::absolute(arguments.output).string()});

  const auto folder = python_folder();
  const auto inherited = variable("PYTHONPATH");
  setenv("PYTHONPATH", (folder.string() + (inherited.empty() ? "" : ":" + inherited)).c_str(), 1);
  check_python(folder);
  const int status = run_python(folder, words);
  if (status == 0) return Exit::done;
  return status == static_cast<int>(Exit::bad_input) ? Exit::bad_input : Exit::failed;
}

Action declare_drawing(CommandLine& line, const std::string& command, const std::string& output_type) {
  const auto given = std::make_shared<DrawArguments>();
  line.add("RESULT", given->results, "Result files, or the names of shipped ones").required();
  line.add("-o,--output", given->output, "Where to write").shown_as(output_type).required();
  if (command == "plot") {
    line.add("--format", given->format, "png, svg, or both (the default)")
        .one_of({"png", "svg", "both"})
        .shown_as("FORMAT");
  }
  return [given, command] { return draw_command(command, *given); };
}

}  // namespace

Action declare_plot(CommandLine& line) {
  line.footer("Examples:\n  texbench plot h100 -o plots\n  texbench plot h100 mine.json --format svg -o plots");
  return declare_drawing(line, "plot", "DIR");
}

Action declare_report(CommandLine& line) {
  line.footer("Examples:\n  texbench report h100 -o h100.html\n  texbench report h100 mine.json -o both.html");
  return declare_drawing(line, "report", "FILE.html");
}

Exit write_report(const fs::path& result, const fs::path& page) {
  return draw_command("report", {{result.string()}, page.string(), ""});
}

}  // namespace texbench
