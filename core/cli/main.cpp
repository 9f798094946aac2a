// The command line, and the one place where errors become exit statuses.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "cli/commands.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace texbench {
namespace {

constexpr auto examples = R"(Examples:
  texbench run quick --report
  texbench run mine.json --set format=f32,f16 --match rotate -o mine-h100.json
  texbench run mine.json --dry-run
  texbench list tex2d_locality/rotate
  texbench plot mine-h100.json -o plots

Exit status: 0 done, 1 a case failed, 2 bad usage or input, 3 no usable device.)";

// One value each time, or it would swallow a CONFIG that follows it.
void add_repeated(CLI::App& command, const std::string& name, std::vector<std::string>& values, const std::string& type,
                  const std::string& help) {
  command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

void add_plugin_dirs(CLI::App& command, std::vector<std::string>& folders) {
  add_repeated(command, "--plugin-dir", folders, "DIR", "Also load the plugins in this folder");
}

CLI::App* add_run(CLI::App& app, RunArguments& arguments) {
  auto* run = app.add_subcommand("run", "Measure the cases of a config and say which path won");
  run->add_option("CONFIG", arguments.config, "A config file, or the name of a shipped one such as quick")->required();
  run->add_option("-o,--output", arguments.output, "The result file; by default a new one here")->type_name("FILE");
  run->add_flag("--force", arguments.force, "Replace the result file if it exists");
  run->add_option("--device", arguments.runner.device, "auto (the default), gpu, cpu, or CUDA's ordinal")
      ->type_name("DEVICE");
  run->add_option("--match", arguments.match, "Only the cases in whose name this is found")->type_name("REGEX");
  add_repeated(*run, "--set", arguments.overrides, "KEY=VALUE", "Override a parameter; commas sweep");
  add_plugin_dirs(*run, arguments.plugin_dirs);
  run->add_flag("--dry-run", arguments.dry_run, "Print the names of the cases and stop; needs no GPU");
  auto* report = run->add_flag("--report", arguments.report, "Also write an HTML report beside the result file");
  run->add_flag("--once", arguments.runner.once, "Launch each case once, for a profiler")->excludes(report);
  run->add_option("--seed", arguments.runner.seed, "Of the texels and the checked threads; 1 by default")
      ->type_name("N");
  run->add_option_function<std::string>(
         "--verify", [&arguments](const std::string& mode) { arguments.runner.force_bounded = mode == "bounded"; },
         "bounded checks against error bounds even where the sampler is exact")
      ->check(CLI::IsMember({"auto", "bounded"}))
      ->type_name("MODE");
  return run;
}

CLI::App* add_list(CLI::App& app, ListArguments& arguments) {
  auto* list = app.add_subcommand("list", "Show the benchmarks, or the parameters of some");
  list->add_option("NAME", arguments.name, "A plugin, or plugin/benchmark");
  list->add_flag("--json", arguments.json, "Print JSON, with every parameter");
  add_plugin_dirs(*list, arguments.plugin_dirs);
  return list;
}

CLI::App* add_sample(CLI::App& app, SampleArguments& arguments) {
  auto* sample = app.add_subcommand("sample", "Say exactly what texture reads return");
  sample->add_option("FILE", arguments.file, "One JSON request, or one a line; - is standard input")->required();
  sample->add_option("--device", arguments.device, "cpu (the default) asks the model, and CUDA's ordinal a GPU")
      ->type_name("DEVICE");
  sample->footer(R"(A request:
  {"path":"tex2d","format":"unorm16","filter":"linear","extent":[2,1],"texels":[100,101],"coords":[[1.0,0.5]]}

Other keys: address, normalized, seamless, gather_channel, mipmaps, mip_filter, level, gradients. See docs/sampler.md.)");
  return sample;
}

CLI::App* add_fit(CLI::App& app, FitArguments& arguments) {
  auto* fit = app.add_subcommand("fit", "Say whether a GPU can hold and read a texture, and what would fit instead");
  const auto add_optional = [fit](const char* name, std::optional<std::string>& value, const char* help) {
    return fit->add_option_function<std::string>(name, [&value](const std::string& text) { value = text; }, help);
  };
  fit->add_option("--path", arguments.path, "Such as tex2d, tex1dfetch or surf3d")->type_name("P")->required();
  fit->add_option("--format", arguments.format, "Such as f32, unorm8x4 or f32x3")->type_name("F")->required();
  fit->add_option("--extent", arguments.extent, "In texels; layers or faces last")->type_name("WxHxD")->required();
  add_optional("--pitch", arguments.pitch, "From row to row; by default the least legal one")->type_name("BYTES");
  fit->add_option("--offset", arguments.offset, "From the start of the allocation")->type_name("BYTES");
  fit->add_option("--filter", arguments.filter, "point (the default), linear or linear_software")->type_name("F");
  fit->add_option("--address", arguments.address, "clamp (the default), border, wrap or mirror")->type_name("A");
  fit->add_flag("--normalized", arguments.normalized, "Coordinates run from 0 to 1");
  fit->add_flag("--seamless", arguments.seamless, "A cubemap's filter crosses edges");
  fit->add_option("--mip-filter", arguments.mip_filter, "Give tex2d a full chain of mipmaps")
      ->check(CLI::IsMember({"point", "linear"}))
      ->type_name("F");
  auto* gpu = add_optional("--gpu", arguments.gpu, "Judge by the GPU of a result file, or of a shipped one")
                  ->type_name("RESULT_FILE");
  fit->add_option("--device", arguments.device, "CUDA's ordinal of the GPU present; 0 by default")
      ->type_name("N")
      ->excludes(gpu);
  fit->footer(R"(Example:
  texbench fit --path tex2d_pitch --format f32 --extent 100x100 --pitch 400 --gpu h100

Exit status: 0 yes, 1 no, 2 bad usage or input, 3 no usable GPU. See docs/fit.md.)");
  return fit;
}

void add_draw(CLI::App& app, DrawArguments& arguments, const std::string& name, const std::string& output_type,
              const std::string& help) {
  auto* draw = app.add_subcommand(name, help);
  draw->add_option("RESULT", arguments.results, "Result files, or the names of shipped ones")->required();
  draw->add_option("-o,--output", arguments.output, "Where to write")->type_name(output_type)->required();
}

std::string usage_problem(const CLI::App& app, const CLI::ParseError& error) {
  const auto chosen = app.get_subcommands();
  const auto* command = chosen.empty() ? &app : chosen.front();
  std::vector<std::string> known;
  for (const auto* subcommand : command->get_subcommands({})) known.push_back(subcommand->get_name());
  for (const auto* option : command->get_options()) known.push_back(option->get_name());
  const auto unknown = app.remaining(true);
  const auto cause = unknown.empty()
                         ? printable(error.what()) + "."
                         : fmt::format("unexpected {}.{}", in_quotes(unknown[0]), did_you_mean(unknown[0], known));
  return fmt::format("{} See `texbench {}--help`.", cause, chosen.empty() ? "" : command->get_name() + " ");
}

Exit dispatch(int argc, char** argv) {
  CLI::App app("Measures and verifies the ways in which a CUDA kernel can read an image, a volume or a table.",
               "texbench");
  app.set_version_flag("--version",
                       fmt::format("texbench {} (commit {}, CUDA {})", version(), commit(), toolkit_version()));
  app.require_subcommand(1);
  app.footer(examples);

  RunArguments run_arguments;
  ListArguments list_arguments;
  SampleArguments sample_arguments;
  FitArguments fit_arguments;
  DrawArguments draw_arguments;
  const auto* run = add_run(app, run_arguments);
  const auto* list = add_list(app, list_arguments);
  const auto* sample = add_sample(app, sample_arguments);
  const auto* fit = add_fit(app, fit_arguments);
  add_draw(app, draw_arguments, "plot", "DIR", "Draw results as image files in a folder");
  add_draw(app, draw_arguments, "report", "FILE.html", "Draw results as one HTML page");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);  // prints the help or the version
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_problem(app, error));
  }
  if (run->parsed()) return run_command(run_arguments);
  if (list->parsed()) return list_command(list_arguments);
  if (sample->parsed()) return sample_command(sample_arguments);
  if (fit->parsed()) return fit_command(fit_arguments);
  return draw_command(app.get_subcommands().front()->get_name(), draw_arguments);
}

int complain(const std::exception& error, Exit status) {
  static_cast<void>(std::fflush(stdout));
  for (const auto& line : split(error.what(), '\n')) fmt::print(stderr, "texbench: {}\n", line);
  return static_cast<int>(status);
}

}  // namespace
}  // namespace texbench

int main(int argc, char** argv) {
  using texbench::Exit;
  try {
    const auto status = texbench::dispatch(argc, argv);
    if (std::fflush(stdout) != 0) throw texbench::InputError("cannot write to standard output. Is the disk full?");
    return static_cast<int>(status);
  } catch (const texbench::InputError& error) {
    return texbench::complain(error, Exit::bad_input);
  } catch (const texbench::DeviceError& error) {
    return texbench::complain(error, Exit::no_device);
  } catch (const std::exception& error) {
    return texbench::complain(error, Exit::failed);
  }
}
