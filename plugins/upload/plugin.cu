#include "calls.cuh"
#include "copies.cuh"

TEXBENCH_PLUGIN("upload", "1.0", "What a texture costs before its first read", Allocate, Object, FromHost, FromDevice,
                Widen)
