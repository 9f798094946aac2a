// One case of trace/replay. Without `writes` it only reads, so the runner verifies it as it does a pattern.
#pragma once

#include <texbench/plugin.hpp>

#include "trace/errors.hpp"
#include "trace/lookups.hpp"
#include "trace/overheads.hpp"
#include "trace/setup.hpp"

// The runner's pointer to a job must also be one to its base, which serves `writes`.
class ReplayJob : public texbench::Work::Job<Lookups> {
 public:
  using Writing = texbench::Work::Job<Lookups>;

  void declare(texbench::Params& params) {
    Writing::declare(params);
    params
        .label_metric("coordinates_ns", "coordinates", "",
                      "The column coordinates is the time to load them alone. The speed includes that.")
        .column();
  }

  // Goes by the first rows, so that a long file costs no more than a short one.
  void name_kernels(const texbench::Host& host) {
    if (writes(host)) return Writing::name_kernels(host);
    constexpr std::size_t enough_rows = 4096;
    plan(host, enough_rows);
    // A later row may have a fraction or lie out of range, and make a line of the indices.
    if (request_.space == Space::index && is_plain(request_.path) && question_.trace->is_part_of_a_file()) {
      request_.space = Space::line;
      request_.address = question_.dearest_mode();
      kernels_ = Kernels(host, request_);
    }
  }

  void emit(const texbench::Host& host, const char* variant) {
    if (writes(host)) Writing::emit(host, variant);
  }

  texbench_job& start(const texbench::Host& host) {
    if (writes(host)) return Writing::start(host);
    const texbench_image& image = plan(host, SIZE_MAX);
    const Trace& trace = *question_.trace;
    host.resolve("space", trace.space_name());
    host.resolve("extent", to_string(trace.extent(), stored_axes(trace.space())));

    const texbench_image& source = host.create_image(source_request());
    const Launcher& launcher = launcher_.emplace(host, request_, image, kernels_, trace.rows(),
                                                 [&](std::size_t row) { return trace.at(row, request_.space); });
    if (host.is_gpu()) {
      report_costs(host, request_, how_it_reads(request_), setup_.seconds(host, image, source));
      host.metric("coordinates_ns", 1e9 * seconds_for_coordinates(host, launcher, trace.rows()));
      warn_if_short();
    }
    report_errors(host, trace, request_, image, source, kernels_);

    reads_ = {sizeof reads_, &image, 0, {static_cast<std::uint32_t>(trace.rows()), 1, 1}, 1, 0, rows_per_thread, 1, 0,
              locate,        launch};
    job_.reads = &reads_;
    return job_;
  }

 private:
  static bool writes(const texbench::Host& host) { return host.param("writes") != nullptr; }

  // Settles the request by up to so many rows, and chooses the kernels. Gives the contender's image.
  const texbench_image& plan(const texbench::Host& host, std::size_t most_rows) {
    host_ = host;
    texbench::Params params(host);
    question_.declare(params);
    question_.settle(host, most_rows);
    request_ = question_.request;
    if (host.is_gpu()) request_.flags |= Setup::flags_for(request_);
    // The runner names the rules and the limits, before it allocates.
    const texbench_image& image = host.create_image(request_);
    if (host.is_gpu()) {
      kernels_ = Kernels(host, request_);
      setup_ = Setup(host, request_);
    }
    return image;
  }

  // The same texels in row-major memory, to be read one at a time.
  [[nodiscard]] texbench::ImageRequest source_request() const {
    return {.space = request_.space,
            .path = Path::ldg,
            .format = request_.format,
            .extent = request_.extent,
            .address = request_.address};
  }

  void warn_if_short() const {
    const auto enough_rows = static_cast<std::size_t>(host_.sm_count()) * 1024;
    if (question_.trace->rows() >= enough_rows || host_.param("cache") == std::string_view("cold")) return;
    host_.warn("a trace of under " + std::to_string(enough_rows) +
               " rows cannot fill this GPU, so its passes ran side by side and shared the caches: one launch alone "
               "takes longer, as cache=cold shows");
  }

  static std::uint32_t locate(void* self, const std::uint32_t site[3], std::uint32_t /*step*/,
                              texbench_coordinate* found) {
    const auto& job = *static_cast<ReplayJob*>(self);
    const Coordinate at = job.question_.trace->at(site[0], job.request_.space);
    *found = {at.x, at.y, at.z, at.index, 0};
    return 1;
  }

  static texbench_status launch(void* self, const texbench_launch* given) {
    const auto& job = *static_cast<ReplayJob*>(self);
    return job.host_.guard([&] { (*job.launcher_)(*given); });
  }

  Question question_;
  texbench::ImageRequest request_;
  texbench::Host host_{nullptr};
  Kernels kernels_;
  Setup setup_;
  std::optional<Launcher> launcher_;
  texbench_reads reads_{};
  texbench_job job_{};
};

struct Replay : texbench::BenchmarkDefaults {
  static constexpr auto name = "replay";
  static constexpr auto title = "Replaying a trace";
  static constexpr auto description = "Reads at the coordinates of a file, neighbouring rows on neighbouring threads";
  static constexpr bool takes_files = true;

  template <class Benchmark>
  using Job = ReplayJob;
};
