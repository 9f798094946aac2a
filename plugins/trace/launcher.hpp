// Rows where the kernels can load them, and the launches over them, on either device.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "trace/device/census.hpp"
#include "trace/kernels.hpp"

// Rows as Words reads them.
struct PackedRows {
  std::size_t third;  // words ahead of the third column, which starts on a cache line
  std::vector<std::uint32_t> words;

  // `at(row)` gives a row's coordinate.
  template <class At>
  PackedRows(Space space, std::size_t rows, const At& at)
      : third(texbench::round_up<std::size_t>(rows * std::min(stored_axes(space), 2), 32)),
        words(third + (stored_axes(space) == 3 ? rows : 0)) {
    for (std::size_t row = 0; row < rows; ++row) {
      using texbench::bits_of;
      const Coordinate one = at(row);
      if (stored_axes(space) == 1) {
        words[row] = space == Space::index ? one.index : bits_of(one.x);
        continue;
      }
      words[2 * row] = bits_of(one.x);
      words[(2 * row) + 1] = bits_of(one.y);
      if (stored_axes(space) == 3) words[third + row] = has_layers(space) ? one.index : bits_of(one.z);
    }
  }
};

class Launcher {
 public:
  // `at(row)` gives a row's coordinate.
  template <class At>
  Launcher(const texbench::Host& host, const texbench::ImageRequest& request, const texbench_image& image,
           const Kernels& kernels, std::size_t rows, const At& at)
      : host_(host), request_(request), image_(image), kernels_(kernels), rows_(static_cast<std::uint32_t>(rows)) {
    const PackedRows packed(request.space, rows, at);
    auto* const memory = host.create_buffer<std::uint32_t>(packed.words.size());
    host.upload(memory, std::span(packed.words));
    words_ = {memory, memory + packed.third};
  }

  // Of `passes` passes, in which no thread but the last stores its sums.
  [[nodiscard]] texbench_launch plain_launch(std::uint32_t kernel, std::uint32_t passes, std::uint32_t* sums) const {
    texbench_launch launch{};
    launch.size = sizeof launch;
    launch.kernel = kernel;
    std::ranges::copy(std::array{plain_block, 1U, 1U}, launch.block);
    std::ranges::copy(std::array{texbench::divide_up(rows_, plain_block * rows_per_thread), 1U, passes}, launch.grid);
    launch.blocks_z = launch.rounds = launch.end_batch = 1;
    launch.store_shift = 31;
    launch.sums = sums;
    return launch;
  }
  static constexpr std::uint32_t plain_block = 256;

  // A thread that went over its rows again would find their coordinates in L1, however long the trace. So each round
  // is a launch of its own, weighted as all of them.
  void operator()(texbench_launch launch) const {
    const std::uint32_t rounds = std::exchange(launch.rounds, 1);
    for (std::uint32_t& weight : launch.weights) weight *= rounds;
    const Arguments given{words_, rows_, view_, launch};
    for (std::uint32_t i = 0; i < rounds; ++i) host_.is_gpu() ? run_on_gpu(given) : run_on_cpu(given);
  }

 private:
  void run_on_gpu(const Arguments& given) const {
    if (given.launch.kernel == TEXBENCH_KERNEL_CENSUS) {
      launch(host_, kernels_.census, texbench::divide_up(rows_, plain_block), plain_block, given, request_);
    } else {
      launch(host_, given.launch.kernel == TEXBENCH_KERNEL_READ ? kernels_.read : kernels_.coordinates,
             Dim3(given.launch.grid[0], 1, given.launch.grid[2]), given.launch.block[0], given);
    }
  }

  // The CPU runs the SDK's own thread, with this pattern.
  struct Loaded : texbench::Reads {
    static constexpr bool flat = true;
    Words words;
    Space as;
    Coordinate operator()(Site site) const { return words.at(as, site.x); }
  };

  struct Sampled {
    static constexpr int reads = 1;
    const Launcher& launcher;
    texbench::Value<4> operator()(Coordinate at) const { return launcher.host_.sample(launcher.image_, at); }
  };

  void run_on_cpu(const Arguments& given) const {
    const texbench_launch& launch = given.launch;
    if (launch.kernel == TEXBENCH_KERNEL_CENSUS) {
      for (unsigned row = 0; row < rows_; ++row) count_row(given, request_, row);
      return;
    }
    const Loaded pattern{{}, words_, request_.space};
    const texbench::detail::Frame frame{launch, {static_cast<int>(rows_), 1, 1}, texbench::Divisor(1), 1, {}};
    for (unsigned number = 0; number < launch.grid[0] * launch.grid[2]; ++number) {
      const Dim3 block{number % launch.grid[0], 0, number / launch.grid[0]};
      for (Dim3 thread{0, 0, 0}; thread.x < launch.block[0]; ++thread.x) {
        texbench::detail::run_thread(pattern, Sampled{*this}, frame, block, thread);
      }
    }
  }

  texbench::Host host_;
  texbench::ImageRequest request_;
  const texbench_image& image_;
  texbench::View view_ = make_view(request_, image_);
  Kernels kernels_;
  std::uint32_t rows_;
  Words words_{};
};
