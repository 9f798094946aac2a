#include "storage.cuh"

#include "reading"

#if OWN_READ
#if PLAIN
#include "load.cuh"
#endif
#include "own_read"
#elif DIRECT
#if QUAD
// One channel of the four texels around (x, y): w and z are the upper row, x and y the lower.
__device__ __forceinline__ Quad read(Handle from, PARAMETERS) { return DIRECT_READ; }
#else
#include "centres.cuh"
__device__ __forceinline__ Value read(Handle from, PARAMETERS) { return DIRECT_READ; }
#endif
#else
#include "values.cuh"

#if !INDEXED
#include "taps.cuh"
#endif

#if TEXTURE
#include "texture.cuh"
#else
#include "memory.cuh"
#endif

#include "filter.cuh"
#endif
