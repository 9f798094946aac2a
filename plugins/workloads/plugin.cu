#include "backproject.cuh"
#include "dct.cuh"
#include "particles.cuh"
#include "raymarch.cuh"
#include "warp.cuh"

TEXBENCH_PLUGIN("workloads", "1.0", "Whole kernels with real outputs, each written in every sensible way", Warp,
                Backproject, Raymarch, Particles, Dct)
