// TEXBENCH_PLUGIN, which turns a list of benchmarks into the C interface. Needs no CUDA.
#pragma once

#include <vector>

#include "texbench/params.hpp"

namespace texbench {

// What a benchmark of either level may leave unsaid. It must give `name`, `description` and a `Job`, a class template
// over the benchmark with `declare(Params&)` and `start(const Host&)`; pattern.hpp and work.hpp supply one each.
// It may also give, as `static constexpr`:
//   auto title = "Rotating an image";  heads its plots
//   bool whole_job = true;             and likewise times_host, takes_files, times_setup and peak_rate: see plugin.h
struct BenchmarkDefaults {
  static constexpr std::uint32_t revision = 1;
  static void declare(Params& /*params*/) {}
};

namespace detail {

// These have no defaults to hide, since a benchmark is free to use the same names for members of its own.
template <class Benchmark>
constexpr const char* title_of() {
  if constexpr (requires { static_cast<const char* const*>(&Benchmark::title); }) {
    return Benchmark::title;
  } else {
    return "";
  }
}

template <class Benchmark>
constexpr std::uint32_t flags_of() {
  std::uint32_t flags = 0;
  if constexpr (requires { std::bool_constant<Benchmark::whole_job>{}; })
    flags |= Benchmark::whole_job ? TEXBENCH_BENCHMARK_WHOLE_JOB : 0;
  if constexpr (requires { std::bool_constant<Benchmark::times_host>{}; })
    flags |= Benchmark::times_host ? TEXBENCH_BENCHMARK_TIMES_HOST : 0;
  if constexpr (requires { std::bool_constant<Benchmark::takes_files>{}; })
    flags |= Benchmark::takes_files ? TEXBENCH_BENCHMARK_TAKES_FILES : 0;
  if constexpr (requires { std::bool_constant<Benchmark::times_setup>{}; })
    flags |= Benchmark::times_setup ? TEXBENCH_BENCHMARK_TIMES_SETUP : 0;
  if constexpr (requires { std::bool_constant<Benchmark::peak_rate>{}; })
    flags |= Benchmark::peak_rate ? TEXBENCH_BENCHMARK_PEAK_RATE : 0;
  return flags;
}

// Holds what the C interface points at.
class Description {
 public:
  Description(texbench_benchmark benchmark, void (*declare)(Params&)) : benchmark_(benchmark) {
    declare(params_);
    for (const Param& p : params_.declared()) {
      pointers_.push_back(&plain_.emplace_back(texbench_param{
          sizeof(texbench_param), p.type, p.name.c_str(), p.help.c_str(), p.default_value.c_str(), p.words.c_str(),
          p.condition.c_str(), p.minimum, p.maximum, p.min_dimensions, p.max_dimensions, p.flags, p.title.c_str(),
          p.unit.c_str(), p.plain_values ? p.plain_values->c_str() : nullptr}));
    }
    benchmark_.params = pointers_.data();
    benchmark_.param_count = static_cast<std::uint32_t>(pointers_.size());
    for (const MetricLabel& m : params_.metric_labels()) {
      metric_pointers_.push_back(
          &metrics_.emplace_back(texbench_metric{sizeof(texbench_metric), m.flags, m.name.c_str(), m.title.c_str(),
                                                 m.unit.c_str(), m.help.c_str(), m.condition.c_str()}));
    }
    benchmark_.metrics = metric_pointers_.data();
    benchmark_.metric_count = static_cast<std::uint32_t>(metric_pointers_.size());
  }

  [[nodiscard]] const texbench_benchmark* get() const { return &benchmark_; }

 private:
  Params params_;
  std::deque<texbench_param> plain_;
  std::vector<const texbench_param*> pointers_;
  std::deque<texbench_metric> metrics_;
  std::vector<const texbench_metric*> metric_pointers_;
  texbench_benchmark benchmark_;
};

template <class Benchmark>
class Descriptor {
 public:
  static const texbench_benchmark* get() {
    static const Description description(
        {sizeof(texbench_benchmark), Benchmark::revision, Benchmark::name, Benchmark::description, nullptr, 0, prepare,
         title_of<Benchmark>(), nullptr, 0, flags_of<Benchmark>(), names_kernels ? name_kernels : nullptr,
         emits ? emit : nullptr},
        [](Params& params) { Job().declare(params); });
    return description.get();
  }

 private:
  using Job = typename Benchmark::template Job<Benchmark>;

  // Without <memory>, which would add most of a second to every plugin's build.
  static void destroy(void* self) { delete static_cast<Job*>(self); }

  static constexpr bool names_kernels = requires(Job& job, const Host& host) { job.name_kernels(host); };

  static constexpr bool emits = requires(Job& job, const Host& host) { job.emit(host, ""); };

  // On a job that has its parameters, and ends with the call.
  template <class Action>
  static texbench_status rehearse(const texbench_host* services, const Action& action) {
    const Host host(services);
    Job* job = nullptr;
    const texbench_status status = host.guard([&] {
      job = new Job();
      Params params(host);
      job->declare(params);
      action(*job, host);
    });
    destroy(job);
    return status;
  }

  static texbench_status name_kernels(const texbench_host* services) {
    return rehearse(services, [](auto& job, const Host& host) {
      if constexpr (names_kernels) job.name_kernels(host);
    });
  }

  static texbench_status emit(const texbench_host* services, const char* variant) {
    return rehearse(services, [&](auto& job, const Host& host) {
      if constexpr (emits) job.emit(host, variant);
    });
  }

  static texbench_status prepare(const texbench_host* services, const texbench_job** prepared) {
    const Host host(services);
    Job* job = nullptr;
    const texbench_status status = host.guard([&] {
      job = new Job();
      Params params(host);
      job->declare(params);
      texbench_job& plain = job->start(host);
      plain.size = sizeof plain;
      plain.destroy = destroy;
      plain.self = job;
      *prepared = &plain;
    });
    if (status != TEXBENCH_OK) destroy(job);
    return status;
  }
};

template <class... Benchmarks>
const texbench_plugin* describe_plugin(const char* name, const char* version, const char* description) noexcept {
  try {
    static const std::array benchmarks{Descriptor<Benchmarks>::get()...};
    static const texbench_plugin plugin{sizeof plugin,
                                        TEXBENCH_INTERFACE_VERSION,
                                        TEXBENCH_SDK_VERSION,
                                        name,
                                        version,
                                        description,
                                        benchmarks.data(),
                                        sizeof...(Benchmarks),
                                        [](const char*) -> const void* { return nullptr; }};
    return &plugin;
  } catch (...) {
    return nullptr;
  }
}

}  // namespace detail
}  // namespace texbench

// Once in each plugin: its name, version and description, then its benchmarks' types.
#define TEXBENCH_PLUGIN(name, version, description, ...)                                             \
  extern "C" __attribute__((visibility("default"))) const texbench_plugin* texbench_plugin_entry() { \
    return texbench::detail::describe_plugin<__VA_ARGS__>(name, version, description);               \
  }
