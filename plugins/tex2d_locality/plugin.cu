#include "common/stencil.cuh"
#include "rotate.cuh"
#include "visit.cuh"

TEXBENCH_PLUGIN("tex2d_locality", "1.0", "Images in arrays, in pitched memory and in four layouts of plain memory",
                Visit, Rotate, Stencil<Planar, 3>)
