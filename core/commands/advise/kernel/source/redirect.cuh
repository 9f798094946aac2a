// Makes the kernel KERNEL_NAME read its textures like this, with no change to its code:
//
#include "ways"
//
// Put this header before its file, as `nvcc -include redirect.cuh` does, and make each texture here:
//
//   redirect::FIRST_TEXTURE::Data data;
//   create(data, source);    // from tight row-major device memory
//   kernel<<<...>>>(..., argument(data), ...);
//
// The sizes are constants. Other kernels of the file must not read other textures by the same call and type.
#ifndef REDIRECT_CUH
#define REDIRECT_CUH

#include "readers"

#ifndef __CUDACC_RTC__
#pragma push_macro("CHECK")
#undef CHECK
#include "preamble.cuh"

#include "setups"
#pragma pop_macro("CHECK")
#endif
#include "calls"

#endif
