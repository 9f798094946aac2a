// One case of a pattern, behind the C interface.
#pragma once

#include "texbench/device/census.hpp"
#include "texbench/pattern/reach.hpp"
#include "texbench/pattern/settings.hpp"
#include "texbench/shape.hpp"

namespace texbench {

// What a pattern's `plan` is told, and may change.
struct Plan {
  const ImageRequest& request;    // its extent is not settled yet
  std::int64_t footprint_texels;  // 0 if the case gives an extent instead
  Extent extent;                  // of the data: as given, or shaped from the footprint
  Extent sites;                   // the grid of work: by default one site for each texel
  int steps;                      // lookups of each site: a multiple of steps_per_batch
};

namespace detail {

// `Kernels` chooses and launches them, and names the part of P that they are given.
template <class P, class Kernels>
class PatternJob {
  using K = typename Kernels::DeviceHalf;

 public:
  void declare(Params& params) {
    settings_.declare(params);
    pattern_.declare(params);
    params.add_carveout();
  }

  void name_kernels(const Host& host)
    requires Kernels::at_run_time
  {
    start(host);
  }

  texbench_job& start(const Host& host) {
    host_ = host;
    settings_.finish();
    ImageRequest& request = settings_.request;
    const std::uint64_t footprint_bytes = settings_.extent ? 0 : footprint();
    const Plan plan = make_plan(static_cast<std::int64_t>(footprint_bytes) / request.format.texel_bytes());
    request.extent = plan.extent;
    host.resolve("extent", to_string(plan.extent, stored_axes(P::space)));

    need_reachable_footprint(request, footprint_bytes);
    image_ = &host.create_image(request);
    view_ = make_view(request, *image_);
    if (std::max({plan.sites.x, plan.sites.y, plan.sites.z}) > (std::int64_t{1} << 31)) {
      throw Skip("a pattern's sites are numbered with 31 bits, and this case has more");
    }

    const auto narrow = [](std::int64_t count) { return static_cast<std::uint32_t>(count); };
    reads_ = {sizeof reads_,
              image_,
              footprint_bytes,
              {narrow(plan.sites.x), narrow(plan.sites.y), narrow(plan.sites.z)},
              narrow(plan.steps),
              unroll_axis<P>,
              P::sites_per_thread,
              P::steps_per_batch,
              P::distinct_reads,
              locate,
              launch};
    const bool far = is_far(request, view_, reads_, this);
    if (far) warn_of_far_reads(host, request);
    job_.jit = kernels_.choose(host, request, far) ? 1 : 0;
    job_.reads = &reads_;
    return job_;
  }

 private:
  [[nodiscard]] std::uint64_t footprint() const {
    const std::uint64_t bytes = host_.footprint_bytes();
    if (P::space != Space::line || host_.param("footprint") != std::string_view("l1")) return bytes;
    // A 1D array takes eight times its size in L1, and all contenders get the same footprint.
    host_.resolve("footprint_bytes", std::to_string(bytes / 4));
    return bytes / 4;
  }

  Plan make_plan(std::int64_t footprint_texels) {
    Extent extent = settings_.extent ? *settings_.extent : shape_for(P::space, footprint_texels);
    if (is_cube(P::space)) extent.z = 6;
    Plan plan{settings_.request, footprint_texels, extent, extent, P::steps_per_batch};
    pattern_.plan(plan);
    return plan;
  }

  static std::uint32_t locate(void* self, const std::uint32_t where[3], std::uint32_t step,
                              texbench_coordinate* found) {
    const K& pattern = static_cast<PatternJob*>(self)->pattern_;
    Site site = make_site(static_cast<int>(where[0]), static_cast<int>(where[1]), static_cast<int>(where[2]));
    if constexpr (P::sites_per_thread == 1) site = pattern.place(site);
    site.step = static_cast<int>(step);
    site.t = static_cast<float>(step);
    if (!pattern.covers(site)) return 0;
    const Coordinate at = coordinate_of(pattern(site));
    *found = {at.x, at.y, at.z, at.index, at.level};
    return 1;
  }

  static texbench_status launch(void* self, const texbench_launch* given) {
    const auto& job = *static_cast<PatternJob*>(self);
    return job.host_.guard([&] {
      const auto batch_count = static_cast<int>(given->rounds * (given->end_batch - given->first_batch));
      Frame frame{*given, {}, Divisor(given->blocks_z), batch_count, {}};
      std::copy_n(job.reads_.sites, 3, frame.sites);
      job.host_.is_gpu() ? job.kernels_.launch(job.host_, job.pattern_, job.settings_.request, job.view_, frame)
                         : job.run_on_cpu(frame);
    });
  }

  // Reads through the runner's CPU sampler. It is marked for the device only because the thread's code is.
  struct Sampled {
    static constexpr int reads = 1;
    const PatternJob& job;
    TEXBENCH_HD Value<4> operator()([[maybe_unused]] Coordinate at) const {
#ifdef __CUDA_ARCH__
      return {};
#else
      return job.host_.sample(*job.image_, at);
#endif
    }
  };

  void run_on_cpu(const Frame& frame) const {
    const auto each = [](const std::uint32_t (&size)[3], const auto& visit) {
      for (unsigned z = 0; z < size[2]; ++z) {
        for (unsigned y = 0; y < size[1]; ++y) {
          for (unsigned x = 0; x < size[0]; ++x) visit(Dim3{x, y, z});
        }
      }
    };
    each(frame.launch.grid, [&](Dim3 block) {
      each(frame.launch.block, [&](Dim3 thread) {
        if (frame.launch.kernel == TEXBENCH_KERNEL_CENSUS) {
          census_thread<K>(pattern_, settings_.request, view_, frame, block, thread);
        } else {
          run_thread<K>(pattern_, Sampled{*this}, frame, block, thread);
        }
      });
    });
  }

  P pattern_{};
  Settings<P> settings_;
  Host host_{nullptr};
  const texbench_image* image_ = nullptr;
  View view_{};
  Kernels kernels_;
  texbench_reads reads_{};
  texbench_job job_{};
};

}  // namespace detail
}  // namespace texbench
