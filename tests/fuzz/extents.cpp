// Any text is a ValueError, or an extent within its parameter's bounds whose canonical text is canonical.
#include <cstdint>
#include <cstdlib>

#include "config/value.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr texbench_param extent{sizeof extent, TEXBENCH_PARAM_EXTENT, "extent", "", "1", "", "", 1, 1e9, 1, 3, 0};
  std::string text;
  try {
    text = texbench::canonical(extent, {reinterpret_cast<const char*>(data), size});
  } catch (const texbench::ValueError&) {
    return 0;
  }
  const auto sides = texbench::parse_extent(text);
  if (sides.size() > 3 || texbench::canonical(extent, text) != text) std::abort();
  for (const auto side : sides) {
    if (side < 1 || side > 1'000'000'000) std::abort();
  }
  return 0;
}
