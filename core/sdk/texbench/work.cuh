// The SDK's lower level: a benchmark with kernels and a check of its own. The runner still sweeps, allocates,
// calibrates and times it.
#pragma once

#include "texbench/launch.cuh"
#include "texbench/plugin.hpp"

namespace texbench {

// What `prepare` tells the runner.
struct WorkPlan {
  std::uint64_t lookups_per_pass = 0;  // 0 where a rate means nothing
  std::uint64_t bytes_per_lookup = 0;
  int block_dimensions = 0;        // 1 to 3, with Params::add_block, if the runner is to choose the block
  const char* headline = nullptr;  // the metric that answers the case, lower being better
  bool jit = false;                // is_jit of the kernel
  std::vector<dim3> blocks{};      // the only shapes that the kernels can run, if the runner's own don't suit them
};

template <class Benchmark>
class WorkJob {
 public:
  void declare(Params& params) { benchmark_.declare(params); }

  texbench_job& start(const Host& host) {
    host.need_gpu();
    host_ = host;
    const WorkPlan plan = benchmark_.prepare(host);
    for (const dim3 block : plan.blocks) blocks_.insert(blocks_.end(), {block.x, block.y, block.z});
    work_ = {sizeof work_,
             static_cast<std::uint32_t>(plan.block_dimensions),
             plan.lookups_per_pass,
             plan.bytes_per_lookup,
             plan.headline,
             run,
             verify,
             blocks_.data(),
             static_cast<std::uint32_t>(plan.blocks.size())};
    job_.jit = plan.jit ? 1 : 0;
    job_.work = &work_;
    return job_;
  }

 private:
  static texbench_status run(void* self, const std::uint32_t block[3], std::uint32_t passes) {
    auto& job = *static_cast<WorkJob*>(self);
    return job.host_.guard([&] { job.benchmark_.run(job.host_, dim3(block[0], block[1], block[2]), passes); });
  }

  static texbench_status verify(void* self) {
    auto& job = *static_cast<WorkJob*>(self);
    return job.host_.guard([&] { job.benchmark_.verify(job.host_); });
  }

  Benchmark benchmark_{};
  Host host_{nullptr};
  std::vector<std::uint32_t> blocks_;
  texbench_work work_{};
  texbench_job job_{};
};

// Derive from this, and give `name`, `description` and:
//   WorkPlan prepare(const Host&);
//   void run(const Host&, dim3 block, unsigned passes);  queues the passes on stream_of(host)
//   void verify(const Host&);                            throws unless the output is right; reports metrics
struct Work : BenchmarkDefaults {
  template <class Benchmark>
  using Job = WorkJob<Benchmark>;
};

}  // namespace texbench
