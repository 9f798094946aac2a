// What a kernel's variants must know of the GPU.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <texbench/device/maths.hpp>
#include <texbench/host.hpp>

// The most that one block may have.
inline int shared_bytes_limit(const texbench::Host& host) {
  const int architecture = host.architecture();
  if (architecture == 75) return 64 << 10;
  return architecture == 80 || (architecture >= 90 && architecture < 120) ? 160 << 10 : 96 << 10;
}

// For __launch_bounds__: `wanted`, or as many blocks as an SM has threads for.
inline int resident_blocks(const texbench::Host& host, int block_threads, int wanted) {
  return std::clamp(texbench::threads_of_an_sm(host.architecture()) / texbench::round_up(block_threads, 32), 1, wanted);
}

// Left to itself the compiler saves registers, and may wait for one read before it starts the next. This, after the
// threads in __launch_bounds__, lets it have 64 a thread.
inline std::string roomy_bound(bool is_roomy, int block_threads) {
  return is_roomy ? ", " + std::to_string(std::clamp(1024 / texbench::round_up(block_threads, 32), 1, 16)) : "";
}
inline std::string roomy_phrase(bool is_roomy) { return is_roomy ? ", more registers" : ""; }

// How many of `units` equal pieces of work may share a launch, so that it stays short enough for a display's watchdog.
// A slow SM takes about 50 ms for `lookups_an_sm`.
inline int units_a_launch(const texbench::Host& host, int units, double lookups_each, double lookups_an_sm) {
  const double launches = std::ceil(units * lookups_each / (lookups_an_sm * host.sm_count()));
  return static_cast<int>(std::ceil(units / std::max(launches, 1.0)));
}

// The turns that shared memory takes to serve a warp, each of whose lanes reads so many bytes at its address. Lanes
// that want the same word share a turn, and other words of one bank take a turn each.
inline int bank_turns(const std::array<std::int64_t, 32>& addresses, int bytes) {
  const int together = 128 / std::max(bytes, 4);
  int turns = 0;
  for (int first = 0; first < 32; first += together) {
    std::array<std::int64_t, 32> words{};
    for (int lane = 0; lane < together; ++lane) words.at(lane) = addresses.at(first + lane) >> 2;
    std::sort(words.begin(), words.begin() + together);
    std::array<int, 32> wanted{};
    for (int lane = 0; lane < together; ++lane)
      wanted.at(words.at(lane) & 31) += lane == 0 || words.at(lane) != words.at(lane - 1) ? 1 : 0;
    turns += std::ranges::max(wanted);
  }
  return turns;
}
