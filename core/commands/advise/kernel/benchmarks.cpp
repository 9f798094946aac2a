#include "commands/advise/kernel/benchmarks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/kernel/survey.hpp"
#include "commands/advise/kernel/tolerance.hpp"
#include "config/parameter.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/version.hpp"
#include "texbench/work.hpp"

namespace texbench::own {
namespace {

std::string sides_text(Dim3 sides) {
  return to_string(Extent{sides.x, sides.y, sides.z}, sides.z > 1 ? 3 : sides.y > 1 ? 2 : 1);
}

struct Survey : Work {
  static constexpr auto name = "survey";
  static constexpr auto description = "Finds what a user's kernel reads and writes";

  static void choose_kernels(const Host& host) {
    const Study& study = the_study();
    for (const char* way : {as_written, exact_way})
      name_helpers(host, study.launch, study.plan_for(study.everywhere(way)).ways);
  }
  static WorkPlan prepare(const Host& host) {
    const Findings findings = survey(host, the_study());
    write_file(the_study().findings_file(), {reinterpret_cast<const char*>(&findings), sizeof findings}, true);
    return {};
  }
  static void run(const Host& /*host*/, Dim3 /*block*/, unsigned /*passes*/) {}
  static void verify(const Host& /*host*/) {}
};

// Of one output array.
struct Baseline {
  std::string written, exact;
  Difference between;
};

std::vector<std::string> outputs_from_the_start(const Running& running, const Arrays& arrays, Dim3 block) {
  running.start();
  running.queue_pass(block);
  std::vector<std::string> outputs;
  for (const std::size_t array : the_study().outputs()) outputs.push_back(arrays.download(array));
  return outputs;
}

std::vector<Baseline> baselines_on(const Host& host, const Arrays& arrays) {
  const Study& study = the_study();
  const auto outputs_of = [&](const char* way) {
    const Choice choice = study.everywhere(way);
    const Running running(host, study.launch, arrays, study.built.at(choice), study.plan_for(choice).ways);
    return outputs_from_the_start(running, arrays, running.blocks().front());
  };
  auto written = outputs_of(as_written);
  auto exact = outputs_of(exact_way);
  std::vector<Baseline> baselines;
  for (std::size_t i = 0; const std::size_t array : study.outputs()) {
    if (study.keeps_exact_outputs) write_file(study.exact_file(array), exact[i], true);
    const Difference between =
        difference(study.numbers(array, written[i]), exact[i], study.findings.arrays.at(array).range);
    baselines.push_back({std::move(written[i]), std::move(exact[i]), between});
    ++i;
  }
  return baselines;
}

Tolerance tolerance_for(std::size_t array, const Baseline& baseline) {
  const Findings::OfArray& output = the_study().findings.arrays.at(array);
  const bool is_float = the_study().launch.arrays[array].element.kind == 'f';
  return {baseline.between, output.between_runs, is_float ? 1e-4 : 1.01 / output.range};
}

// The survey saw one shape of block, and the kernel as written.
void check_for_stray_writes(const Arrays& arrays) {
  const Study& study = the_study();
  const char* remedy = study.launch.block ? "" : ". If it needs one shape of block, give that";
  for (std::size_t i = 0; i < study.launch.arrays.size(); ++i) {
    const Array& array = study.launch.arrays[i];
    if (arrays.is_overrun(i))
      throw std::runtime_error(fmt::format("it writes past the end of {}{}", array.name, remedy));
    if (array.role != Array::Role::output || study.findings.arrays.at(i).is_changed) continue;
    if (arrays.download(i) != (array.content ? array.content->bytes : std::string(array.bytes(), '\0')))
      throw std::runtime_error(
          fmt::format("it changes {}, which the kernel as written does not{}", array.name, remedy));
  }
}

class Contender : public Work {
 public:
  static constexpr auto name = "own";
  static constexpr auto title = "Your own kernel";
  static constexpr auto description =
      "A user's kernel, with its textures read in several ways. A lookup is one read of a texture";
  static constexpr bool whole_job = true;

  void declare(Params& params) {
    const Study& study = the_study();
    std::string unused;
    params.add_text("kernel", unused, "", "Its name");
    params.add_text("threads", unused, "", "Those that the launch file asks for, or those of its grid");
    choice_.resize(study.ways.size());
    for (std::size_t i = 0; i < choice_.size(); ++i) {
      std::vector<std::string> all;
      std::vector<std::string> plain;
      for (const Way& way : study.ways[i]) {
        all.push_back(way.name);
        if (is_plain(way.form.path)) plain.push_back(way.name);
      }
      Param& param =
          params.add_text(study.launch.textures[i].name.c_str(), choice_[i], as_written, "How this texture is read");
      param.contender().plain_if(join(plain, ",")).type = TEXBENCH_PARAM_CHOICE;
      param.words = join(all, ",");
    }
    params.add_cache();
    params.add_block();
  }

  void choose_kernels(const Host& host) {
    const Study& study = the_study();
    ways_ = study.plan_for(choice_).ways;
    const std::string& error = study.built.at(choice_).error;
    if (!error.empty() && std::ranges::any_of(ways_, &Way::is_shared))
      throw Skip(Cause::unsupported,
                 "a table in shared memory needs a kernel that is declared only once, where it is defined (" +
                     error.substr(0, error.find('\n')) + ')');
    if (!error.empty()) throw std::runtime_error(error);
    name_helpers(host, study.launch, ways_);
  }

  WorkPlan prepare(const Host& host) {
    const Study& study = the_study();
    running_.emplace(host, study.launch, arrays_.emplace(host, study.launch), study.built.at(choice_), ways_);
    running_->start();
    if (study.findings.needs_restoring) running_->restore_before_passes(study.outputs());
    describe(host);
    WorkPlan plan{.blocks = running_->blocks()};
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < ways_.size(); ++i) {
      plan.lookups_per_pass += study.findings.textures.at(i).reads;
      bytes += study.findings.textures.at(i).reads * ways_[i]->form.format.texel_bytes();
    }
    plan.bytes_per_lookup = bytes / std::max<std::uint64_t>(plan.lookups_per_pass, 1);
    return plan;
  }

  void run(const Host& /*host*/, Dim3 block, unsigned passes) {
    block_ = block;
    for (unsigned pass = 0; pass < passes && running_; ++pass) running_->queue_pass(block);
  }

  void verify(const Host& host) const {
    if (!running_ || !arrays_) return;
    const Study& study = the_study();
    static const std::vector<Baseline> baselines = baselines_on(host, *arrays_);
    const std::vector<std::string> outputs = outputs_from_the_start(*running_, *arrays_, block_);
    check_for_stray_writes(*arrays_);
    Difference error;
    for (std::size_t i = 0; const std::size_t array : study.outputs()) {
      const auto from = [&](const std::string& other) {
        return difference(study.numbers(array, outputs[i]), other, study.findings.arrays.at(array).range);
      };
      if (const Difference found = from(baselines[i].written);
          !tolerance_for(array, baselines[i]).allows(found, std::ranges::any_of(ways_, &Way::is_narrow))) {
        throw std::runtime_error(fmt::format(
            "{} differs from that of the kernel as written by up to {:.2g}% of its range, and {:.2g}% in the mean. {}",
            study.launch.arrays[array].name, 100 * found.largest, 100 * found.rms,
            study.launch.block ? "If the kernel magnifies small differences, give its textures real data"
                               : "If it needs one shape of block, give that"));
      }
      const Difference found = from(baselines[i].exact);
      ++i;
      error = {std::max(error.largest, found.largest), std::max(error.rms, found.rms)};
    }
    std::int64_t extra_bytes = 0;
    for (const Way* way : ways_) extra_bytes += way->form.extra_bytes();
    host.metric("max_error", error.largest);
    host.metric("rms_error", error.rms);
    host.metric("extra_bytes", static_cast<double>(extra_bytes));
    host.metric("setup_ns", extra_bytes == 0 ? 0 : 1e9 * host.seconds_of([&] { running_->queue_uploads(); }));
  }

 private:
  void describe(const Host& host) const {
    const Study& study = the_study();
    std::vector<std::string> hows;
    std::vector<std::string> assumes;
    for (std::size_t i = 0; i < ways_.size(); ++i) {
      const std::string which = ways_.size() > 1 ? " for " + study.launch.textures[i].name : "";
      if (choice_[i] != as_written) hows.push_back(ways_[i]->how + which);
      for (const std::string& phrase : ways_[i]->assumes) assumes.push_back(phrase + which);
    }
    if (hows.size() < ways_.size()) hows.emplace_back(hows.empty() ? "the kernel as written" : "the rest as written");
    host.resolve("how", join(hows, ", and "));
    if (!assumes.empty()) host.resolve("assumes", join(assumes, "; "));
    host.resolve("file_hash", study.hash);
  }

  Choice choice_;
  std::vector<const Way*> ways_;
  std::optional<Arrays> arrays_;
  std::optional<Running> running_;
  Dim3 block_;
};

}  // namespace

const Catalog& catalog_of_study() {
  static const Catalog catalog = [] {
    const texbench_plugin* plugin =
        detail::describe_plugin<Survey, Contender>("kernel", "1.0", "A kernel that the user brought");
    return Catalog{
        {{plugin, {}, "built in"}},
        {{"kernel", "kernel/survey", plugin->benchmarks[0]}, {"kernel", "kernel/own", plugin->benchmarks[1]}}};
  }();
  return catalog;
}

Case survey_case() {
  const Benchmark& benchmark = catalog_of_study().benchmarks[0];
  return {&benchmark, benchmark.name, {}};
}

Case contender_case(const Choice& choice, const std::string& cache) {
  const Study& study = the_study();
  const Launch& launch = study.launch;
  const Dim3 block = launch.block.value_or(Dim3());
  const Dim3 grid = launch.grid_for(block);
  Values params{{"kernel", launch.kernel},
                {"threads", sides_text(launch.threads.value_or(Dim3(std::uint64_t{grid.x} * block.x,
                                                                    std::uint64_t{grid.y} * block.y,
                                                                    std::uint64_t{grid.z} * block.z)))},
                {"block", launch.block ? sides_text(block) : "auto"},
                {"cache", cache}};
  // One that has to stay a texture doesn't keep the others from counting as plain loads.
  for (std::size_t i = 0; i < choice.size(); ++i) {
    if (study.ways[i].size() > 1) params[launch.textures[i].name] = choice[i];
  }
  const Benchmark& benchmark = catalog_of_study().benchmarks[1];
  return {&benchmark, case_name(benchmark, params), params};
}

Choice choice_in(const Values& params) {
  Choice choice;
  for (const Texture& texture : the_study().launch.textures)
    choice.emplace_back(params.contains(texture.name) ? params.at(texture.name) : as_written);
  return choice;
}

}  // namespace texbench::own
