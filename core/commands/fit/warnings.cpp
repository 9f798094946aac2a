#include "commands/fit/warnings.hpp"

#include "texbench/sampler/level.hpp"

namespace texbench::fit {

std::vector<std::string> warnings(const Question& question, const DeviceInfo& device) {
  std::vector<std::string> found;
  if (unit_of(question.path) != Unit::texture) return found;
  const sampler::Texture texture = texture_for(question);
  // A little under 4 GiB, since the driver pads each level.
  if (question.mip_filter && bytes_needed(question, device) >= std::uint64_t{15} << 28) {
    found.emplace_back(
        "a copy from the host into a level that starts 4 GiB or more into its chain of mipmaps lands 4 GiB too early, "
        "with no CUDA error. Copy each level to device memory first and from there, or write it through a surface.");
  }
  if (question.filter == Filter::linear && sampler::detail::is_halved(texture)) {
    found.emplace_back(
        "tex1D reads the edge of a one-row image, so with a border on the second axis, half of every value is the "
        "border's. Use --address border+clamp.");
  }
  if (question.format.is_integer() && sampler::has_border_color(texture)) {
    found.emplace_back(
        "an integer format takes the bits of borderColor's floats, not their values. Copy the integers' bits there.");
  }
  if (sampler::is_compressed(question.encoding) &&
      (question.extent.x % sampler::block_side != 0 || question.extent.y % sampler::block_side != 0)) {
    found.emplace_back("the runtime may refuse an image that is not whole blocks. Pad its sides to multiples of 4.");
  }
  return found;
}

}  // namespace texbench::fit
