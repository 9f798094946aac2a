// Texture and surface objects over an allocation.
#pragma once

#include <memory>

#include "device/device.hpp"
#include "device/gpu/store.hpp"

namespace texbench::gpu {

std::unique_ptr<Image> create_image(const ImageRequest& request, Store& store);

void clear(const Image& image, Store& store);

// Queues a copy of the image's texels, tightly packed, to device memory.
void unpack(const Image& image, void* memory, cudaStream_t stream);

}  // namespace texbench::gpu
