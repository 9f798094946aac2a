"""What a user does with the files of `advise --emit`."""

import ctypes
import json
import shutil
import subprocess
from pathlib import Path

import pytest

JOBS = {
    "warp": "warp format=unorm8x3 path=ldg staging=shared layout=row_major",
    "warp by texture": "warp format=nv12 transform=remap path=tex2d filter=linear mipmap=false split=false",
    "warp by both": "warp format=unorm8x3 path=tex2d_pitch filter=linear split=true",
    "warp3d": "warp3d format=snorm16 filter=bspline path=tex3d split=true",
    "raymarch": "raymarch format=unorm8 transfer=true path=tex2d_layered packing=pairs table=shared",
    "backproject": "backproject geometry=cone angles=128 path=ldg staging=shared format=f32",
    "particles": "particles path=ldg table=tex1dfetch",
    "dct8x8": "dct8x8 path=tex2d_gather",
    "trace": "trace path=tex2d_pitch filter=linear",
    "trace with edges": "trace path=tex2d filter=linear address=wrap+border border_color=0.5",
}


def words_for(job, search_seconds):
    workload, *settings = job.split()
    return [workload, *(f"--set={setting}" for setting in [*settings, f"search={search_seconds}"])]


def nvcc():
    return Path(shutil.which("nvcc") or pytest.skip("no nvcc to build the program with")).resolve()


def build(folder, arch="native"):
    """As the manual says, and without a warning."""
    command = [nvcc(), "-O3", "-std=c++20", f"-arch={arch}", "main.cu"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def last_line(folder):
    done = subprocess.run([folder / "a.out"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def compile_alone(file, arch):
    """With CuPy's options, and no folder of headers."""
    nvrtc = ctypes.CDLL(str(next(nvcc().parents[1].glob("lib*/libnvrtc.so.*"))))
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), file.read_bytes(), b"kernel.cu", 0, None, None)
    options = [b"--std=c++17", b"-ftz=true", f"-arch={arch}".encode()]
    status = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options))
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    assert status == 0, log.value.decode()
