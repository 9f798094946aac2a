#include "image.hpp"

TEXBENCH_PLUGIN("compressed", "1.0", "Block compression and sRGB against the same image uncompressed", CompressedImage)
