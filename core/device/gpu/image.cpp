#include "device/gpu/image.hpp"

namespace texbench::gpu {
namespace {

struct Objects {
  std::shared_ptr<const Resource> resource;
  std::vector<Texture> textures;
  Surface surface;
  Memory layer_textures;
};

cudaResourceDesc resource_descriptor(const ImageRequest& request, const Resource& resource, std::size_t array) {
  const Allocation& allocation = resource.allocation;
  const auto bytes = [&](std::int64_t texels) {
    return static_cast<std::size_t>(texels * request.format.texel_bytes());
  };
  cudaResourceDesc descriptor{};
  if (request.path == Path::tex1dfetch) {
    descriptor.resType = cudaResourceTypeLinear;
    descriptor.res.linear = {resource.memory.get(), channel_descriptor(request.format), bytes(request.extent.x)};
  } else if (request.path == Path::tex2d_pitch) {
    descriptor.resType = cudaResourceTypePitch2D;
    descriptor.res.pitch2D = {resource.memory.get(), channel_descriptor(request.format),
                              static_cast<std::size_t>(request.extent.x), static_cast<std::size_t>(request.extent.y),
                              bytes(allocation.row_stride)};
  } else if (is_mipmapped(request.delivers)) {
    descriptor.resType = cudaResourceTypeMipmappedArray;
    descriptor.res.mipmap.mipmap = resource.mipmap.get();
  } else {
    descriptor.resType = cudaResourceTypeArray;
    descriptor.res.array.array = resource.arrays[array].get();
  }
  return descriptor;
}

cudaTextureDesc texture_descriptor(const ImageRequest& request, const Allocation& allocation) {
  constexpr cudaTextureAddressMode modes[] = {cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeWrap,
                                              cudaAddressModeMirror};
  cudaTextureDesc descriptor{};
  // The kernel addresses an atlas.
  const bool atlas = allocation.atlas_columns_log2 >= 0;
  const Space own = info(request.path).space;
  // A 1D array is read as a 2D one at y = 0, so `border` on an unused axis would blend half of it in.
  for (int axis = 0; axis < 3; ++axis) {
    descriptor.addressMode[axis] =
        axis < filtered_axes(own) && !atlas ? modes[static_cast<int>(request.address)] : cudaAddressModeClamp;
  }
  descriptor.filterMode = request.filter == Filter::linear ? cudaFilterModeLinear : cudaFilterModePoint;
  descriptor.mipmapFilterMode = descriptor.filterMode;
  descriptor.maxMipmapLevelClamp = static_cast<float>(allocation.levels - 1);
  descriptor.readMode = request.format.is_normalized() ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  descriptor.normalizedCoords = (request.has(TEXBENCH_IMAGE_NORMALIZED) && !atlas) || is_cube(own) ? 1 : 0;
  descriptor.seamlessCubemap = request.has(TEXBENCH_IMAGE_SEAMLESS) ? 1 : 0;
  return descriptor;
}

void create_textures(const ImageRequest& request, Objects& objects) {
  const Allocation& allocation = objects.resource->allocation;
  const cudaTextureDesc sampler = texture_descriptor(request, allocation);
  std::vector<cudaTextureObject_t> handles;
  for (int i = 0; i < allocation.count; ++i) {
    const cudaResourceDesc resource = resource_descriptor(request, *objects.resource, i);
    Texture& texture = objects.textures.emplace_back();
    check(cudaCreateTextureObject(texture.place(), &resource, &sampler, nullptr), "creating a texture object");
    handles.push_back(texture.get());
  }
  if (!request.has(TEXBENCH_IMAGE_SEPARATE)) return;
  const std::size_t bytes = handles.size() * sizeof handles[0];
  objects.layer_textures = allocate(bytes);
  check(cudaMemcpy(objects.layer_textures.get(), handles.data(), bytes, cudaMemcpyHostToDevice), "uploading");
}

}  // namespace

std::unique_ptr<Image> create_image(const ImageRequest& request, Store& store) {
  auto objects = std::make_shared<Objects>();
  objects->resource = store.get(request);
  const Allocation& allocation = objects->resource->allocation;
  if (info(request.path).unit == Unit::texture) create_textures(request, *objects);
  if (allocation.for_surface && !allocation.mipmapped) {
    const cudaResourceDesc resource = resource_descriptor(request, *objects->resource, 0);
    check(cudaCreateSurfaceObject(objects->surface.place(), &resource), "creating a surface object");
  }

  auto image = std::make_unique<Image>();
  image->size = sizeof(texbench_image);
  image->levels = allocation.levels;
  image->texture = objects->textures.empty() ? 0 : objects->textures[0].get();
  image->surface = objects->surface.get();
  image->memory = objects->resource->memory.get();
  image->row_stride = static_cast<std::int32_t>(allocation.row_stride);
  image->slice_stride = static_cast<std::int32_t>(allocation.slice_stride);
  image->curve = store.hilbert_curve();
  image->layer_textures = static_cast<const std::uint64_t*>(objects->layer_textures.get());
  image->atlas_columns_log2 = std::max(allocation.atlas_columns_log2, 0);
  image->request = request;
  image->owner = std::move(objects);
  return image;
}

void clear(const Image& image, Store& store) {
  if (!image.request.has(TEXBENCH_IMAGE_WRITABLE)) throw std::runtime_error("only a writable image can be cleared");
  store.clear(*static_cast<const Objects*>(image.owner.get())->resource);
}

void unpack(const Image& image, void* memory, cudaStream_t stream) {
  const Resource& resource = *static_cast<const Objects*>(image.owner.get())->resource;
  const Allocation& allocation = resource.allocation;
  if (allocation.layout != Layout::row_major || allocation.count > 1 || allocation.atlas_columns_log2 >= 0 ||
      is_mipmapped(image.request.delivers)) {
    throw std::runtime_error("only a single array or row-major memory can be unpacked");
  }
  const auto size = [](std::int64_t count) { return static_cast<std::size_t>(count); };
  const std::size_t texel_bytes = allocation.format.texel_bytes();
  const Extent extent = allocation.stored;
  cudaMemcpy3DParms copy{};
  copy.dstPtr = {memory, size(extent.x) * texel_bytes, size(extent.x), size(extent.y)};
  copy.extent = {size(extent.x), size(extent.y), size(extent.z)};
  copy.kind = cudaMemcpyDeviceToDevice;
  if (allocation.is_array) {
    copy.srcArray = resource.arrays[0].get();
  } else {
    copy.srcPtr = {resource.memory.get(), size(allocation.row_stride) * texel_bytes, size(extent.x), size(extent.y)};
    copy.extent.width *= texel_bytes;
  }
  check(cudaMemcpy3DAsync(&copy, stream), "unpacking an image");
}

}  // namespace texbench::gpu
