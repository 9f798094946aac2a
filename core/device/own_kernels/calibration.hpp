// The arguments of calibrate.cuh.
#pragma once

#include <texbench/device/words.hpp>

namespace texbench::gpu {

struct Calibration {
  static constexpr int side = 32;  // of the texels that a block reads, and of a warp
  static constexpr int rows = 8;   // of a block
  static constexpr int reads_a_round = 16;

  Path path;
  int channels;
  int rounds;
  int zero;  // which the compiler cannot see, so that it hoists no read
  std::uint64_t handle;
  const void* memory;
  std::uint64_t pieces;  // of 16 bytes: if not 0, the kernel streams so many from `memory` instead
  float* never;
};

}  // namespace texbench::gpu
