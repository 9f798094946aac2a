#include "device/gpu/own_kernels.hpp"

#include <algorithm>
#include <array>

#include "device/gpu/driver.hpp"
#include "texbench/fill.hpp"

namespace texbench {

// embed.py writes it.
std::span<const texbench_source> own_sources();

namespace gpu {
namespace {

static_assert(sizeof(ProbeLookup) == sizeof(sampler::Lookup) &&
              offsetof(ProbeLookup, dy) == offsetof(sampler::Lookup, dy));

enum class Own : std::uint8_t { fill, fill_from_rows, probe, count, clock, reference, lost_share };

constexpr std::array<std::pair<const char*, const char*>, 7> own_files_and_names{{
    {"fill.cuh", "texbench::gpu::fill_texels_kernel"},
    {"texbench/device/fill.cuh", "texbench::fill_kernel<texbench::Rows>"},
    {"probe.cuh", "texbench::gpu::probe_kernel"},
    {"watch.cuh", "texbench::gpu::count_kernel"},
    {"watch.cuh", "texbench::gpu::clock_kernel"},
    {"watch.cuh", "texbench::gpu::reference_kernel"},
    {"watch.cuh", "texbench::gpu::lost_share_kernel"},
}};

const texbench_kernel& own(Own which) {
  static const std::vector<Program> programs = own_programs();
  return load_kernel(programs.at(static_cast<std::size_t>(which)));
}

}  // namespace

std::vector<Program> own_programs() {
  std::vector<Program> programs;
  programs.reserve(own_files_and_names.size());
  for (const auto& [file, name] : own_files_and_names)
    programs.push_back({Sources::of(own_sources()), std::string("#include \"") + file + "\"\n", name});
  return programs;
}

Program calibration_program() {
  return {Sources::of(own_sources()), "#include \"calibrate.cuh\"\n", "texbench::gpu::calibrate_kernel"};
}

void fill_texels(const Fill& fill, cudaStream_t stream) {
  // About 32 thousand blocks, so that each thread has several texels.
  const auto z = std::min<std::int64_t>(fill.box.z, 1024);
  const auto y = std::min<std::int64_t>(fill.box.y, 32768 / z);
  const auto x = std::min<std::int64_t>(divide_up<std::int64_t>(fill.box.x, fill_threads), 32768 / (y * z));
  launch(own(Own::fill), dim3(x, y, z), fill_threads, stream, fill);
}

void fill_from_rows(const ImageRequest& request, const texbench_image& image, const void* rows, cudaStream_t stream) {
  const Dim3 block = usual_fill_block(request.extent);
  const FillGrid grid(request, block);
  gpu::launch(own(Own::fill_from_rows), dim3(grid.blocks.x, grid.blocks.y), dim3(block.x, block.y, block.z), stream,
              Rows(rows, request.extent, request.format.texel_bytes()), FillTarget(request, image), grid.columns);
}

void count_bits(const void* memory, std::uint64_t bytes, std::uint64_t* total, cudaStream_t stream) {
  launch(own(Own::count), 1024, 256, stream, memory, bytes / 16, total);
}

void measure_clock(double* hz, cudaStream_t stream) { launch(own(Own::clock), 1, 1, stream, hz); }

void read_reference(cudaTextureObject_t ones, int sm_count, std::uint32_t* wrong, cudaStream_t stream) {
  constexpr int blocks_per_sm = 64;
  launch(own(Own::reference), sm_count * blocks_per_sm, reference_threads, stream, ones, wrong);
}

void measure_lost_share(double* share, cudaStream_t stream) { launch(own(Own::lost_share), 1, 1, stream, share); }

void launch_reads(const sampler::Texture& texture, cudaTextureObject_t object, const sampler::Lookup* lookups,
                  sampler::Bits* results, std::size_t count) {
  constexpr std::size_t block_threads = 128;
  launch(own(Own::probe), divide_up(count, block_threads), block_threads, nullptr, texture.path, texture.format,
         texture.levels > 1, int{texture.gather_channel}, object, lookups, results, count);
}

}  // namespace gpu
}  // namespace texbench
