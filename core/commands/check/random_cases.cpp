#include "commands/check/random_cases.hpp"

#include <random>

#include "commands/compile/ahead.hpp"
#include "config/parameter.hpp"
#include "measure/naming.hpp"

namespace texbench {
namespace {

Case drawn_case(const Benchmark& benchmark, std::mt19937& random) {
  Values params;
  for (const texbench_param* param : params_of(benchmark)) {
    if (const auto condition = condition_of(*param); condition && !condition->holds(params)) continue;
    const std::string name = param->name;
    std::vector<std::string> words{param->default_value};
    if (param->type == TEXBENCH_PARAM_CHOICE && words.front() != "auto") words = words_of(*param);
    if (param->type == TEXBENCH_PARAM_BOOLEAN) words = {"false", "true"};
    if (name == "search") words = {"0"};
    if (name == "footprint") words = {"l1", "l2"};
    const std::string& word = words[random() % words.size()];
    if ((param->flags & TEXBENCH_PARAM_OPTIONAL) == 0 || word != param->default_value) params[name] = word;
  }
  return {&benchmark, case_name(benchmark, params), params};
}

}  // namespace

std::vector<Case> random_cases(std::span<const Benchmark> benchmarks, std::uint32_t seed) {
  constexpr int most_draws = 20;
  std::mt19937 random(seed);
  std::vector<Case> cases;
  // The same on every GPU. Many draws contradict themselves, and would show nothing.
  for (const Benchmark& benchmark : benchmarks) {
    Case& subject = cases.emplace_back(drawn_case(benchmark, random));
    for (int draw = 1; draw < most_draws && name_kernels(subject, any_gpu_of(90)).obstacle; ++draw)
      subject = drawn_case(benchmark, random);
  }
  return cases;
}

}  // namespace texbench
