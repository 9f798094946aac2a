#include "recipe/stored.hpp"

#include <algorithm>

#include "texbench/cuda.hpp"

namespace texbench::recipe {
namespace {

std::size_t size(std::int64_t count) { return static_cast<std::size_t>(count); }

cudaChannelFormatDesc channels_of(Format format) {
  const auto bits = [&](int channel) { return channel < format.channels ? 8 * format.channel_bytes() : 0; };
  const auto whole = format.is_signed_integer() ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
  return {bits(0), bits(1), bits(2), bits(3), format.is_float() ? cudaChannelFormatKindFloat : whole};
}

// The runner owns arrays, since it knows whether there is room.
cudaResourceDesc new_array(const Host& host, const Form& form) {
  const texbench_image& image = host.create_image(form.texture_request());
  cudaResourceDesc resource{};
  check(image.texture != 0 ? cudaGetTextureObjectResourceDesc(&resource, image.texture)
                           : cudaGetSurfaceObjectResourceDesc(&resource, image.surface),
        "finding an array");
  return resource;
}

cudaResourceDesc resource_on(void* memory, const Form& form) {
  const std::int64_t texel_bytes = form.stored().texel_bytes();
  cudaResourceDesc resource{};
  resource.resType = form.path == Path::tex2d_pitch ? cudaResourceTypePitch2D : cudaResourceTypeLinear;
  if (form.path == Path::tex2d_pitch) {
    resource.res.pitch2D = {memory, channels_of(form.stored()), size(form.extent.x), size(form.extent.y),
                            size(form.pitch() * texel_bytes)};
  } else {
    resource.res.linear = {memory, channels_of(form.stored()), size(form.extent.x * texel_bytes)};
  }
  return resource;
}

cudaTextureDesc sampler_of(const Form& form) {
  constexpr std::array modes{cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeWrap, cudaAddressModeMirror};
  const bool addresses = !form.in_range && form.atlas_columns == 0 && form.space != Space::index;
  cudaTextureDesc sampler{};
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_used = addresses && axis < filtered_axes(space_of(form.path));
    sampler.addressMode[axis] = modes.at(is_used ? static_cast<std::size_t>(form.sampling.address) : 0);
  }
  std::ranges::copy(form.sampling.border, sampler.borderColor);
  sampler.filterMode = form.by_unit && form.sampling.blend != Blend::point ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.mipmapFilterMode = sampler.filterMode;
  sampler.maxMipmapLevelClamp = static_cast<float>(form.levels - 1);
  sampler.readMode = form.format.is_normalized() ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  sampler.normalizedCoords = form.has_normalized_sampler() ? 1 : 0;
  return sampler;
}

}  // namespace

OnGpu::OnGpu(const Host& host, const Form& form, void* source, std::int64_t room_texels) : source_(source) {
  if (!form.is_array())
    memory_ = form.is_in_place() ? source : host.create_buffer<std::byte>(room_texels * form.stored().texel_bytes());
  if (is_plain(form.path)) return;
  const cudaResourceDesc resource = form.is_array() ? new_array(host, form) : resource_on(memory_, form);
  if (form.is_copied()) array_ = resource.res.array.array;
  for (int level = 0; level < form.levels && form.is_array() && !form.is_copied(); ++level) {
    cudaResourceDesc own{};
    own.res.array.array = resource.res.array.array;
    if (form.is_mipmap())
      check(cudaGetMipmappedArrayLevel(&own.res.array.array, resource.res.mipmap.mipmap, level), "finding a level");
    cudaSurfaceObject_t surface = 0;
    check(cudaCreateSurfaceObject(&surface, &own), "creating a surface object");
    surfaces_.push_back(surface);
  }
  if (!form.is_texture()) return;
  const cudaTextureDesc sampler = sampler_of(form);
  cudaTextureObject_t texture = 0;
  check(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr), "creating a texture object");
  texture_ = texture;
}

OnGpu::~OnGpu() {
  if (texture_ != 0) static_cast<void>(cudaDestroyTextureObject(texture_));
  for (const std::uint64_t surface : surfaces_) static_cast<void>(cudaDestroySurfaceObject(surface));
}

void OnGpu::queue_upload(const Host& host, const Form& form, Filling filling) const {
  if (form.is_in_place()) return;
  if (form.is_copied()) {
    const auto [x, y, z] = form.extent;
    cudaMemcpy3DParms copy{};
    copy.srcPtr = {source_, size(x * form.format.texel_bytes()), size(x), size(y)};
    copy.dstArray = static_cast<cudaArray_t>(array_);
    copy.extent = {size(x), size(y), size(z)};
    copy.kind = cudaMemcpyDeviceToDevice;
    return check(cudaMemcpy3DAsync(&copy, stream_of(host)), "copying to an array");
  }
  const auto target = [&](int level) { return form.is_array() ? surfaces_.at(level) : memory(); };
  launch(host, Kernel(*filling.fill), form.fill_blocks(), form.fill_block(), target(0), source_);
  for (int level = 1; level < form.levels; ++level) {
    launch(host, Kernel(*filling.shrink), divide_up<std::int64_t>(form.level_extent(level).count(), 256), 256,
           target(level), target(level - 1), level);
  }
}

}  // namespace texbench::recipe
