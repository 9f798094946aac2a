// The SDK's lower level: a benchmark with kernels and a check of its own. The runner still sweeps, allocates,
// compiles, calibrates and times it. Needs no CUDA.
#pragma once

#include "texbench/kernel.hpp"
#include "texbench/work/job.hpp"

namespace texbench {

using WorkPlan = detail::BasicWorkPlan<Dim3>;

// Derive from this, and give `name`, `description` and:
//   void choose_kernels(const Host&);                    makes every Kernel that the case will launch
//   WorkPlan prepare(const Host&);                       makes its data
//   void run(const Host&, Dim3 block, unsigned passes);  queues the passes
//   void verify(const Host&);                            throws unless the output is right; reports metrics
// `choose_kernels` comes before `prepare`. It is also called alone and with no GPU, so that kernels are compiled side
// by side: it may read parameters and tables and throw Skip, but not allocate or launch.
//
// To have variants of its kernel raced, it declares Params::add_search, plans one block for each, and also gives:
//   void choose_variant(const Host&, int variant);       says which one `run` and `verify` mean; spoils the output
//   void check_variant(const Host&);                     after a run: throws unless the output is right
// For `advise --emit`, with no GPU, where `variant` is what it resolved under that key, or empty:
//   void emit_files(const Host&, std::string_view variant);  calls Host::give_file
struct Work : BenchmarkDefaults {
  static void choose_kernels(const Host& /*host*/) {}

  template <class Benchmark>
  using Job = detail::BasicWorkJob<Benchmark, Dim3>;
};

}  // namespace texbench
