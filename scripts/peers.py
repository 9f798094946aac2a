#!/usr/bin/env python3
"""Sets texbench's winners beside NPP, PyTorch and CuPy, where those are installed. Prints a Markdown table.

All do the same jobs: a linear filter through one matrix, with warm caches. A library's time is the GPU's, for calls
back to back. Each result is held against double precision, so that a call which does less doesn't pass for a fast one.
"""

import argparse
import ctypes
import ctypes.util
import functools
import importlib
import itertools
import math
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).with_name("python")))
sys.path.insert(0, str(Path(__file__).parent / "../share/texbench/python"))  # in a bundle
import texbench

Array = NDArray[Any]
# Queues the job once, and fetches its output.
Peer = tuple[Callable[[], object], Callable[[], Array]]


@dataclass(frozen=True)
class Job:
    """Turns an image or a volume by 30 degrees about its middle."""

    format: str
    sides: tuple[int, ...]
    channels: int = 1

    @property
    def matrix(self) -> Array:
        """From an output's indices to the source's, x first."""
        cos, sin = math.cos(math.radians(30)), math.sin(math.radians(30))
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        if len(self.sides) == 3:
            turn = turn @ np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
        turn = turn[: len(self.sides), : len(self.sides)]
        middle = (np.array(self.sides) - 1) / 2
        return np.column_stack([turn, middle - turn @ middle])

    def noise(self) -> Array:
        values = np.random.default_rng(1).random((*self.sides[::-1], self.channels), np.float32)
        return values if self.format == "f32" else (values * 256).astype(np.uint8)

    def error(self, source: Array, output: Array) -> float:
        """The largest of a sample that keeps off the edges, which NPP leaves unwritten."""
        places = np.random.default_rng(2).integers(
            np.array(self.sides) // 3, np.array(self.sides) // 3 * 2, (4096, len(self.sides))
        )
        low, share = np.divmod(places @ self.matrix[:, :-1].T + self.matrix[:, -1], 1)
        exact = sum(
            np.where(corner, share, 1 - share).prod(1, keepdims=True)
            * source[tuple((low.astype(int) + corner).T[::-1])]
            for corner in itertools.product((0, 1), repeat=len(self.sides))
        )
        return float(np.abs(output[tuple(places.T[::-1])] - exact).max()) / (1 if self.format == "f32" else 255)


JOBS = [
    Job("unorm8", (4096, 4096)),
    Job("unorm8x3", (1920, 1080), 3),
    Job("unorm8x3", (4096, 4096), 3),
    Job("unorm8x4", (4096, 4096), 4),
    Job("f32", (4096, 4096)),
    Job("f32", (256, 256, 256)),
]


@functools.cache
def library(name: str) -> ctypes.CDLL:
    beside_the_toolkit = Path(f"/usr/local/cuda/lib64/lib{name}.so")
    found = str(beside_the_toolkit) if beside_the_toolkit.exists() else ctypes.util.find_library(name)
    if found is None:
        raise ImportError(f"lib{name} was not found")
    return ctypes.CDLL(found)


def cuda(function: str, *arguments: object) -> None:
    if status := getattr(library("cuda"), function)(*arguments):
        raise RuntimeError(f"{function} failed with error {status}")


def seconds_of(queue: Callable[[], object]) -> float:
    """The median of nine runs of twenty calls."""
    start, stop, milliseconds = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_float()
    for event in (start, stop):
        cuda("cuEventCreate", ctypes.byref(event), 0)
    times = []
    for _ in range(9):
        queue()
        cuda("cuEventRecord", start, None)
        for _ in range(20):
            queue()
        cuda("cuEventRecord", stop, None)
        cuda("cuEventSynchronize", stop)
        cuda("cuEventElapsedTime", ctypes.byref(milliseconds), start, stop)
        times.append(milliseconds.value / 20e3)
    return statistics.median(times)


def integers(*values: int) -> ctypes.Structure:
    """NppiSize, NppiRect or NppStreamContext, which go by value."""
    fields = [(f"field{number}", ctypes.c_int) for number in range(len(values))]
    made: ctypes.Structure = type("Integers", (ctypes.Structure,), {"_fields_": fields})(*values)
    return made


def npp(job: Job, source: Array) -> Peer | None:
    if len(job.sides) == 3:
        return None
    warp = getattr(
        library("nppig"), f"nppiWarpAffineBack_{'32f' if job.format == 'f32' else '8u'}_C{job.channels}R_Ctx"
    )
    memory, size = [ctypes.c_void_p(), ctypes.c_void_p()], ctypes.c_size_t(source.nbytes)
    for pointer in memory:
        cuda("cuMemAlloc_v2", ctypes.byref(pointer), size)
    cuda("cuMemcpyHtoD_v2", memory[0], source.ctypes, size)

    def attribute(number: int) -> int:
        value = ctypes.c_int()
        cuda("cuDeviceGetAttribute", ctypes.byref(value), number, 0)
        return value.value

    # The default stream and device; SMs, threads of an SM and of a block, shared memory; the compute capability.
    context = integers(0, 0, 0, *map(attribute, (16, 39, 1, 8)), 0, *map(attribute, (75, 76)), 0, 0)
    whole, pitch, linear = integers(0, 0, *job.sides), source.strides[0], 2
    matrix = (ctypes.c_double * 6)(*job.matrix.flat)
    arguments = [memory[0], integers(*job.sides), pitch, whole, memory[1], pitch, whole, matrix, linear, context]

    def fetch() -> Array:
        output = np.empty_like(source)
        cuda("cuMemcpyDtoH_v2", output.ctypes, memory[1], size)
        return output

    return lambda: warp(*arguments), fetch


def pytorch(job: Job, source: Array) -> Peer | None:
    """grid_sample, which takes only floats, and reads a grid that is made beforehand."""
    torch = importlib.import_module("torch")
    if job.format != "f32":
        return None
    places = np.moveaxis(np.indices(job.sides[::-1])[::-1], 0, -1) @ job.matrix[:, :-1].T + job.matrix[:, -1]
    grid = torch.from_numpy(((2 * places + 1) / job.sides - 1).astype(np.float32)).cuda()[None]
    data = torch.from_numpy(source[..., 0]).cuda()[None, None]

    def queue() -> Any:
        return torch.nn.functional.grid_sample(data, grid, padding_mode="border", align_corners=False)

    return queue, lambda: queue()[0, 0, ..., None].cpu().numpy()


def cupy(job: Job, source: Array) -> Peer | None:
    """affine_transform, a channel at a time. With texture_memory it would make a texture in each call."""
    arrays, ndimage = importlib.import_module("cupy"), importlib.import_module("cupyx.scipy.ndimage")
    planes = arrays.asarray(np.moveaxis(source, -1, 0).copy())
    output = arrays.empty_like(planes)
    matrix = arrays.asarray(np.column_stack([job.matrix[::-1, -2::-1], job.matrix[::-1, -1]]))

    def queue() -> None:
        for plane, result in zip(planes, output, strict=True):
            ndimage.affine_transform(plane, matrix, output=result, order=1, mode="nearest")

    return queue, lambda: np.moveaxis(output.get(), 0, -1)


def peer_cell(make: Callable[[Job, Array], Peer | None], job: Job, source: Array) -> str:
    try:
        peer = make(job, source)
    except ImportError:
        return "not installed"
    if peer is None:
        return ""
    queue, fetch = peer
    seconds = seconds_of(queue)
    error = job.error(source, fetch())
    return f"{math.prod(job.sides) / seconds / 1e9:.0f}" if error < 0.01 else f"wrong by {error:.0%}"


def own_cells(job: Job) -> tuple[str, list[str]]:
    matrix = " ".join(map(str, job.matrix.flat))
    workload = "warp" if len(job.sides) == 2 else "warp3d"
    advice = texbench.advise(workload, transform="affine", matrix=matrix, extent=job.sides, format=job.format)
    best = [min(one.time_ns for one in advice.contenders if one.plain == plain) for plain in (False, True)]
    return advice.document["device"], [f"{math.prod(job.sides) / time_ns:.0f}" for time_ns in best]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    # First, since texbench would notice this process on the GPU.
    own = [own_cells(job) for job in JOBS]
    context = ctypes.c_void_p()
    cuda("cuInit", 0)
    cuda("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
    cuda("cuCtxSetCurrent", context)
    print(f"G outputs a second on {own[0][0]}\n")
    print("| job | best texture | best plain load | NPP | PyTorch | CuPy |\n" + "| --- " * 6 + "|")
    for job, (_, cells) in zip(JOBS, own, strict=True):
        source = job.noise()
        cells += [peer_cell(make, job, source) for make in (npp, pytorch, cupy)]
        print(f"| {job.format}, {'x'.join(map(str, job.sides))} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except texbench.Error as error:
        sys.exit(f"peers: {error}")
