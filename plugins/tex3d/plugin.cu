#include "common/stencil.cuh"
#include "rays.cuh"
#include "scattered.cuh"
#include "slices.cuh"

TEXBENCH_PLUGIN("tex3d", "1.0", "Volumes in 3D and layered textures and in three layouts of plain memory", Sweep,
                Slices, Rays, Stencil<Volume, 2>, Scattered)
