#include "dependent.cuh"
#include "neighbours.cuh"

TEXBENCH_PLUGIN("latency", "1.0", "Dependent reads, and what they show of the caches", Dependent, CacheSizes,
                Neighbours)
