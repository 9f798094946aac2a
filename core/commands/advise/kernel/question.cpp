#include "commands/advise/kernel/question.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "commands/advise/kernel/account.hpp"
#include "commands/advise/kernel/benchmarks.hpp"
#include "commands/advise/kernel/launch_file.hpp"
#include "commands/advise/kernel/listing.hpp"
#include "commands/advise/kernel/program.hpp"
#include "commands/advise/kernel/rounds.hpp"
#include "config/value.hpp"
#include "results/figures.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/spelling.hpp"
#include "support/text.hpp"
#include "worker/progress.hpp"

namespace texbench::own {
namespace {

// A contest keeps this alive, to emit from.
class Inquiry {
 public:
  explicit Inquiry(const Question& question)
      : question_(question),
        source_(question.file, question.include_folders, question.defines),
        compiler_(source_, question.architecture) {}

  void list() {
    std::string kernel;
    for (const std::string& setting : question_.overrides) {
      if (folded(setting.substr(0, setting.find('='))) != "kernel")
        throw InputError(fmt::format("--set {}: without --launch, only kernel=NAME can be set. Add --launch FILE.json.",
                                     in_quotes(setting)));
      kernel = setting.substr(setting.find('=') + 1);
    }
    list_kernels(source_, compiler_, kernel);
  }

  advise::Contest prepare() {
    const LaunchFile file(question_.launch_file);
    read_launch(file);
    std::vector inputs = study_.launch.files;
    for (const auto& one : source_.files()) inputs.push_back(one.path);
    question_.check_inputs(inputs);
    study_.readings.resize(study_.launch.textures.size());
    find_ways();
    const Limits limits = limits_in(question_.overrides, study_);
    static_cast<void>(catalog_of_study());
    const std::string watching_ptx = build_watching();
    if (!question_.is_dry) survey(file.label(), watching_ptx);

    advise::Contest contest;
    contest.plugins = catalog_of_study().plugins;
    contest.job = {about(catalog_of_study().benchmarks[1])};
    contest.job.user_chose_ways = !limits.ways.empty();
    contest.job.original = contender_case(study_.everywhere(as_written), limits.cache).name;
    if (!question_.is_dry) contest.job.read = findings_text(study_);
    if (!question_.is_dry) contest.job.details = json_text(findings_json(study_));
    const auto cases_of = [&](const std::vector<Choice>& choices) {
      build(choices);
      std::vector<Case> cases;
      cases.reserve(choices.size());
      for (const Choice& choice : choices) cases.push_back(contender_case(choice, limits.cache));
      return cases;
    };
    contest.cases = cases_of(first_round(study_, limits));
    if (!question_.is_dry && needs_second_round(study_))
      contest.cases = cases_of(second_round(study_, measure_now(contest.cases, false), contest.job, question_.needs));
    return contest;
  }

  [[nodiscard]] std::string header_of(const Row& row) const {
    return whole_header(study_.launch, study_.plan_for(choice_in(row.params)),
                        source_.declaration_of(study_.launch.kernel));
  }

  [[nodiscard]] std::map<std::string, std::string> files_of(const Row& row) const {
    const Measurement& measured = *row.measured();
    const bool is_flat = study_.launch.threads && study_.launch.threads->y == 1;
    Dim3 block = study_.launch.block.value_or(is_flat ? Dim3(256) : Dim3(32, 8));
    if (measured.resolved.contains("block")) {
      std::vector<std::int64_t> sides = parse_extent(measured.resolved.at("block"));
      sides.resize(3, 1);
      block = Dim3(sides[0], sides[1], sides[2]);
    }
    auto files = program_files(study_, source_, choice_in(row.params),
                               {block, row.params.at("cache") == "cold", metric_of(measured, "max_error")},
                               compiler_.standard_option());
    for (const std::string& symbol : compiler_.undefined_in(files))
      files["main.cu"] += fmt::format(
          "asm(\".weak {}\");  // your host code has this from another file, and doesn't run here\n", symbol);
    return files;
  }

 private:
  [[nodiscard]] Built built_from(const Compiled& compiled, std::vector<std::uint64_t> tags) const {
    if (!compiled.error.empty()) return {{}, {}, {}, compiled.error};
    Built built{{symbol_of(compiled.ptx, 0), compiled.image}, {}, std::move(tags), {}};
    for (std::size_t i = 0; i < names_.variables.size(); ++i) built.variables.push_back(symbol_of(compiled.ptx, i + 1));
    return built;
  }

  void read_launch(const LaunchFile& file) {
    names_ = file.names();
    const Compiled original = compiler_.compile_first(wrapping_with_types(names_));
    if (!original.error.empty()) {
      const std::string ptx = compile_bare(source_, compiler_).ptx;
      refuse_overloads(source_, ptx, names_.kernels.front());
      const std::string kernels = kernels_text(source_, ptx);
      throw InputError(printable(fmt::format(
          "{}: {} doesn't have what this names ({}). Write each name as C++ does, with its namespace and its "
          "template's arguments. {}",
          file.label(), question_.file.string(), original.error.substr(0, original.error.find('\n')), kernels)));
    }
    const std::string& kernel = names_.kernels.front();
    study_.launch = file.read(original.ptx, source_.declaration_of(kernel));
    study_.scratch = compiler_.scratch();
    study_.keeps_exact_outputs = question_.emits;
    study_.hash =
        digest_of(std::array<std::string_view, 3>{source_.files().front().text, source_.defines(), file.text()});
    const Built built = built_from(original, std::vector<std::uint64_t>(study_.launch.textures.size()));
    study_.built[Choice(study_.launch.textures.size(), as_written)] = built;
    by_header_[""] = built;
    for (const std::string& name : unset_constants_of(original.ptx, built.code.symbol)) {
      const auto is_given = [&](const std::string& given) {
        return ("::" + name).ends_with(given.starts_with("::") ? given : "::" + given);
      };
      if (std::ranges::none_of(names_.variables, is_given))
        tell(printable(fmt::format(
            R"(texbench: warning: the kernel reads {}, which stays zero. Give it a value in "constants".)", name)));
    }
  }

  void find_ways() {
    study_.ways.clear();
    for (std::size_t i = 0; i < study_.readings.size(); ++i)
      study_.ways.push_back(
          ways_for(study_.launch.textures[i], study_.readings[i], question_.needs.max_error.has_value()));
  }

  // Gives its PTX.
  std::string build_watching() {
    std::vector<const Way*> loads = study_.plan_for(study_.everywhere(exact_way)).ways;
    std::ranges::replace_if(loads, [](const Way* way) { return way->name != exact_way; }, nullptr);
    const Compiled compiled =
        compiler_.compile(std::array{Wrapping{watching_header(study_.launch, loads), addresses_text(names_), true}})
            .front();
    if (!compiled.error.empty()) {
      throw InputError(
          printable_lines(fmt::format("{} doesn't compile with its texture functions renamed:\n{}\nCall them as CUDA "
                                      "declares them, such as tex2D<float>(texture, x, y).",
                                      question_.file.string(), compiled.error)));
    }
    study_.watching = built_from(compiled, std::vector<std::uint64_t>(loads.size()));
    return compiled.ptx;
  }

  [[nodiscard]] Result measure_now(const std::vector<Case>& cases, bool once) const {
    RunRequest request = question_.request;
    request.groups = {&cases, 1};
    request.plugins = catalog_of_study().plugins;
    request.options.once = once;
    return measure(request).record;
  }

  void survey(const std::string& label, const std::string& watching_ptx) {
    const Row row = measure_now({survey_case()}, true).rows.at(0);
    if (row.status() == Status::skipped)
      throw InputError(printable(fmt::format("{}: this GPU cannot run it: {}.", label, row.reason())));
    if (row.status() == Status::failed) {
      const bool is_late = row.reason().find("--time-limit") != std::string::npos;
      throw std::runtime_error(printable_lines(fmt::format(
          "the kernel as written failed: {}\n{}", row.reason(),
          is_late
              ? "See that its loops end with these arguments, or give it a smaller job."
              : R"(See that each array is as large as the sizes and the threads say. An input without "data" is noise, which won't do for indices or counts.)")));
    }
    std::memcpy(&study_.findings, read_file(study_.findings_file(), sizeof(Findings)).data(), sizeof(Findings));
    check_findings(study_, label);
    study_.readings = readings_of(study_, has_unseen_reads(watching_ptx, study_.watching.code.symbol));
    find_ways();
  }

  // Choices that differ only in their handles share their code.
  void build(std::vector<Choice> choices) {
    choices.push_back(study_.everywhere(exact_way));
    const Declaration kernel = source_.declaration_of(study_.launch.kernel);
    std::vector<Redirection> redirections;
    std::vector<Wrapping> lacking;
    for (const Choice& choice : choices) {
      const std::string& header =
          redirections.emplace_back(redirection_for(study_.launch, study_.plan_for(choice), kernel)).device_code;
      if (by_header_.try_emplace(header).second) lacking.push_back({header, addresses_text(names_)});
    }
    const std::vector<Compiled> compiled = compiler_.compile(lacking);
    for (std::size_t i = 0; i < compiled.size(); ++i) by_header_[lacking[i].before] = built_from(compiled[i], {});
    for (std::size_t i = 0; i < choices.size(); ++i)
      (study_.built[choices[i]] = by_header_.at(redirections[i].device_code)).tags = redirections[i].tags;
    if (const std::string& error = study_.built.at(choices.back()).error; !error.empty())
      throw std::runtime_error(
          printable_lines("the kernel doesn't compile with plain loads in place of its textures:\n" + error));
  }

  const Question question_;
  UsersSource source_;
  Compiler compiler_;
  Study& study_ = the_study();
  Names names_;
  std::map<std::string, Built> by_header_;
};

}  // namespace

std::optional<advise::Contest> contest_for(const Question& question) {
  const auto inquiry = std::make_shared<Inquiry>(question);
  if (question.launch_file.empty()) return inquiry->list(), std::nullopt;
  advise::Contest contest = inquiry->prepare();
  contest.own_code = [inquiry](const Row& row) { return inquiry->header_of(row); };
  contest.own_files = [inquiry](const Row& row) { return inquiry->files_of(row); };
  return contest;
}

}  // namespace texbench::own
