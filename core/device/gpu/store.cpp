#include "device/gpu/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "device/device.hpp"
#include "device/gpu/properties.hpp"
#include "texbench/device/layout.hpp"

namespace texbench::gpu {
namespace {

// Arrays are filled through a buffer of this size, which holds the longest row.
constexpr std::int64_t staging_bytes = std::int64_t{64} << 20;
// Left free for the driver, and for the padding of arrays.
constexpr std::uint64_t reserve_bytes = std::uint64_t{128} << 20;

unsigned array_flags(const Allocation& allocation) {
  const Space space = info(allocation.array_path).space;
  return (allocation.array_path == Path::tex2d_gather ? cudaArrayTextureGather : 0) |
         (is_cube(space) ? cudaArrayCubemap : 0) | (has_layers(space) && space != Space::cube ? cudaArrayLayered : 0) |
         (allocation.for_surface ? cudaArraySurfaceLoadStore : 0);
}

// CUDA tells an array's dimensions from the sides that aren't 0.
cudaExtent array_extent(const Allocation& allocation) {
  const Space space = info(allocation.array_path).space;
  const auto side = [](bool used, std::int64_t texels) { return used ? static_cast<std::size_t>(texels) : 0; };
  return {side(true, allocation.stored.x), side(filtered_axes(space) > 1, allocation.stored.y),
          side(has_layers(space) || space == Space::volume, allocation.stored.z)};
}

}  // namespace

cudaArray_t Resource::level(int number) const {
  cudaArray_t array = nullptr;
  check(cudaGetMipmappedArrayLevel(&array, mipmap.get(), number), "finding a mipmap's level");
  return array;
}

Store::Store(cudaStream_t stream, std::uint32_t seed, std::uint64_t kept_bytes)
    : stream_(stream), seed_(seed), kept_bytes_(kept_bytes), staging_(allocate(staging_bytes)) {
  std::array<std::uint16_t, hilbert_tile_texels> curve{};
  for (int position = 0; position < hilbert_tile_texels; ++position) {
    const Cell cell = hilbert_cell(position);
    curve[spread_by_two(cell.x) + (2 * spread_by_two(cell.y))] = static_cast<std::uint16_t>(position);
  }
  curve_ = allocate(sizeof curve);
  check(cudaMemcpyAsync(curve_.get(), curve.data(), sizeof curve, cudaMemcpyHostToDevice, stream_), "uploading");
}

std::shared_ptr<const Resource> Store::get(const ImageRequest& request) {
  const Allocation allocation = allocation_for(request);
  if (request.texels != nullptr || request.has(TEXBENCH_IMAGE_WRITABLE | TEXBENCH_IMAGE_BLANK)) {
    return create(request, allocation);
  }
  const auto found = std::ranges::find_if(kept_, [&](const auto& kept) { return kept->allocation == allocation; });
  if (found != kept_.end()) {
    kept_.splice(kept_.end(), kept_, found);
    return kept_.back();
  }
  const auto held_bytes = [&] {
    std::uint64_t bytes = allocation.bytes;
    for (const auto& kept : kept_) bytes += kept->allocation.bytes;
    return bytes;
  };
  while (held_bytes() > kept_bytes_ && drop_oldest_unused()) {
  }
  return kept_.emplace_back(create(request, allocation));
}

bool Store::drop_oldest_unused() {
  const auto unused = std::ranges::find_if(kept_, [](const auto& kept) { return kept.use_count() == 1; });
  if (unused == kept_.end()) return false;
  kept_.erase(unused);
  return true;
}

void Store::make_room(std::uint64_t bytes) {
  if (bytes < reserve_bytes / 32) return;
  // Asked beforehand, because some drivers spill to the host instead of failing.
  while (true) {
    const std::uint64_t free_bytes = free_memory_bytes();
    const std::uint64_t usable = free_bytes - std::min<std::uint64_t>(free_bytes, reserve_bytes + (bytes / 16));
    if (bytes <= usable) return;
    if (!drop_oldest_unused()) {
      throw NoRoom(fmt::format("needs {} MiB of device memory and a margin of {} MiB, but {} MiB are free",
                               divide_up(bytes, std::uint64_t{1} << 20), (reserve_bytes + (bytes / 16)) >> 20,
                               free_bytes >> 20));
    }
  }
}

std::shared_ptr<Resource> Store::reserve(const Allocation& allocation) {
  make_room(allocation.bytes);
  auto resource = std::make_shared<Resource>();
  resource->allocation = allocation;
  const cudaChannelFormatDesc channels = channel_descriptor(allocation.format);
  if (!allocation.is_array) {
    resource->memory = allocate(allocation.bytes);
  } else if (allocation.mipmapped) {
    check(cudaMallocMipmappedArray(resource->mipmap.place(), &channels, array_extent(allocation), allocation.levels,
                                   array_flags(allocation)),
          "allocating a mipmapped array");
  } else {
    resource->arrays.resize(allocation.count);
    for (Array& array : resource->arrays) {
      check(cudaMalloc3DArray(array.place(), &channels, array_extent(allocation), array_flags(allocation)),
            "allocating an array");
    }
  }
  return resource;
}

std::shared_ptr<Resource> Store::create(const ImageRequest& request, const Allocation& allocation) {
  Memory given;
  if (request.texels != nullptr) {
    const auto given_bytes = static_cast<std::size_t>(request.extent.count() * request.format.texel_bytes());
    make_room(allocation.bytes + given_bytes);
    given = allocate(given_bytes);
    check(cudaMemcpyAsync(given.get(), request.texels, given_bytes, cudaMemcpyHostToDevice, stream_), "uploading");
  }
  auto resource = reserve(allocation);
  write(*resource, given.get(), request.has(TEXBENCH_IMAGE_BLANK));
  if (request.texels != nullptr) check(cudaStreamSynchronize(stream_), "uploading");
  return resource;
}

void Store::write(const Resource& resource, const void* texels, bool blank) {
  const Allocation& allocation = resource.allocation;
  Fill fill{.allocation = allocation, .box = {}, .seed = seed_, .texels = texels, .curve = hilbert_curve()};
  if (!allocation.is_array) {
    fill.to = resource.memory.get();
    check(cudaMemsetAsync(fill.to, 0, allocation.bytes, stream_), "clearing memory");
    for (; !blank && fill.level < allocation.levels; ++fill.level) {
      fill.box = stored_level(allocation, fill.level);
      fill_texels(fill, stream_);
    }
  }
  for (const Array& array : resource.arrays) {
    upload(array.get(), fill, allocation.stored, blank);
    ++fill.origin.z;
  }
  for (; resource.mipmap.get() != nullptr && fill.level < allocation.levels; ++fill.level) {
    upload(resource.level(fill.level), fill, stored_level(allocation, fill.level), blank);
  }
}

void Store::upload(cudaArray_t array, Fill fill, Extent extent, bool blank) {
  const std::int64_t row_bytes = extent.x * fill.allocation.format.texel_bytes();
  const std::int64_t rows = std::min(extent.y, staging_bytes / row_bytes);
  const std::int64_t slices = rows < extent.y ? 1 : std::min(extent.z, staging_bytes / (row_bytes * rows));
  const std::int64_t first_slice = fill.origin.z;
  const auto size = [](std::int64_t count) { return static_cast<std::size_t>(count); };
  fill.to = staging_.get();
  if (blank) check(cudaMemsetAsync(fill.to, 0, size(row_bytes * rows * slices), stream_), "clearing memory");
  for (std::int64_t z = 0; z < extent.z; z += slices) {
    for (std::int64_t y = 0; y < extent.y; y += rows) {
      fill.origin = {0, y, first_slice + z};
      fill.box = {extent.x, std::min(rows, extent.y - y), std::min(slices, extent.z - z)};
      if (!blank) fill_texels(fill, stream_);
      cudaMemcpy3DParms copy{};
      copy.srcPtr = {fill.to, size(row_bytes), size(extent.x), size(fill.box.y)};
      copy.dstArray = array;
      copy.dstPos = {0, size(y), size(z)};
      copy.extent = {size(fill.box.x), size(fill.box.y), size(fill.box.z)};
      copy.kind = cudaMemcpyDeviceToDevice;
      check(cudaMemcpy3DAsync(&copy, stream_), "copying to an array");
    }
  }
}

}  // namespace texbench::gpu
