#include "gather.cuh"
#include "stream.cuh"
#include "strided.cuh"

TEXBENCH_PLUGIN("tex1dfetch", "1.0", "Linear memory through tex1Dfetch and through plain loads", Stream, Strided,
                Misaligned, Gather, Table)
