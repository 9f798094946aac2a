// The SDK's upper level: a pattern says where each site reads, and gets kernels for every path, sweeps, baselines,
// verification and timing.
#pragma once

#include "texbench/pattern/job.cuh"
#include "texbench/plugin.hpp"

namespace texbench {

// Derive from this, and give `name`, `description` and
//   TEXBENCH_HD Coordinate operator()(Site) const;  // or int, in Space::index
// Hide any member below to change it. A pattern is copied to the device, so it holds plain data only.
struct Pattern : BenchmarkDefaults {
  static constexpr Space space = Space::image;
  static constexpr Delivers delivers = Delivers::value;

  // Plain loads and surfaces take one kernel for each combination of these, and a filtering one compiles in about
  // 0.2 s. Texture reads work for all formats.
  static constexpr Set<Path> paths{};  // none listed: all that suit the space
  static constexpr Set<Format> formats{format("f32"), format("f32x4"), format("f16"), format("unorm8x4")};
  static constexpr Set<Format> global_formats{};  // fewer for `global`, which runs as `ldg` does; none listed: the same
  static constexpr Set<Filter> filters = Set<Filter>::all();
  static constexpr Set<Layout> layouts{Layout::row_major};
  static constexpr Set<Address> addresses{Address::clamp};

  // "auto" offers both `extent` and `footprint`; an extent offers only that, and "" only `footprint`.
  static constexpr auto default_extent = "auto";
  static constexpr auto default_footprint = "l2";

  // A thread has sites_per_thread * steps_per_batch reads in flight, 32 at most.
  static constexpr int sites_per_thread = 8;
  static constexpr int steps_per_batch = 1;
  // Blocks are one row of threads, and a thread's sites lie along x. Always so in one dimension.
  static constexpr bool flat = false;
  // Promises that a thread's reads in one batch all differ, and depend on the site's x or y. The SDK can then let the
  // compiler share their address arithmetic. The runner checks the promise.
  static constexpr bool distinct_reads = false;
  // Promises that no coordinate is out of range, so that kernels need no edge handling. Checked as well.
  static constexpr bool in_range = false;

  // A base that has operator() and all that it uses. Patterns that name the same one share its kernels.
  using Kernels = void;

  // Sizes the work, and works out whatever the pattern needs. May throw Skip.
  static void plan(Plan& /*plan*/) {}

  // Moves a site, once for all its steps, before the functions below see it. Only if sites_per_thread is 1.
  TEXBENCH_HD static Site place(Site site) { return site; }

  // Whether a site reads at all. Must not depend on the step.
  TEXBENCH_HD static bool covers(Site /*site*/) { return true; }

  // How the kernel gets the value at pattern(site).
  template <class P, class Read>
  TEXBENCH_HD static auto deliver(const P& pattern, Site site, const Read& read) {
    return read(pattern(site));
  }

  template <class P>
  using Job = detail::PatternJob<P>;
};

}  // namespace texbench
