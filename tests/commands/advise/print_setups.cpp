// Prints the code for each of the set-ups, and how setup_code_test.cu calls its `read` for a Lookup `at`.
#include <fmt/format.h>

#include <array>

#include "commands/advise/setup_code.hpp"
#include "setups.hpp"

namespace {

using namespace texbench;  // NOLINT(google-build-using-namespace): a whole program

std::string arguments_for(const ImageRequest& image) {
  const auto* const place = std::array{"int(at.index)",    "at.x",
                                       "at.x, at.y",       "at.x, at.y, at.z",
                                       "at.x, at.layer",   "at.x, at.y, at.layer",
                                       "at.x, at.y, at.z", "at.x, at.y, at.z, at.layer"}
                                .at(static_cast<std::size_t>(image.space));
  const auto* const level = std::array{"", "", ", at.level", ", float2{exp2f(at.level) / 32, 0}, float2{}"}.at(
      static_cast<std::size_t>(image.delivers));
  return std::string(place) + level;
}

}  // namespace

int main() {
  fmt::print("// NOLINTBEGIN\n#include <cuda_runtime.h>\n");
  std::string list;
  for (int number = 0; const ImageRequest& image : setups()) {
    fmt::print("namespace setup{} {{\n{}}}\n", number, advise::setup_code(image, {}));
    list += fmt::format(" X({0}, setup{0}::input, {1})", number++, arguments_for(image));
  }
  fmt::print("#define EACH_SETUP(X){}\n// NOLINTEND\n", list);
}
