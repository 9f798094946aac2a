"""Kernels as users bring them, with their launch files."""

import json
from pathlib import Path

from harness import program

EXAMPLES = ["flow", "project", "render", "stencil"]

EVERY_READ = r"""
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>
#include "helpers/reads.h"
#include <scale.h>

struct Pair { float weight; cudaTextureObject_t texture; };
__constant__ cudaTextureObject_t far_away;
namespace { __constant__ int shifts[8]; }

namespace outer {
template <class Out, int Side>
__global__ void __launch_bounds__(256) mix(Out* __restrict__ out, unsigned char* labels,
    cudaTextureObject_t list, cudaTextureObject_t lines,
    cudaTextureObject_t classes, cudaTextureObject_t quads, cudaTextureObject_t levels, cudaTextureObject_t sky,
    cudaTextureObject_t skies, const cudaTextureObject_t* table, Pair pair, cudaTextureObject_t blocks,
    cudaTextureObject_t hidden, cudaTextureObject_t sloped, bool twice) {
  extern __shared__ float spare[];
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= Side || y >= Side) return;
  const float u = (x - 20) / 50.0f, v = (y - 7) / 50.0f;
  spare[threadIdx.y * blockDim.x + threadIdx.x] = tex1Dfetch<short2>(list, x * 3 - shifts[1]).y * (1.0f / 32768);
  float4 opaque;
  asm("tex.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];"
      : "=f"(opaque.x), "=f"(opaque.y), "=f"(opaque.z), "=f"(opaque.w) : "l"(hidden), "f"(u * 9), "f"(v * 9));
  const float4 quad = tex2Dgather<float4>(quads, x * 0.37f, y * 0.41f, 1);
  float sum = spare[threadIdx.y * blockDim.x + threadIdx.x] + tex1DLayered<float>(lines, x * 0.3f, y % 7);
  sum += quad.x - quad.z;
  sum += tex2DLod<float>(levels, u, v, x / 30.0f) + texCubemap<float>(sky, u - 0.71f, v - 0.52f, 0.43f);
  sum += texCubemapLayered<float2>(skies, 0.37f, u - 0.61f, v - 0.45f, x % 2).y;
  sum += tex2D<float4>(blocks, u, v).z + opaque.x;
  sum += read_by_pointer(table[x % 2], x * 0.7f, y * 0.2f);
  sum += pair.weight * tex3D<float>(pair.texture, u * 9, v * 9, u + v);
  sum += tex1D<float>(far_away, u) + tex2DGrad<float>(sloped, u, v, {0.1f, 0}, {0, 0.1f});
  out[y * Side + x] += sum * SCALE * (twice ? 2 : 1) * GAIN;
  labels[y * Side + x] = (unsigned char)(::tex2D<float>(classes, u, v) * 255);
}
}

float lerp(float a, float b, float t) { return a + t * (b - a); }
int elsewhere(float);
int main() { std::vector<float> host(4); std::printf("%d\n", elsewhere(lerp(host[0], 1, 0))); }
"""
HEADERS = {
    "helpers/reads.h": "#pragma once\n"
    "__device__ inline float read_by_pointer(cudaTextureObject_t tex3D, float x, float y) {\n"
    "  float value;\n  tex2D(&value, tex3D, x, y);\n  return value;\n}\n",
    "include $(x)/scale.h": "#define SCALE 0.5f\n",
}


def texture(form, extent, **more):
    return {"texture": form, "extent": extent, **more}


BLENDS = {"filter": "linear"}
EVERY_LAUNCH = {
    "kernel": "outer::mix<float, 100>",
    "threads": "100x100",
    "block": "16x16",
    "shared_bytes": 1024,
    "arguments": [
        {"output": "f32", "extent": "100x100"},
        {"output": "u8", "extent": "100x101"},
        texture("s16x2", 250, path="tex1dfetch"),
        texture("unorm16", "25x5", path="tex1d_layered", **BLENDS),
        texture("unorm8", "50x25", normalized=True, address="wrap+border", border_color=0.5),
        texture("f32x2", "31x33", path="tex2d_gather"),
        texture("f32", "64x32", mipmaps=True, mip_filter="linear", level_bias=0.25, address="mirror", **BLENDS),
        texture("f16", "8x8x6", path="cubemap", **BLENDS),
        texture("f32x2", "8x8x12", path="cubemap_layered", **BLENDS),
        [texture("f32", "64x16", **BLENDS), texture("f32", "33x9", address="border", **BLENDS)],
        [{"f32": 0.5}, texture("snorm8", "9x10x3", **BLENDS)],
        texture("bc1", "20x12", normalized=True, **BLENDS),
        texture("f32", "9x9"),
        texture("f32", "16x16", mipmaps=True, **BLENDS),
        True,
    ],
    "constants": {
        "far_away": texture("f32", 40, normalized=True, address=["border"], **BLENDS),
        "shifts": [0, 9],
    },
}


def example(name):
    """Its file and the option that launches it."""
    shipped = program().parents[1] / "share/texbench/configs/kernels"
    folder = shipped if shipped.is_dir() else Path(__file__).parents[1] / "configs/kernels"
    return [folder / f"{name}.cu", "--launch", folder / f"{name}.json"]


def saved(folder, source, launch):
    (folder / "mine.cu").write_text(source)
    (folder / "mine.json").write_text(json.dumps(launch))
    return [folder / "mine.cu", "--launch", folder / "mine.json"]


def every_read(folder):
    for name, text in HEADERS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return [*saved(folder, EVERY_READ, EVERY_LAUNCH), "-I", folder / "include $(x)", "-DGAIN=3"]
