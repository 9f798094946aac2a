// A job that only reads, which the runner verifies by itself.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "config/value.hpp"
#include "device/ceilings.hpp"
#include "measure/blocks.hpp"
#include "measure/costs.hpp"
#include "measure/schedule.hpp"
#include "measure/trial.hpp"
#include "measure/verify/checksums.hpp"

namespace texbench {
namespace {

constexpr double most_cpu_lookups = 1 << 22;
constexpr double watchdog_seconds = 0.1;

class ReadsTrial final : public Trial {
 public:
  ReadsTrial(std::unique_ptr<Prepared> job, Bench& bench)
      : Trial(std::move(job), bench),
        reads_(*prepared().job().reads),
        model_(prepared().model_of(reads_.image)),
        image_(*static_cast<const Image*>(reads_.image)),
        device_(bench.device.info()),
        checksums_(bench.device, bench.options.seed),
        launcher_([this](const texbench_launch& launch) {
          prepared().check(reads_.launch(prepared().job().self, &launch));
        }) {
    check_shape();
    const Threads threads = threads_for(candidates().front());
    census_ = shared_census(threads);
    check_census(census_, reads_.footprint_bytes);
    if (reads_.distinct != 0) check_distinct(threads, image_.request, bench.options.seed);
    if (device_.watchdog) check_watchdog(threads);
  }

 private:
  [[nodiscard]] Threads threads_for(Dim block) const { return {prepared().job(), block}; }
  [[nodiscard]] std::uint64_t lookups_per_pass() const override { return census_.lookups; }
  [[nodiscard]] bool is_cached() const override { return census_.touched_bytes < 4 * device_.l2_bytes; }

  void check_shape() const {
    const std::uint32_t batch = reads_.sites_per_thread * reads_.steps_per_batch;
    if (batch == 0 || batch > TEXBENCH_MAX_BATCH || reads_.unroll_axis > 1 || std::ranges::min(reads_.sites) == 0 ||
        reads_.steps == 0 || reads_.steps % reads_.steps_per_batch != 0) {
      throw std::runtime_error(
          "the pattern's plan needs at least one site, and steps that are a multiple of steps_per_batch");
    }
    const double lookups = static_cast<double>(volume(std::to_array(reads_.sites))) * reads_.steps;
    const auto texels = static_cast<double>(image_.request.extent.count());
    if (!device_.is_gpu && (lookups > most_cpu_lookups || texels > 16 * most_cpu_lookups)) {
      throw Skip(Cause::hardware, fmt::format("too large for the CPU sampler, which takes up to {:.0f} lookups a pass",
                                              most_cpu_lookups));
    }
  }

  [[nodiscard]] std::vector<Dim> candidates() const override {
    Dim threads = std::to_array(reads_.sites);
    threads[reads_.unroll_axis] = divide_up(threads[reads_.unroll_axis], reads_.sites_per_thread);
    auto blocks = block_candidates(prepared().param("block", "auto"), reads_.unroll_axis == 0 ? 1 : 3, threads);
    std::erase_if(blocks, [&](Dim block) { return !threads_for(block).fits_a_grid(); });
    if (blocks.empty())
      throw Skip(Cause::hardware,
                 "with this block the grid is over CUDA's limit of 65535 along y or z, or has 2^32 threads");
    return blocks;
  }

  Census shared_census(const Threads& threads) {
    const ImageRequest& request = image_.request;
    const std::vector<std::int64_t> shape{
        reads_.sites[0],  reads_.sites[1],
        reads_.sites[2],  reads_.steps,
        request.extent.x, request.extent.y,
        request.extent.z, request.flags & (TEXBENCH_IMAGE_NORMALIZED | TEXBENCH_IMAGE_IN_RANGE)};
    auto& known = bench().censuses;
    const auto found = std::ranges::find(known, shape, &KnownCensus::shape);
    if (found != known.end()) return found->census;
    known.push_back({shape, take_census(bench().device, image_, threads, launcher_)});
    return known.back().census;
  }

  // A display's driver kills a long kernel, so a part of the grid goes first.
  void check_watchdog(const Threads& threads) {
    texbench_launch part = armed(threads, {});
    for (int a = 2; a >= 0; --a) {
      while (volume(std::to_array(part.grid)) > std::uint64_t{64} * device_.sm_count && part.grid[a] > 1)
        part.grid[a] /= 2;
    }
    const double parts =
        static_cast<double>(volume(threads.blocks())) / static_cast<double>(volume(std::to_array(part.grid)));
    double seconds = seconds_of(part) * parts;
    // The display interrupts for milliseconds, and the first launch also loads the kernel.
    for (int retry = 0; retry < 4 && seconds > watchdog_seconds && seconds / parts < watchdog_seconds; ++retry)
      seconds = std::min(seconds, seconds_of(part) * parts);
    if (seconds > watchdog_seconds) {
      throw Skip(
          Cause::hardware,
          fmt::format("a pass would take about {:.0f} ms, over the {:.0f} ms allowed on a GPU that drives a display",
                      1e3 * seconds, 1e3 * watchdog_seconds));
    }
  }

  [[nodiscard]] Schedule schedule(const Threads& threads, std::uint64_t passes) const {
    Schedule planned = schedule_for(passes, threads, census_.touched_bytes, device_);
    if (bench().options.once) planned.launches = 1;
    return planned;
  }

  [[nodiscard]] texbench_launch armed(const Threads& threads, Schedule planned) const {
    texbench_launch launch = threads.launch(planned.replicas, planned.rounds);
    checksums_.arm(launch, threads);
    return launch;
  }

  std::uint64_t queue(Dim block, std::uint64_t passes) override {
    const Threads threads = threads_for(block);
    const Schedule planned = schedule(threads, passes);
    const texbench_launch launch = armed(threads, planned);
    for (std::uint32_t i = 0; i < planned.launches; ++i) launcher_(launch);
    return planned.passes();
  }

  double seconds_of(const texbench_launch& launch) {
    const std::function<void()> piece = [&] { launcher_(launch); };
    return bench().device.time({&piece, 1}).seconds.front();
  }

  void before_repetition() override {
    checksums_.poison();
    samples_before_ = prepared().samples();
  }

  void after_repetition() override {
    checksums_.collect();
    reads_made_ = prepared().samples() - samples_before_;
  }

  void verify(Repetition typical, Measurement& measurement) override {
    const Threads threads = threads_for(block());
    const Schedule planned = schedule(threads, wanted_passes());
    const texbench_launch launch = armed(threads, planned);
    if (!device_.is_gpu && reads_made_ != census_.lookups) {
      throw std::runtime_error(fmt::format("the kernel made {} reads for {} lookups: reads were merged or hoisted",
                                           reads_made_, census_.lookups));
    }
    if (is_timed_in_earnest()) judge_time(typical, launch, planned.launches, measurement);

    // On the CPU the model itself delivers the values, so a GPU's quirks cannot make it inexact.
    const bool exact = !bench().options.force_bounded && (!device_.is_gpu || model_.is_exact(bench().sampler_is_exact));
    exact ? checksums_.check_exact(launch, threads, model_)
          : checksums_.check_bounded(launch, threads, model_, launcher_);

    measurement.verification = exact ? "exact" : "bounded";
    measurement.bytes_per_second = measurement.lookups_per_second * image_.request.format.texel_bytes();
    measurement.metrics["touched_bytes"] = static_cast<double>(census_.touched_bytes);
    measurement.metrics["out_of_range_share"] =
        static_cast<double>(census_.out_of_range) / static_cast<double>(census_.lookups);
    if (const auto reads = reads_per_lookup(image_.request))
      measurement.metrics["reads_per_lookup"] = static_cast<double>(*reads);
    if (!bench().options.once) add_costs(prepared(), bench().device, measurement);
  }

  // A right checksum doesn't show that the work was done, nor that the path is what the time measures.
  void judge_time(Repetition typical, const texbench_launch& launch, std::uint32_t launches, Measurement& measurement) {
    const Demand demand{image_.request, census_.lookups, census_.touched_bytes};
    const double rate = static_cast<double>(census_.lookups * passes()) / typical.seconds;
    if (const auto reason = why_impossible(demand, device_, typical.sm_clock_hz, rate))
      throw std::runtime_error(*reason);
    const auto& peaks = bench().peaks;
    if (const auto ceiling = peaks ? ceiling_for(demand, *peaks, device_, typical.sm_clock_hz) : std::nullopt) {
      measurement.fraction_of_ceiling = measurement.lookups_per_second / ceiling->lookups_per_second;
      measurement.resolved["ceiling"] = ceiling->part;
      if (peaks && peaks->is_measured) measurement.resolved["ceiling_source"] = "measured";
    }

    const double seconds = typical.seconds / launches;
    // Rounds repeat the very same reads, so they are where a checksum cannot show a hoist. A slow outlier gets a retry.
    if (launch.rounds >= 5) {
      texbench_launch shorter = launch;
      shorter.rounds /= 3;
      int slow_tries = 0;
      while (slow_tries < 3 && seconds_of(shorter) > 0.8 * seconds) ++slow_tries;
      if (slow_tries == 3) {
        throw std::runtime_error("the time doesn't grow with the number of reads: they were hoisted out of their loop");
      }
    }

    if (volume(block()) < 32) {
      measurement.warnings.emplace_back(
          "blocks are smaller than a warp, so lanes stand idle: use a larger block or footprint");
    }

    texbench_launch idle = launch;
    idle.kernel = TEXBENCH_KERNEL_COORDINATES;
    double share = std::min(seconds_of(idle) / seconds, 1.0);
    // The first launch of a kernel also loads it.
    if (share > 0.8) share = std::min(seconds_of(idle) / seconds, share);
    if (share > 0.8) {
      measurement.warnings.push_back(fmt::format(
          "bound by the pattern's own arithmetic, not by the path: without its reads the kernel takes {:.0f}% as long",
          100 * share));
    }
  }

  const texbench_reads& reads_;
  const Model& model_;
  const Image& image_;
  const DeviceInfo& device_;
  Checksums checksums_;
  Launcher launcher_;
  Census census_;
  std::uint64_t samples_before_ = 0;
  std::uint64_t reads_made_ = 0;
};

// Whether the case would touch another footprint. Nothing, if it would be skipped.
std::optional<bool> would_touch(Case subject, std::int64_t footprint_bytes, Bench bench) {
  subject.params["footprint"] = size_text(footprint_bytes);
  bench.censuses.clear();
  try {
    const ReadsTrial trial(std::make_unique<Prepared>(subject, bench.device, bench.options.seed), bench);
    return true;
  } catch (const WrongFootprint&) {
    return false;
  } catch (const Skip&) {
    return std::nullopt;
  }
}

// The least power of two above the case's footprint that suits it. Sectors, edges and a pattern's least amount of work
// weigh less as the footprint grows, whereas a wrong label stays wrong. A pattern that ignores its footprint is right
// about one size, but not also about four times that.
std::optional<std::int64_t> footprint_that_suits(const Case& subject, std::uint64_t given_bytes, const Bench& bench) {
  constexpr std::int64_t most_bytes = 32 << 20;
  for (auto bytes = static_cast<std::int64_t>(2 * std::bit_floor(given_bytes)); bytes <= most_bytes; bytes *= 2) {
    if (would_touch(subject, bytes, bench) == true && would_touch(subject, 4 * bytes, bench) != false) return bytes;
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Trial> create_reads_trial(std::unique_ptr<Prepared> prepared, Bench& bench) {
  const Case& subject = prepared->subject();
  const std::uint64_t footprint_bytes = prepared->job().reads->footprint_bytes;
  try {
    return std::make_unique<ReadsTrial>(std::move(prepared), bench);
  } catch (const WrongFootprint& wrong) {
    const auto larger = footprint_that_suits(subject, footprint_bytes, bench);
    if (!larger) throw;
    throw Skip(Cause::meaningless, fmt::format("the footprint is too small here: {}. footprint={} would do",
                                               wrong.what(), size_text(*larger)));
  }
}

}  // namespace texbench
