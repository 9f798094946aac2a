// Filled allocations. They are kept after use, since contenders and neighbouring cases read the same data.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "device/allocation.hpp"
#include "device/gpu/handles.hpp"
#include "device/gpu/own_kernels.hpp"
#include "recipe/descriptors.hpp"

namespace texbench::gpu {

struct Resource {
  Allocation allocation;
  Memory memory;
  std::vector<Array> arrays;
  Mipmap mipmap;

  // The mipmap owns it.
  [[nodiscard]] cudaArray_t level(int number) const;
};

using recipe::channel_descriptor;

class Store {
 public:
  Store(cudaStream_t stream, std::uint32_t seed, std::uint64_t kept_bytes);

  std::shared_ptr<const Resource> get(const ImageRequest& request);

  // The caller's own, and not written to. Throws NoRoom.
  std::shared_ptr<Resource> reserve(const Allocation& allocation);

  void clear(const Resource& resource) { write(resource, {}, true); }

  // False if there is none.
  bool drop_oldest_unused();
  // Frees unused allocations until so much is free. Throws NoRoom if that isn't enough.
  void make_room(std::uint64_t bytes);

  [[nodiscard]] const std::uint16_t* hilbert_curve() const { return static_cast<const std::uint16_t*>(curve_.get()); }

 private:
  std::shared_ptr<Resource> create(const ImageRequest& request, const Allocation& allocation);
  void write(const Resource& resource, const void* texels, bool blank);
  void upload(cudaArray_t array, Fill fill, Extent extent, bool blank);

  cudaStream_t stream_;
  std::uint32_t seed_;
  std::uint64_t kept_bytes_;
  Memory staging_;
  Memory curve_;
  std::list<std::shared_ptr<Resource>> kept_;  // the least recently used first
};

}  // namespace texbench::gpu
