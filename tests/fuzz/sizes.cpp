// Any text is a ValueError, or a size that its canonical text gives back.
#include <cstdint>
#include <cstdlib>

#include "config/value.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::int64_t bytes = 0;
  try {
    bytes = texbench::parse_size({reinterpret_cast<const char*>(data), size});
  } catch (const texbench::ValueError&) {
    return 0;
  }
  if (bytes < 0 || texbench::parse_size(texbench::size_text(bytes)) != bytes) std::abort();
  return 0;
}
