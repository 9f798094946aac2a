// What CUDA is told of a form.
#pragma once

#include <cuda_runtime_api.h>

#include "recipe/form.hpp"

namespace texbench::recipe {

cudaChannelFormatDesc channel_descriptor(Format format, sampler::Encoding encoding = sampler::Encoding::none);
cudaTextureDesc sampler_of(const Form& form);
cudaExtent array_extent(const Form& form);

}  // namespace texbench::recipe
