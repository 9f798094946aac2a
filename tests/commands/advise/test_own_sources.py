"""Kernels' files of many styles, through `advise --dry-run`, and what plain nvcc makes of the emitted header."""

import json
import subprocess

import pytest

import emitted
from kernel_files import saved, texture

NVRTC = {"TEXBENCH_NVCC": "none"}
TABLE, OUT = texture("f32", "8x8", filter="linear"), {"output": "f32", "extent": 32}


def kernel(more="", call="tex2D<float>(t, threadIdx.x, 0)", before=""):
    return f"__global__ void {before} k(cudaTextureObject_t t, float* out{more}) {{ out[threadIdx.x] = {call}; }}\n"


def launch(*more, **keys):
    return {"kernel": "k", "threads": 32, "block": 32, "arguments": [TABLE, OUT, *more]} | keys


def dry_run(work, source, launched, way="ldg"):
    return ["advise", *saved(work, source, launched), "--dry-run", "--set", f"t={way}"]


def test_a_struct_may_lack_its_padding_but_no_member(texbench, work):
    padded = "struct S { float4 a; float b; };" + kernel(", S s")
    texbench(*dry_run(work, padded, launch([{"f32x4": [1, 2, 3, 4]}, {"f32": 5}])), env=NVRTC)
    short = dry_run(work, "struct S { float a, b, c, d; };" + kernel(", S s"), launch([{"f32x3": [1, 2, 3]}]))
    assert "has 16 bytes, and this gives 12" in texbench.refuses(*short, env=NVRTC)


def test_an_array_that_is_filled_in_part_gets_a_warning(texbench, work):
    words = dry_run(work, "__constant__ float w[9];" + kernel(), launch(constants={"w": [1, 2, 3]}))
    assert "w has 36 bytes, and the launch file gives 12" in texbench(*words, env=NVRTC).stderr


@pytest.mark.parametrize(
    ("source", "launched", "message"),
    [
        (kernel() + kernel(", int n"), launch(), "several kernels named k"),
        (kernel().replace("__global__", "__device__"), launch(), "is not __global__"),
        (kernel(before="__launch_bounds__(16)"), launch(), "__launch_bounds__ allow 16 threads"),
    ],
)
def test_what_could_not_be_launched_is_refused(texbench, work, source, launched, message):
    assert message in texbench.refuses(*dry_run(work, source, launched), env=NVRTC)


@pytest.mark.parametrize(
    ("call", "path", "extent"),
    [
        ("tex1Dfetch<float>(t, threadIdx.x)", "tex1dfetch", "<W>"),
        ("tex1D<float>(t, 1)", "tex1d", "<W>"),
        ("tex2DLod<float>(t, 1, 2, 3)", None, "<WxH>"),
        ("tex2DLayered<float>(t, 1, 2, 3)", "tex2d_layered", "<WxHxD>"),
        ("tex3D<float>(t, 1, 2, 3) + tex1D<float>(t, 1)", "<tex1d or tex3d>", "<W, WxH or WxHxD>"),
    ],
)
def test_the_printed_launch_file_follows_the_kernels_reads(texbench, work, call, path, extent):
    (work / "mine.cpp").write_text(kernel(call=call))
    printed = json.loads(texbench("advise", "mine.cpp", env=NVRTC).stdout)["arguments"][0]
    assert (printed.get("path"), printed["extent"]) == (path, extent)


def test_a_table_that_cannot_be_shared_is_said_to_be_skipped(texbench, work):
    source = "__global__ void k(cudaTextureObject_t t, float* out);\n" + kernel()
    assert "declared only once" in texbench(*dry_run(work, source, launch(), "shared"), env=NVRTC).stderr


def test_a_header_beside_the_file_may_be_in_angle_brackets(texbench, work):
    (work / "gain.h").write_text("#define GAIN 2\n")
    texbench(
        *dry_run(work, "#include <gain.h>\n#include <vector>\n" + kernel(), launch()), "--emit=out", "--pick=plain"
    )
    assert (work / "out/source/gain.h").exists()


def test_a_table_is_shared_in_the_branch_that_is_compiled(texbench, work):
    source = f"#if 1\n{kernel()}#else\n{kernel().replace('float* out', 'double* out')}#endif\n"
    assert "t=shared" in texbench(*dry_run(work, source, launch(), "shared"), env=NVRTC).stdout


def test_an_older_file_is_redirected_in_a_program_of_several_files(texbench, work):
    (work / "features.h").write_text("#define GAIN 2\n")
    start = '#include <cuda_fp16.h>\n#include <string>\n#include "features.h"\nstd::string name = u8"mine";\n'
    source = start + "template <int N = 1>\n" + kernel(", __half, int n = GAIN")
    words = dry_run(work, source, launch(0.5, 3, kernel="k<1>"), "shared")
    assert "nvcc -O3 -std=c++17" in texbench(*words, "--emit", "out", "--pick", "t=shared").stderr
    (work / "out/other.cu").write_text('#include "redirect.cuh"\n')
    command = [emitted.nvcc(), "-O3", "-std=c++17", "-arch=sm_90", "main.cu", "other.cu"]
    done = subprocess.run(command, cwd=work / "out", capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
