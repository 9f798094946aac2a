// One case of a Work, behind the C interface. `Dim` is Dim3, or dim3 in a plugin that nvcc compiles.
#pragma once

#include "texbench/plugin.hpp"

namespace texbench::detail {

// What `prepare` tells the runner.
template <class Dim>
struct BasicWorkPlan {
  std::uint64_t lookups_per_pass = 0;  // 0 where a rate means nothing
  std::uint64_t bytes_per_lookup = 0;
  int block_dimensions = 0;        // 1 to 3, with Params::add_block, if the runner is to choose the block
  const char* headline = nullptr;  // the metric that answers the case, lower being better
  bool jit = false;                // is_jit of a kernel that nvcc compiled
  std::vector<Dim> blocks{};       // the only shapes that the kernels can run, if the runner's own don't suit them
  double moved_bytes = 0;          // that a pass must read and write
  double unit_clocks = 0;          // that its lookups would take on one SM's texture or load unit
};

template <class Benchmark, class Dim>
class BasicWorkJob {
 public:
  void declare(Params& params) { benchmark_.declare(params); }

  void name_kernels(const Host& host)
    requires std::is_same_v<Dim, Dim3>
  {
    benchmark_.choose_kernels(host);
  }

  void emit(const Host& host, const char* variant)
    requires requires(Benchmark& benchmark) { benchmark.emit_files(host, std::string_view()); }
  {
    benchmark_.emit_files(host, variant);
  }

  texbench_job& start(const Host& host) {
    host.need_gpu();
    host_ = host;
    if constexpr (std::is_same_v<Dim, Dim3>) name_kernels(host);
    const BasicWorkPlan<Dim> plan = benchmark_.prepare(host);
    for (const Dim block : plan.blocks) blocks_.insert(blocks_.end(), {block.x, block.y, block.z});
    work_ = {sizeof work_,
             static_cast<std::uint32_t>(plan.block_dimensions),
             plan.lookups_per_pass,
             plan.bytes_per_lookup,
             plan.headline,
             run,
             verify,
             blocks_.data(),
             static_cast<std::uint32_t>(plan.blocks.size())};
    work_.moved_bytes = plan.moved_bytes;
    work_.unit_clocks = plan.unit_clocks;
    if constexpr (requires { benchmark_.choose_variant(host, 0), benchmark_.check_variant(host); }) {
      work_.choose_variant = [](void* self, std::uint32_t variant) {
        auto& job = *static_cast<BasicWorkJob*>(self);
        return job.host_.guard([&] { job.benchmark_.choose_variant(job.host_, static_cast<int>(variant)); });
      };
      work_.check_variant = [](void* self) {
        auto& job = *static_cast<BasicWorkJob*>(self);
        return job.host_.guard([&] { job.benchmark_.check_variant(job.host_); });
      };
    }
    job_.jit = plan.jit ? 1 : 0;
    job_.work = &work_;
    return job_;
  }

 private:
  static texbench_status run(void* self, const std::uint32_t block[3], std::uint32_t passes) {
    auto& job = *static_cast<BasicWorkJob*>(self);
    return job.host_.guard([&] { job.benchmark_.run(job.host_, Dim(block[0], block[1], block[2]), passes); });
  }

  static texbench_status verify(void* self) {
    auto& job = *static_cast<BasicWorkJob*>(self);
    return job.host_.guard([&] { job.benchmark_.verify(job.host_); });
  }

  Benchmark benchmark_{};
  Host host_{nullptr};
  std::vector<std::uint32_t> blocks_;
  texbench_work work_{};
  texbench_job job_{};
};

}  // namespace texbench::detail
