"""From a CuPy array to advice, and back to CuPy with the code."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness import has_gpu, program

SHIFT = r"""
extern "C" __global__ void shift(cudaTextureObject_t image, float* output, int width, float by) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  output[y * width + x] = tex2D<float>(image, x + 0.5f + by, y + 0.5f);
}
"""
START = """
import cupy, numpy, pathlib, sys, texbench
image = cupy.random.default_rng(1).random((96, 128), cupy.float32)
output = cupy.zeros_like(image)
wanted = 0.75 * image + 0.25 * cupy.concatenate([image[:, 1:], image[:, -1:]], 1)
"""
OWN_KERNEL = f"""
kernel = cupy.RawKernel({SHIFT!r}, "shift")
arguments = [{{"texture": "f32", "data": image, "filter": "linear"}}, output, 128, 0.25]
advice = texbench.advise_kernel(kernel, "shift", arguments, grid=(8, 6), block=(16, 16), emit="out", pick="image=ldg")
assert advice.document["textures"][0]["reads"] == image.size
header = pathlib.Path("out/redirect.cuh").read_text()
redirected = cupy.RawKernel(header + kernel.code, "shift", ("--std=c++17",))
redirected((8, 6), (16, 16), (image, output, numpy.int32(128), numpy.float32(0.25)))
"""
WORKLOAD = """
y, x = cupy.indices(image.shape, cupy.float32)
texbench.advise("warp", transform="remap", map=(x + 0.25, y), convention="index", extent=(128, 96), path="ldg",
                layout="row_major", staging="none", block=(16, 8), search=0, emit="out")
warp = cupy.RawModule(code=pathlib.Path("out/kernel.cuh").read_text(), options=("--std=c++17",)).get_function("warp")
grid = re.search(r"warp<<<dim3\\((\\d+), (\\d+)\\)", pathlib.Path("out/setup.cuh").read_text()).groups()
warp(tuple(map(int, grid)), (16, 8), (image, output, cupy.stack([x + 0.75, y + 0.5], -1)))
"""


@pytest.mark.parametrize("steps", [OWN_KERNEL, WORKLOAD], ids=["own kernel", "workload"])
def test_the_emitted_kernel_runs_in_cupy(tmp_path, steps):
    """In another process, since later runs would notice this one on the GPU."""
    if not has_gpu():
        pytest.skip("this machine has no GPU")
    if importlib.util.find_spec("cupy") is None:
        pytest.skip("CuPy is not installed")
    packages = [program().parents[1] / "share/texbench/python", Path(__file__).parents[2] / "scripts/python"]
    script = "import re" + START + steps + "assert abs(output - wanted).max() < 1e-6"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, packages))}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
