#include "backproject/backproject.hpp"
#include "dct.hpp"
#include "particles.hpp"
#include "raymarch/raymarch.hpp"
#include "warp/warp.hpp"
#include "warp3d.hpp"

TEXBENCH_PLUGIN("workloads", "1.1", "Whole kernels with real outputs, each written in every sensible way", Warp, Warp3d,
                Backproject, Raymarch, Particles, Dct)
