#include "recipe/descriptors.hpp"

#include <algorithm>

namespace texbench::recipe {

cudaChannelFormatDesc channel_descriptor(Format format, sampler::Encoding encoding) {
  using sampler::Encoding;
  // CUDA's kinds are in the order of ours.
  const auto block_kind = [](Encoding of) constexpr {
    return cudaChannelFormatKindUnsignedBlockCompressed1 + static_cast<int>(of) - static_cast<int>(Encoding::bc1);
  };
  static_assert(block_kind(Encoding::bc4_signed) == cudaChannelFormatKindSignedBlockCompressed4 &&
                block_kind(Encoding::bc7_srgb) == cudaChannelFormatKindUnsignedBlockCompressed7SRGB);
  const auto whole = format.is_signed_integer() ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
  auto kind = format.is_float() ? cudaChannelFormatKindFloat : whole;
  if (sampler::is_compressed(encoding)) {
    const Format decoded = sampler::encoding_info(encoding).decoded;
    format = {decoded.is_float() ? Scalar::f16 : Scalar::u8, decoded.channels};
    kind = static_cast<cudaChannelFormatKind>(block_kind(encoding));
  }
  const auto bits = [&](int channel) { return channel < format.channels ? 8 * format.channel_bytes() : 0; };
  return {bits(0), bits(1), bits(2), bits(3), kind};
}

cudaTextureDesc sampler_of(const Form& form) {
  constexpr std::array modes{cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeWrap, cudaAddressModeMirror};
  const auto last_level = static_cast<float>(form.levels - 1);
  cudaTextureDesc sampler{};
  for (int axis = 0; axis < 3; ++axis)
    sampler.addressMode[axis] = modes.at(static_cast<std::size_t>(form.mode_of_sampler(axis)));
  std::ranges::copy(form.sampling.border, sampler.borderColor);
  sampler.filterMode = form.by_unit && form.sampling.blend != Blend::point ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.readMode = form.format.is_normalized() ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  sampler.normalizedCoords = form.has_normalized_sampler() ? 1 : 0;
  sampler.sRGB = sampler::encoding_info(form.encoding).srgb ? 1 : 0;
  sampler.seamlessCubemap = form.seamless ? 1 : 0;
  if (!form.is_mipmap()) return sampler;
  sampler.mipmapFilterMode = form.blends_levels() ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.mipmapLevelBias = form.level_choice.bias;
  sampler.minMipmapLevelClamp = std::clamp(form.level_choice.least, 0.0F, last_level);
  sampler.maxMipmapLevelClamp = std::clamp(form.level_choice.most, 0.0F, last_level);
  if (form.level_choice.anisotropy > 1) sampler.maxAnisotropy = form.level_choice.anisotropy;
  return sampler;
}

// CUDA counts layers as depth, and wants 0 for an axis that an array lacks.
cudaExtent array_extent(const Form& form) {
  const auto size = [](std::int64_t count) { return static_cast<std::size_t>(count); };
  const auto [x, y, z] = form.stored_extent();
  const Space own = space_of(form.path);
  if (own == Space::line_layers) return {size(x), 0, size(y)};
  return {size(x), stored_axes(own) > 1 ? size(y) : 0, stored_axes(own) > 2 ? size(z) : 0};
}

}  // namespace texbench::recipe
