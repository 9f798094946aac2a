"""Packs a build folder into a tarball: the installed project, its libraries and the GPU tests."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nvrtc
from meson_build import MesonBuild
from relocate import RUNTIME, relocate

HELPERS = Path(__file__).resolve().parent
OLDEST_DRIVER = {"12": 525, "13": 580}
RUN_GPU_TESTS = """#!/bin/sh
exec python3 -B "$(dirname -- "$0")/tests/runner/gpu_tests.py" "$@"
"""
README = """texbench {version}, {needs}.

  bin/texbench run quick                           measure this machine's GPU
  bin/texbench report RESULT.json -o report.html   draw a result (needs python3 with matplotlib)
  bin/texbench new-plugin NAME                     start a plugin (needs g++, Meson and pkg-config)
"""
README_TESTS = "  ./run-gpu-tests [--sanitize]                     run the GPU tests (needs python3 with pytest)\n"


def describe_needs(build: MesonBuild, *, has_nvrtc: bool) -> str:
    cuda = build.compilers["cuda"]["version"]
    driver = OLDEST_DRIVER.get(cuda.split(".")[0])
    needs = [
        f"driver {driver} or newer" if driver else "NVIDIA's driver",
        *([] if has_nvrtc else ["NVRTC 12 or newer"]),
    ]
    return f"built with CUDA {cuda}; needs {', and '.join(needs)}"


def keep_nvrtc(folder: Path, *, wanted: bool) -> None:
    files = nvrtc.files_in(folder / RUNTIME)
    if wanted and not files:
        sys.exit("texbench: the build's CUDA Toolkit has no NVRTC to pack. Install it there, or give --no-nvrtc.")
    for file in [] if wanted else files:
        file.unlink()


def install(build: MesonBuild, folder: Path) -> list[Path]:
    """Returns the binaries that it installed, as they lie in the build folder."""
    build.compile(["all"], show_progress=True)
    stage = folder.with_name("stage")
    command = ["meson", "install", "-C", str(build.folder), "--no-rebuild", "--quiet", "--destdir", str(stage)]
    installer = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if installer.returncode != 0:
        sys.exit(f"{installer.stdout}texbench: meson install failed; see above.")
    (stage / build.options["prefix"].lstrip("/")).rename(folder)
    for script in (build.source / "scripts").glob("*.py"):
        if script.name != "figures.py":  # it rewrites a checkout's docs
            shutil.copy(script, folder / "bin")
    installed = {name for target in build.targets if target["installed"] for name in target["filename"]}
    return [path for path in build.outputs("executable", "shared module", "shared library") if str(path) in installed]


def add_gpu_tests(build: MesonBuild, folder: Path) -> list[Path]:
    """Returns the binaries that it added, as they lie in the build folder."""
    gpu_commands = {test["cmd"][0] for test in build.tests if "texbench:gpu" in test["suite"]}
    programs = [path for path in build.outputs("executable") if str(path) in gpu_commands]
    libraries = [path for path in build.outputs("shared module", "shared library", "custom") if path.suffix == ".so"]
    plugins = [path for path in libraries if path.is_relative_to(build.folder / "tests")]
    build.compile(programs + plugins, show_progress=True)

    source, tests = build.source / "tests", folder / "tests"
    copies = {program: tests / "bin" / program.name for program in programs}
    copies |= {plugin: folder / plugin.relative_to(build.folder) for plugin in plugins}
    scripts = [path for pattern in ("*.py", "gpu/**/*.*", "fixtures/**/*.json") for path in source.glob(pattern)]
    copies |= {path: tests / path.relative_to(source) for path in scripts}
    copies |= {HELPERS / name: tests / "runner" / name for name in ("gpu_tests.py", "tally.py")}
    copies[build.source / "pyproject.toml"] = folder / "pyproject.toml"
    for original, copy in copies.items():
        if original.suffix not in {".build", ".pyc"}:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, copy)
    (folder / "run-gpu-tests").write_text(RUN_GPU_TESTS)
    (folder / "run-gpu-tests").chmod(0o755)
    return programs + plugins


def pack(folder: Path, output: Path) -> None:
    """An earlier tarball stays whole until the new one is."""
    partial = output.with_name(f"{output.name}.{os.getpid()}.partial")
    try:
        options = ["--exclude=__pycache__", "--owner=0", "--group=0", "--numeric-owner", "--force-local"]
        subprocess.run(["tar", *options, "-czf", partial, "-C", folder.parent, folder.name], check=True)
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--output", type=Path)
    parser.add_argument("--no-tests", action="store_true")
    parser.add_argument("--no-nvrtc", action="store_true")
    arguments = parser.parse_args()

    build = MesonBuild(arguments.build)
    name = f"texbench-{build.version}-{platform.machine()}{'-no-nvrtc' if arguments.no_nvrtc else ''}.tar.gz"
    needs = describe_needs(build, has_nvrtc=not arguments.no_nvrtc)
    output = (arguments.output or build.source / "dist" / name).resolve()
    if output.is_dir():
        output /= name
    output.parent.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "texbench"
        originals = install(build, folder)
        keep_nvrtc(folder, wanted=not arguments.no_nvrtc)
        readme = README.format(version=build.version, needs=needs)
        if not arguments.no_tests:
            originals += add_gpu_tests(build, folder)
            readme += README_TESTS
        (folder / "README.txt").write_text(readme + "\nThe manual is in share/texbench/docs.\n")
        relocate(folder, originals)
        pack(folder, output)
    print(f"texbench: {output.stat().st_size / 2**20:.1f} MiB, {needs}", file=sys.stderr)
    print(output)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"texbench: could not make the bundle: {error}")
