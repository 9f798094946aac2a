#include "recipe/stored.hpp"

#include <algorithm>

#include "texbench/cuda.hpp"

namespace texbench::recipe {
namespace {

std::size_t size(std::int64_t count) { return static_cast<std::size_t>(count); }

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
    resource.res.pitch2D = {memory, channel_descriptor(form.stored()), size(form.extent.x), size(form.extent.y),
                            size(form.pitch() * texel_bytes)};
  } else {
    resource.res.linear = {memory, channel_descriptor(form.stored()), size(form.extent.x * texel_bytes)};
  }
  return resource;
}

// The runner makes neither compressed arrays nor short chains of levels.
bool needs_own_array(const Form& form) { return form.has_given_levels || sampler::is_compressed(form.encoding); }

cudaResourceDesc own_array(const Form& form) {
  const cudaChannelFormatDesc channels = channel_descriptor(form.stored(), form.encoding);
  const Space own = space_of(form.path);
  const unsigned flags = (form.path == Path::tex2d_gather ? cudaArrayTextureGather : 0) |
                         (is_cube(own) ? cudaArrayCubemap : 0) |
                         (has_layers(own) && own != Space::cube ? cudaArrayLayered : 0);
  cudaResourceDesc resource{};
  resource.resType = form.is_mipmap() ? cudaResourceTypeMipmappedArray : cudaResourceTypeArray;
  const cudaError_t status =
      form.is_mipmap()
          ? cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &channels, array_extent(form), form.levels, flags)
          : cudaMalloc3DArray(&resource.res.array.array, &channels, array_extent(form), flags);
  if (status != cudaErrorMemoryAllocation) return check(status, "allocating an array"), resource;
  static_cast<void>(cudaGetLastError());
  throw Skip(Cause::memory, "the GPU has no room for the array");
}

cudaArray_t level_of(const cudaResourceDesc& resource, int level) {
  if (resource.resType == cudaResourceTypeArray) return resource.res.array.array;
  cudaArray_t array = nullptr;
  check(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level), "finding a level");
  return array;
}

void queue_copy(const Host& host, const Form& form, const cudaResourceDesc& resource, void* source) {
  auto* from = static_cast<char*>(source);
  for (int level = 0; level < form.levels; ++level) {
    Extent texels = form.level_extent(level);
    Extent cells = form.level_cells(level);
    if (form.space == Space::line_layers) cells = texels = {texels.x, 1, texels.y};
    cudaMemcpy3DParms copy{};
    copy.srcPtr = {from, size(cells.x * form.cell_bytes()), size(texels.x), size(cells.y)};
    copy.dstArray = level_of(resource, level);
    copy.extent = {size(texels.x), size(texels.y), size(texels.z)};
    copy.kind = cudaMemcpyDeviceToDevice;
    check(cudaMemcpy3DAsync(&copy, stream_of(host)), "copying to an array");
    from += cells.count() * form.cell_bytes();
  }
}

}  // namespace

const texbench_kernel* compiled(const Host& host, const std::string& text, const std::string& name) {
  return &host.kernel({sizeof(texbench_kernel_request), 0, nullptr, text.c_str(), name.c_str()});
}

Filling filling_for(const Host& host, const Form& form) {
  if (form.is_in_place() || form.is_copied()) return {};
  const std::string text = filler_source(form);
  return {compiled(host, text, form.name + "::fill"),
          form.levels > 1 ? compiled(host, text, form.name + "::shrink") : nullptr};
}

OnGpu::OnGpu(const Host& host, const Form& form, void* source, std::int64_t room_texels) : source_(source) {
  if (!form.is_array())
    memory_ = form.is_in_place() ? source : host.create_buffer<std::byte>(room_texels * form.stored().texel_bytes());
  if (is_plain(form.path)) return;
  owns_array_ = needs_own_array(form);
  resource_ = owns_array_ ? own_array(form) : form.is_array() ? new_array(host, form) : resource_on(memory_, form);
  for (int level = 0; level < form.levels && form.is_array() && !form.is_copied(); ++level) {
    cudaResourceDesc own{};
    own.res.array.array = level_of(resource_, level);
    cudaSurfaceObject_t surface = 0;
    check(cudaCreateSurfaceObject(&surface, &own), "creating a surface object");
    surfaces_.push_back(surface);
  }
  if (!form.is_texture()) return;
  const cudaTextureDesc sampler = sampler_of(form);
  cudaTextureObject_t texture = 0;
  check(cudaCreateTextureObject(&texture, &resource_, &sampler, nullptr), "creating a texture object");
  texture_ = texture;
}

OnGpu::~OnGpu() {
  if (texture_ != 0) static_cast<void>(cudaDestroyTextureObject(texture_));
  for (const std::uint64_t surface : surfaces_) static_cast<void>(cudaDestroySurfaceObject(surface));
  if (!owns_array_) return;
  static_cast<void>(resource_.resType == cudaResourceTypeArray ? cudaFreeArray(resource_.res.array.array)
                                                               : cudaFreeMipmappedArray(resource_.res.mipmap.mipmap));
}

void OnGpu::queue_upload(const Host& host, const Form& form, Filling filling) const {
  if (form.is_in_place()) return;
  if (form.is_copied()) return queue_copy(host, form, resource_, source_);
  const auto target = [&](int level) { return form.is_array() ? surfaces_.at(level) : memory(); };
  launch(host, Kernel(*filling.fill), form.fill_blocks(), form.fill_block(), target(0), source_);
  for (int level = 1; level < form.levels; ++level) {
    launch(host, Kernel(*filling.shrink), divide_up<std::int64_t>(form.level_extent(level).count(), 256), 256,
           target(level), target(level - 1), level);
  }
}

}  // namespace texbench::recipe
