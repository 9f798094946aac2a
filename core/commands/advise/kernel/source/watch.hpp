#ifndef TEXBENCH_WATCH_HPP
#define TEXBENCH_WATCH_HPP

namespace texbench::own {

// What a kernel's reads of one texture are like. NVRTC compiles this too, and has no std::array.
// NOLINTBEGIN(*-avoid-c-arrays)
struct Watch {
  enum Count : unsigned char {
    reads,
    outside,
    differing,
    off_centre,
    counts_each = off_centre + 3
  };  // that one by axis
  static constexpr int rows = 64;  // so that fewer warps wait for one counter

  unsigned long long handle;
  const char* plain;       // the same texels, row by row
  unsigned char* sectors;  // a mark for each 32 bytes of those
  unsigned calls, types;   // a bit for each that was used
  float differs_at[3];
  unsigned long long counts[rows][counts_each];
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace texbench::own

#endif
