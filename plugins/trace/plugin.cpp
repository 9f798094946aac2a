#include "trace/replay.hpp"

TEXBENCH_PLUGIN("trace", "1.1", "Your own coordinates, from a .npy or CSV file, on every path that suits them", Replay)
