"""The ways to get texbench, and a new plugin with each kind of SDK."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from scratch_clone import ROOT, ScratchClone, call

from harness import assert_all_verified

PATHS_OF_AN_IMAGE = {"global", "ldg", "tex2d", "tex2d_pitch", "tex2d_gather", "surf2d"}
# All of it takes the CPU ten seconds, so only one of the ways runs that.
PART_OF_QUICK = ["--match", "rotate/angle=0/"]
SMALL = ["--device", "cpu", "--set", "extent=24x20"]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    if not (ROOT / ".git").exists():
        pytest.skip("these sources are not a Git checkout")
    return ScratchClone(tmp_path_factory.mktemp("scratch"))


def assert_reported(folder, done, benchmark):
    """Gives the rows of the one result in the folder, once they are seen to be verified, printed and drawn."""
    [result], [page] = folder.glob("texbench-*.json"), folder.glob("texbench-*.html")
    content = json.loads(result.read_text())
    assert_all_verified(content)
    assert benchmark in done.stdout
    assert benchmark in page.read_text()
    assert re.search("<svg|<img", page.read_text())
    return content["benchmarks"]


def test_a_clone_runs_quick_from_an_empty_folder(clone, tmp_path):
    done = clone.texbench("run", "quick", "--report", *PART_OF_QUICK, cwd=tmp_path)
    assert_reported(tmp_path, done, "tex2d_locality/rotate")


def test_a_plugin_under_plugins_is_built_by_the_next_run_and_leaves_nothing_stale(clone, tmp_path):
    folder = clone.root / "plugins/newcomer"
    assert (
        clone.texbench("new-plugin", "newcomer").stdout
        == "scripts/texbench run plugins/newcomer/newcomer.json --report\n"
    )
    rows = assert_reported(
        tmp_path, clone.texbench("run", "newcomer", *SMALL, "--report", cwd=tmp_path), "newcomer/shear"
    )
    assert {row["params"]["path"] for row in rows} == PATHS_OF_AN_IMAGE
    assert clone.call("git", "status", "--porcelain").stdout == "?? plugins/newcomer/\n"

    library = clone.build / "plugins/libnewcomer.so"
    working = library.read_bytes()
    device_half = folder / "device/shear.hpp"
    device_half.write_text(device_half.read_text().replace("site.v)", "sinf(site.v))"))
    broken = clone.texbench("list", status=2)
    assert "sinf gives other bits" in broken.stderr
    assert "plugins/newcomer did not build" in broken.stderr
    assert broken.stdout == ""
    assert "newcomer" not in clone.call(clone.build / "texbench", "list").stdout

    # The same folder with a plugin that nvcc compiles, whose project names no device half.
    shutil.copy(ROOT / "tests/sdk/v1/plugin/meson.build", folder)
    (folder / "newcomer.cpp").unlink()
    (folder / "newcomer.cu").write_text("#ifdef __NVCC__\n#error a slip of the pen\n#endif\n")
    assert "a slip of the pen" in clone.texbench("list", status=2).stderr

    shutil.rmtree(folder)
    assert "plugins/newcomer is gone" in clone.texbench("list").stderr
    library.write_bytes(working)
    assert "newcomer" not in clone.texbench("list").stdout


@pytest.fixture
def venv(tmp_path_factory):
    """It sees this Python's packages, so that nothing is downloaded."""
    folder = tmp_path_factory.mktemp("an environment")
    call(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "outer.pth").write_text("\n".join(filter(lambda path: path.endswith("-packages"), sys.path)))
    return folder


def pip_install(venv):
    return [venv / "bin/python", "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]


def assert_works_from_pip(venv, folder):
    done = call(venv / "bin/texbench", "run", "quick", "--report", *PART_OF_QUICK, cwd=folder)
    assert_reported(folder, done, "tex2d_locality/rotate")
    script = "import texbench as t; print(t.fit('tex2d', 'f32', (8, 8), gpu=t.load('h100-quick')).fits, t.__file__)"
    assert call(venv / "bin/python", "-c", script, cwd=folder).stdout.startswith(f"True {venv}")


def test_pip_installs_from_a_git_url(clone, venv, tmp_path):
    clone.texbench("list")
    clone.with_toolchain(*pip_install(venv), f"git+{clone.root.as_uri()}")
    assert_works_from_pip(venv, tmp_path)


def test_a_wheel_has_all_but_nvrtc_which_it_takes_from_nvidias_package(clone, venv, tmp_path):
    wheel = Path(call("scripts/wheel", cwd=clone.root, PATH=clone.path, TEXBENCH_CUDA=clone.cuda).stdout.strip())
    assert re.fullmatch(r"texbench-[\d.]+-py3-none-linux_\w+\.whl", wheel.name)
    call(*pip_install(venv), wheel, cwd=tmp_path)
    assert_works_from_pip(venv, tmp_path)
    [packages] = venv.glob("lib/python*/site-packages")
    assert "nvidia-cuda-nvrtc-cu12" in next(packages.glob("texbench-*/METADATA")).read_text()
    assert not list(packages.rglob("libnvrtc*"))
    for name, path in re.findall(
        r"(\S+) => (.*) \(", call("ldd", "texbench/_installation/bin/texbench", cwd=packages).stdout
    ):
        assert (
            re.match("(/usr)?/lib", path) or (packages / "texbench/_installation/lib/texbench/runtime" / name).exists()
        )

    # The toolchain's own, where NVIDIA's package would be.
    (packages / "nvidia/cuda_nvrtc").mkdir(parents=True)
    (packages / "nvidia/cuda_nvrtc/lib").symlink_to((clone.build / "core/support/nvrtc.txt").read_text().strip())
    (packages / "nvidia_cuda_nvrtc_cu12-12.9.dist-info").mkdir()
    (packages / "nvidia_cuda_nvrtc_cu12-12.9.dist-info/METADATA").write_text("Name: nvidia-cuda-nvrtc-cu12\n")
    loads = call(
        venv / "bin/texbench", "advise", "dct8x8", "--set=path=ldg", "--dry-run", cwd=tmp_path, LD_DEBUG="files"
    )
    assert f"calling init: {packages}/nvidia/cuda_nvrtc/lib/libnvrtc.so" in loads.stderr


@pytest.fixture(scope="class")
def prefixes(clone, tmp_path_factory):
    """An installation and an unpacked bundle, both moved since they were made. The clone is hidden meanwhile.

    A bundle is an installation, so only one of the two need carry NVRTC, which takes seconds to compress.
    """
    if not shutil.which("patchelf"):
        pytest.skip("patchelf is not on PATH")
    folder = tmp_path_factory.mktemp("else where")
    clone.texbench("list")
    clone.with_toolchain("meson", "install", "-C", clone.build, "--destdir", folder / "stage")
    (folder / "stage/usr/local").rename(folder / "installed")
    tarball = clone.with_toolchain("scripts/bundle", "--from-build", clone.build, "--no-nvrtc").stdout.strip()
    call("tar", "-xf", tarball, cwd=folder)
    hidden = clone.root.rename(clone.root.with_name("hidden"))
    yield {"installed": folder / "installed", "bundle": folder / "texbench"}
    hidden.rename(clone.root)


@pytest.fixture(params=["installed", "bundle"])
def prefix(prefixes, request):
    return prefixes[request.param]


class TestWithTheCheckoutGone:
    def test_quick_runs_from_an_empty_folder(self, prefix, tmp_path):
        done = call(
            prefix / "bin/texbench",
            "run",
            "quick",
            "--report",
            *([] if prefix.name == "installed" else PART_OF_QUICK),
            cwd=tmp_path,
        )
        assert_reported(tmp_path, done, "tex2d_locality/rotate")

    def test_shipped_files_are_all_there_and_found_by_name(self, prefix, tmp_path):
        for kind in ("configs", "results"):
            shipped = {path.relative_to(ROOT) for path in (ROOT / kind).rglob("*")}
            assert {path for path in shipped if not (prefix / "share/texbench" / path).exists()} == set()
        assert "--shard" in (prefix / "bin/texbench-array").read_text()
        assert os.access(prefix / "bin/texbench-array", os.X_OK)
        # It names every plugin, and the traces.
        assert call(prefix / "bin/texbench", "run", "full", "--dry-run", cwd=tmp_path).stdout.count("\n") >= 2000
        call(prefix / "bin/texbench", "export", "h100-quick", "--csv", "rows.csv", cwd=tmp_path)
        assert "tex2d_locality/rotate" in (tmp_path / "rows.csv").read_text()

    def test_a_bundles_scripts_start(self, prefixes, tmp_path):
        scripts = sorted(prefixes["bundle"].glob("bin/*.py"))
        assert [script.name for script in scripts] == ["check_counters.py", "peers.py"]
        for script in scripts:
            assert "usage:" in call(sys.executable, "-E", script, "--help", cwd=tmp_path).stdout

    def test_the_toolchains_libraries_came_along_and_none_is_sought_in_the_current_folder(self, prefix):
        for name, path in re.findall(r"(\S+) => (.*) \(", call("ldd", "bin/texbench", cwd=prefix).stdout):
            assert re.match("(/usr)?/lib", path) or (prefix / "lib/texbench/runtime" / name).exists()
        search = re.search(r"path: \[(.*)\]", call("readelf", "-d", "bin/texbench", cwd=prefix).stdout)[1].split(":")
        assert "$ORIGIN/../lib/texbench/runtime" in search
        assert all(folder.startswith(("/", "$ORIGIN")) for folder in search)

    def test_nvrtc_came_along_unless_it_was_left_out(self, prefixes, tmp_path):
        runtime = prefixes["installed"] / "lib/texbench/runtime"
        command = [
            prefixes["installed"] / "bin/texbench",
            "compile",
            "quick",
            "--arch",
            "sm_90",
            "--match",
            "rotate/angle=0/.*path=tex2d/",
        ]
        loads = call(*command, cwd=tmp_path, LD_DEBUG="files").stderr
        assert {Path(file).parent for file in re.findall(r"calling init: (.*libnvrtc.*)", loads)} == {runtime}
        assert not list(runtime.glob("*.alt.*"))
        assert not list(prefixes["bundle"].rglob("libnvrtc*"))

    def test_the_printed_commands_build_and_run_a_new_plugin(self, prefixes, tmp_path):
        prefix = prefixes["bundle"]
        # Meson reserves this name for a target of its own.
        commands = call(prefix / "bin/texbench", "new-plugin", "test", cwd=tmp_path).stdout
        done = call("sh", "-ec", " ".join([commands.strip(), *SMALL]), cwd=tmp_path)
        assert {row["params"]["path"] for row in assert_reported(tmp_path, done, "test/shear")} == PATHS_OF_AN_IMAGE

        build = tmp_path / "test/build"
        compilations = json.loads((build / "compile_commands.json").read_text())
        assert ["-ffp-contract=off" in compilation["command"] for compilation in compilations] == [True, True]
        exported = call("nm", "-D", "--defined-only", "-j", "libtest.so", cwd=build).stdout
        assert exported == "texbench_plugin_entry\n"

        other = prefixes["installed"] / "bin/texbench"
        assert "test/shear" in call(other, "list", cwd=tmp_path, TEXBENCH_PLUGIN_PATH=str(build)).stdout
        call("meson", "install", cwd=build)
        assert "test/shear" in call(prefix / "bin/texbench", "list", cwd=tmp_path).stdout

    def test_the_c_interface_and_the_sampler_need_only_a_host_compiler(self, prefixes, tmp_path):
        (tmp_path / "sdk").symlink_to(prefixes["installed"])
        (tmp_path / "host.cpp").write_text("#include <texbench/job.h>\n#include <texbench/sampler.hpp>\n")
        command = "${CXX:-c++} -std=c++20 -fsyntax-only $(pkg-config --cflags texbench-host) host.cpp"
        assert call("sh", "-ec", command, cwd=tmp_path, PKG_CONFIG_PATH="sdk/lib/pkgconfig").stderr == ""

    def test_the_bundle_carries_every_gpu_test_and_its_plugins(self, prefixes, tmp_path):
        tests = prefixes["bundle"] / "tests"
        for plugin in ("plugins/libfaults.so", "sdk/libforeign.so", "sdk/libguide.so", "sdk/libreleased_form.so"):
            assert (tests / plugin).exists()
        collected = call("python3", "-B", "-m", "pytest", "-q", "--collect-only", tests / "gpu", cwd=tmp_path).stdout
        assert set(re.findall(r"(\w+\.py)::", collected)) == {path.name for path in ROOT.glob("tests/gpu/test_*.py")}
