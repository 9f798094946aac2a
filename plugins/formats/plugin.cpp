#include "edges.hpp"
#include "every.hpp"
#include "mipmaps.hpp"
#include "slanted.hpp"

TEXBENCH_PLUGIN("formats", "1.0", "Formats, filters, gathers, mipmaps and address modes", Line, Image, Volume, Gather,
                Edges, MipLevel, MipGradient, MipLevelLine, MipGradientLine, MipLevelVolume, MipGradientVolume,
                MipLevelLines, MipGradientLines, MipLevelImages, MipGradientImages, MipLevelCubes, MipGradientCubes,
                Slanted)
