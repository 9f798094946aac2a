// texbench advise
#include <fmt/format.h>

#include <chrono>

#include "commands/advise/contest.hpp"
#include "commands/advise/dry_run.hpp"
#include "commands/advise/kernel/question.hpp"
#include "commands/advise/show.hpp"
#include "commands/commands.hpp"
#include "commands/compile/ahead.hpp"
#include "config/value.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/spelling.hpp"
#include "support/text.hpp"
#include "worker/measure.hpp"
#include "worker/progress.hpp"

namespace texbench {
namespace {

struct AdviseArguments {
  std::vector<std::string> subject;
  std::vector<std::string> overrides;
  std::vector<std::string> plugin_dirs;
  std::vector<std::string> architectures;
  std::vector<std::string> include_folders, defines;
  std::string launch;
  std::optional<std::string> time_limit;
  std::optional<std::string> max_error;
  std::optional<std::string> max_memory;
  std::optional<std::string> passes;
  std::string margin = "2";
  std::string output;
  std::string emit;
  std::string pick;
  std::string device = "auto";
  bool dry_run = false;
  bool force = false;
  bool json = false;
};

constexpr auto advise_examples = R"(Examples:
  texbench advise warp --set extent=1920x1080 --set format=unorm8x3 --set filter=cubic
  texbench advise backproject --set geometry=cone --max-error 1e-5
  texbench advise raymarch --set extent=512x512x300 --set format=unorm16 --passes 60
  texbench advise warp3d --set filter=bspline --set format=snorm16 --emit winner
  texbench advise mine.cu --launch mine.json -I include
  texbench advise my-coordinates.npy --set filter=linear
  texbench advise map_x.npy map_y.npy --set convention=index --set filter=linear

`texbench list workloads` shows the parameters. See docs/advise.md.)";

template <class Parse>
auto number_from(const char* flag, const std::string& text, Parse parse, double least, const char* remedy) {
  try {
    if (const auto number = parse(text); static_cast<double>(number) >= least) return number;
  } catch (const ValueError& error) {
    throw InputError(fmt::format("{}: {} {}", flag, error.what(), remedy));
  }
  throw InputError(fmt::format("{}: {} is below {}. {}", flag, in_quotes(text), least, remedy));
}

advise::Needs needs_of(const AdviseArguments& arguments) {
  // The figure before a % sign, which is in hundredths of `whole`.
  const auto real_or_percent = [](double whole) {
    return [whole](std::string_view text) {
      return text.ends_with('%') ? parse_real(text.substr(0, text.size() - 1)) * whole / 100 : parse_real(text);
    };
  };
  advise::Needs needs;
  needs.margin =
      number_from("--margin", arguments.margin, real_or_percent(100), 0, "Give a percentage, such as 2.") / 100;
  if (arguments.max_error)
    needs.max_error = number_from("--max-error", *arguments.max_error, real_or_percent(1), 0,
                                  "Give a share of the data's range, such as 1e-4 or 0.5%.");
  if (arguments.max_memory)
    needs.max_memory_bytes =
        number_from("--max-memory", *arguments.max_memory, parse_size, 0, "Give a size, such as 512MiB or 0.");
  if (arguments.passes)
    needs.passes =
        number_from("--passes", *arguments.passes, parse_integer, 1, "Give the number of passes that read one upload.");
  return needs;
}

// Near the margin it goes on for a few seconds, and once more at least, however long that takes.
WantsMore while_near_margin(const advise::Job& job, const advise::Needs& needs) {
  using Clock = std::chrono::steady_clock;
  return [job, needs, deadline = std::optional<Clock::time_point>()](const Group& contenders) mutable {
    constexpr auto patience = std::chrono::seconds(4);
    if (!job.writes_param.empty() && !contenders.front()->params.contains(job.writes_param)) return false;
    if (!deadline) deadline = Clock::now() + patience;
    return Clock::now() < *deadline && advise::is_near_margin(contenders, job, needs);
  };
}

bool is_kernel(const AdviseArguments& arguments) {
  const std::string suffix = folded(std::filesystem::path(arguments.subject.front()).extension().string());
  constexpr std::array<std::string_view, 7> of_source{".cu", ".cuh", ".cpp", ".cc", ".cxx", ".h", ".hpp"};
  return !arguments.launch.empty() || std::ranges::count(of_source, suffix) > 0;
}

void check_options(const AdviseArguments& arguments) {
  if (arguments.device == "all") throw InputError("--device all: advice is for one GPU. Name its number.");
  if (!arguments.dry_run && !arguments.architectures.empty())
    throw InputError("--arch is for --dry-run. Advice is measured on the GPU that is here.");
  if (!is_kernel(arguments) && !(arguments.include_folders.empty() && arguments.defines.empty()))
    throw InputError("-I and -D are for a kernel of your own. Leave them out, or name a .cu file.");
  if (is_kernel(arguments) && arguments.subject.size() > 1)
    throw InputError(in_quotes(arguments.subject[1]) +
                     " follows the kernel's file. Name one file, and its launch file with --launch.");
  if (is_kernel(arguments) && arguments.launch.empty() && !(arguments.emit.empty() && arguments.output.empty()))
    throw InputError(
        "--emit and -o need a measurement. Add --launch FILE.json; without those two, one is printed to fill in.");
}

// Without its cases and its output.
RunRequest request_for(const AdviseArguments& arguments) {
  constexpr double kernel_limit_seconds = 120;
  RunRequest request;
  request.options.device = arguments.device;
  if (is_kernel(arguments)) request.options.time_limit_seconds = kernel_limit_seconds;
  if (arguments.time_limit)
    request.options.time_limit_seconds =
        number_from("--time-limit", *arguments.time_limit, parse_real, 0, "Give seconds, or 0 for no limit.");
  request.how_to_resume = "Run the command again with --force.";
  request.on_device = [is_asked = arguments.device == "cpu"](const DeviceInfo& device) {
    if (device.is_gpu) return;
    throw DeviceError(
        fmt::format("advise needs a GPU, since only the hardware can say which way to read is fastest, and {}. "
                    "--dry-run checks the job without one, and `texbench report h100 -o h100.html` shows the answers "
                    "for an H100.",
                    is_asked ? "--device is cpu" : "no NVIDIA driver is installed"));
  };
  return request;
}

// Of the GPU that a user's kernel will run on.
int architecture_for(const AdviseArguments& arguments) {
  constexpr int without_a_gpu = 90;
  if (!arguments.architectures.empty()) {
    const auto given = architectures_for(arguments.architectures);
    if (given.size() > 1) throw InputError("--arch: your own kernel is compiled for one GPU at a time. Name one.");
    return *given.begin();
  }
  try {
    const auto gpus = usable_gpus_in_child();
    const auto named =
        std::ranges::find(gpus, arguments.device, [](GpuModel gpu) { return std::to_string(gpu.ordinal); });
    return (named != gpus.end() ? *named : gpus.front()).architecture;
  } catch (const DeviceError&) {
    return without_a_gpu;
  }
}

Exit answer(const advise::Contest& contest, const AdviseArguments& arguments, const advise::Needs& needs,
            const advise::Emitting& emitting, RunRequest request) {
  std::vector<std::vector<Case>> groups{contest.cases};
  if (!contest.reads_only.empty()) groups.push_back(contest.reads_only);
  request.groups = groups;
  request.output = arguments.output;
  if (arguments.force) request.if_exists = IfExists::replace;
  request.wants_more = while_near_margin(contest.job, needs);
  const Result result = measure(request).record;

  Group contenders;
  Group reads_only;
  for (const Row& row : result.rows)
    (row.contenders == result.rows.front().contenders ? contenders : reads_only).push_back(&row);
  advise::Advice advice = advise::weigh(contenders, contest.job, needs, reads_only);
  const Row* winner = advice.winner ? &advice.chosen()->row() : nullptr;
  if (winner != nullptr) advice.code = advise::code_of(contest, *winner, result.device);
  fmt::print("{}", arguments.json ? advice_json(advice, contest.job, needs, result)
                                  : advice_text(advice, contest.job, needs, result));
  if (!emitting.folder.empty() && !advice.ranked.empty() && (winner != nullptr || !emitting.pick.empty())) {
    std::vector<advise::Candidate> candidates;
    candidates.reserve(advice.ranked.size());
    for (const auto& one : advice.ranked) candidates.push_back({&one.row(), one.label});
    advise::emit(contest, candidates, winner, result.device, emitting);
  } else if (winner != nullptr && !arguments.json && advise::can_emit(contest)) {
    tell(contest.own_files
             ? "--emit DIR writes the header that makes your unchanged file read this way."
             : "The code above sets the data up and reads it. --emit DIR writes the whole kernel that was timed.");
  }
  return advice.winner && result.count(Status::failed) == 0 ? Exit::done : Exit::failed;
}

Exit advise_command(const AdviseArguments& arguments) {
  const advise::Needs needs = needs_of(arguments);
  check_options(arguments);
  RunRequest request = request_for(arguments);
  advise::Emitting emitting{arguments.emit, arguments.pick, arguments.force, {}};
  const auto check_inputs = [&](const std::vector<std::filesystem::path>& inputs) {
    if (!arguments.output.empty()) {
      for (const auto& file : {std::filesystem::path(arguments.output), journal_of(arguments.output)})
        check_not_an_input(file, inputs);
      if (is_kernel(arguments) && !arguments.dry_run) check_writable(arguments.output, arguments.force);
    }
    emitting.inputs = inputs;
    advise::check_emitting(emitting);
  };
  Catalog catalog;
  std::optional<advise::Contest> found;
  if (is_kernel(arguments)) {
    found = own::contest_for({arguments.subject.front(), arguments.launch, arguments.include_folders, arguments.defines,
                              arguments.overrides, architecture_for(arguments), needs, arguments.dry_run,
                              !arguments.emit.empty(), request, check_inputs});
    if (!found) return Exit::done;
    request.plugins = found->plugins;
  } else {
    catalog = load_shipped_and(arguments.plugin_dirs);
    found = advise::contest_for(arguments.subject, arguments.overrides, catalog.benchmarks);
    auto inputs = files_named(read_sweeps(found->source, catalog.benchmarks));
    for (const auto& plugin : catalog.plugins) inputs.push_back(plugin.file);
    check_inputs(inputs);
    request.plugins = catalog.plugins;
    request.config = clean_config(found->source, catalog.benchmarks);
    request.overrides = found->source.overrides;
  }
  if (!emitting.folder.empty() && !advise::can_emit(*found)) {
    throw InputError(
        fmt::format("--emit: {} has no whole kernel to hand over here. Leave --emit out: the advice prints the set-up "
                    "and the read.",
                    found->cases.front().benchmark->name));
  }
  for (const auto& doubt : found->doubts) tell("texbench: warning: " + doubt);
  if (arguments.dry_run)
    return advise::dry_run(*found, arguments.architectures, arguments.json, emitting) ? Exit::done : Exit::failed;
  return answer(*found, arguments, needs, emitting, request);
}

}  // namespace

Action declare_advise(CommandLine& line) {
  const auto given = std::make_shared<AdviseArguments>();
  line.add("WORKLOAD", given->subject,
           "A whole job by its short name, any benchmark with contenders, files of coordinates, or a .cu file")
      .required();
  line.add("--launch", given->launch, "How the kernel of a .cu file is called; without it, one is printed to fill in")
      .shown_as("FILE");
  line.add("-I", given->include_folders, "A folder with that file's headers").shown_as("DIR");
  line.add("-D", given->defines, "A macro for that file").shown_as("NAME[=VALUE]");
  line.add("--set", given->overrides, "Describe the job, or leave contenders out").shown_as("KEY=VALUE");
  line.add("--max-error", given->max_error, "The largest error allowed, as a share of the data's range").shown_as("E");
  line.add("--max-memory", given->max_memory, "The most that a contender's own copy of the data may take")
      .shown_as("SIZE");
  line.add("--passes", given->passes, "How often one upload is read; without it, the upload is not charged")
      .shown_as("N");
  line.add("--margin", given->margin, "A difference within this is none; 2 by default").shown_as("PERCENT");
  line.add("--dry-run", given->dry_run, "Check the job, compile it and list its contenders; needs no GPU");
  line.add("--arch", given->architectures, "What --dry-run compiles for: by default the GPUs here, or sm_90")
      .shown_as("sm_NN");
  line.add("--emit", given->emit, "Write the winner as a program that plain nvcc builds").shown_as("DIR");
  line.add("--pick", given->pick, "Emit this contender instead: its label, or texture, plain or no-copy")
      .shown_as("CONTENDER");
  line.add("--time-limit", given->time_limit,
           "Fail a contender that takes longer; 600 by default, or 120 for your own kernel")
      .shown_as("SECONDS");
  line.add("--json", given->json, "Print JSON");
  line.add("-o,--output", given->output, "Also save the measurements as a result file").shown_as("FILE");
  line.add("--force", given->force, "Replace that file, or the emitted ones, if they exist");
  line.add("--device", given->device, "auto (the default), gpu, or CUDA's ordinal").shown_as("DEVICE");
  line.add_plugin_dirs(given->plugin_dirs);
  line.footer(advise_examples);
  return [given] { return advise_command(*given); };
}

}  // namespace texbench
