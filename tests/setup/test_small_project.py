"""The choice of GPU code, scripts/test and scripts/bundle, with the real toolchain on a project of a few lines."""

import os
import re
import shutil
import subprocess

import pytest
from fake_machine import ROOT

FILES = {
    "meson.build": """
project('texbench', 'cpp', 'cuda', version: '1.2.3', default_options: ['libdir=lib'])
python = find_program('python3')
subdir('scripts/lib/toolkit')
message('gencode:', ' '.join(gencode_args))
executable('texbench', 'main.cpp', dependencies: [cudart_dep, dependency('fmt')], install: true)
subdir('tests/plugins')
test('kernels', executable('kernels', 'totals.cpp', build_by_default: false), suite: 'gpu', depends: plugin)
test('host', executable('host', 'totals.cpp', build_by_default: false))
""",
    "main.cpp": """
#include <cuda_runtime_api.h>
#include <fmt/core.h>
int main() {
  int version = 0;
  cudaRuntimeGetVersion(&version);
  fmt::print("{} {}", version, CUDART_VERSION);
}
""",
    "totals.cpp": r"""
#include <cstdio>
#include <cstdlib>
int main() {
  if (std::getenv("CRASH")) return 1;
  std::puts("[  PASSED  ] 3 tests.\n[  SKIPPED ] 1 test, listed below:");
}
""",
    "tests/plugins/meson.build": "plugin = shared_module('probe', 'probe.cpp', build_by_default: false)",
    "tests/plugins/probe.cpp": "int probe() { return 1; }",
    "tests/gpu/test_paths.py": """
import ctypes, os, subprocess, pytest
@pytest.mark.alone
def test_alone():
    assert os.path.isdir(os.environ["TEXBENCH_CACHE"])
def test_paths():
    ctypes.CDLL(os.environ["TEXBENCH_TEST_PLUGINS"] + "/libprobe.so")
    subprocess.run([os.environ["TEXBENCH"]], check=True)
    assert os.environ["TEXBENCH_CACHE"] == os.environ["TEXBENCH_TEST_CACHE"]
""",
    "fakes/nvidia-smi": '#!/bin/sh\nfor capability in $GPUS; do echo "$capability"; done',
    "fakes/compute-sanitizer": '#!/bin/sh\necho "sanitizing $*"\nexit 1',
}


def run(*command, status=0, **variables):
    environment = os.environ | variables
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


def with_fakes(project):
    return f"{project / 'fakes'}:{os.environ['PATH']}"


def configure(project, arch, gpus="", status=0):
    command = ["meson", "setup", "--reconfigure", project / "build", project, f"-Dgpu_arch={arch}"]
    return run(*command, status=status, PATH=with_fakes(project), GPUS=gpus)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    for program in ("meson", "nvcc"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not on PATH")
    folder = tmp_path_factory.mktemp("small project")
    shutil.copytree(ROOT / "scripts/lib", folder / "scripts/lib")
    for name in ("scripts/test", "scripts/bundle", "meson.options", "pyproject.toml"):
        shutil.copy(ROOT / name, folder / name)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    configure(folder, "native")
    return folder


@pytest.fixture(scope="module")
def bundle(project, tmp_path_factory):
    if not shutil.which("patchelf"):
        pytest.skip("patchelf is not on PATH")
    folder = tmp_path_factory.mktemp("un packed")
    run(
        "tar",
        "-xf",
        run(project / "scripts/bundle", "--from-build", project / "build", "--no-nvrtc").strip(),
        "-C",
        folder,
    )
    return folder / "texbench"


@pytest.mark.parametrize(
    ("arch", "gpus", "code"),
    [
        # Words for one card, and another too old: the PTX serves whatever the first is.
        ("native", "[N/A] 1x 6.1", "sm_90 compute_7[05]"),
        # Twice the same card, one too old, a later one of a known generation, and one of an unknown generation.
        ("native", "8.6 8.6 6.1 9.9 99.0", r"sm_86 sm_90 compute_\d+"),
        (
            "sm_87,compute_75,all",
            "6.1",
            r"sm_87 compute_75 (sm_70 )?sm_75 sm_80 sm_86 sm_89 sm_90( sm_100 sm_120)? compute_\d+",
        ),
    ],
)
def test_gpu_code(project, arch, gpus, code):
    assert re.fullmatch(code, " ".join(re.findall(r",code=(\w+)", configure(project, arch, gpus))))


def test_architecture_that_cannot_be_built_for_is_named(project):
    assert 'cannot build for "sm90". Choose from native, all, sm_' in configure(project, "sm90", status=1)


def test_bundle_with_no_nvrtc_to_carry_says_so(project, bundle):
    assert "NVRTC 12 or newer" in (bundle / "README.txt").read_text()
    command = [project / "scripts/bundle", "--from-build", project / "build"]
    assert "give --no-nvrtc" in subprocess.run(command, capture_output=True, text=True, check=False).stderr


def test_test_script_ends_with_a_count_of_single_tests(project):
    command = [project / "scripts/test", "--build", project / "build"]
    assert run(*command).endswith("\n6 passed, 0 failed, 2 skipped\n")
    assert run(*command, "--suite", "gpu", status=1, CRASH="1").endswith("\n0 passed, 1 failed, 0 skipped\n")


def test_bundle_loads_only_its_own_libraries_and_the_c_library(bundle):
    libraries = dict(re.findall(r"(\S+)\.so\S* => (.*) \(", run("ldd", bundle / "bin/texbench")))
    outside = {name for name, path in libraries.items() if not path.startswith(str(bundle))}
    assert outside <= {"libc", "libm", "libdl", "librt", "libpthread"}
    assert "libstdc++" in libraries


def test_runtime_and_its_headers_are_those_of_nvcc(bundle):
    major, minor = re.search(r"release (\d+)\.(\d+)", run("nvcc", "--version")).groups()
    assert run(bundle / "bin/texbench").split() == [str(int(major) * 1000 + int(minor) * 10)] * 2


def test_bundle_runs_its_gpu_tests(bundle):
    assert [path.name for path in bundle.glob("tests/bin/*")] == ["kernels"]
    times = "".join(rf"\n +[\d.]+ s  {part}" for part in ("test_paths.py", "kernels", "alone", "in all"))
    assert re.search(f"{times}\n5 passed, 0 failed, 1 skipped\n$", run(bundle / "run-gpu-tests"))
    assert run(bundle / "run-gpu-tests", "kernels", status=1, CRASH="1").endswith("\n0 passed, 1 failed, 0 skipped\n")


def test_sanitizer_finding_fails_the_gpu_tests(project, bundle):
    output = run(bundle / "run-gpu-tests", "--sanitize", status=1, PATH=with_fakes(project))
    assert output.count("sanitizing --error-exitcode=1") == 3
    assert output.endswith("\n0 passed, 3 failed, 0 skipped\n")
