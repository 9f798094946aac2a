"""Packs a build folder into a tarball: the installed project, its libraries and the GPU tests."""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from meson_build import MesonBuild
from relocate import relocate

HELPERS = Path(__file__).resolve().parent
OLDEST_DRIVER = {"12": 525, "13": 580}
RUN_GPU_TESTS = """#!/bin/sh
exec python3 -B "$(dirname -- "$0")/tests/runner/gpu_tests.py" "$@"
"""
README = """texbench {version}, {needs}.

  bin/texbench run quick                           measure this machine's GPU
  bin/texbench report RESULT.json -o report.html   draw a result (needs python3 with matplotlib)
  bin/texbench new-plugin NAME                     start a plugin (needs nvcc, Meson and pkg-config)
"""
README_TESTS = "  ./run-gpu-tests [--sanitize]                     run the GPU tests (needs python3 with pytest)\n"


def describe_needs(build: MesonBuild) -> str:
    commands = json.loads((build.folder / "compile_commands.json").read_text())
    code = dict.fromkeys(re.findall(r",code=(\w+)", " ".join(entry["command"] for entry in commands)))
    cuda = build.compilers["cuda"]["version"]
    driver = OLDEST_DRIVER.get(cuda.split(".")[0])
    return f"built with CUDA {cuda} for {', '.join(code)}" + (f"; needs driver {driver} or newer" if driver else "")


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
    copies |= {path: tests / path.relative_to(source) for path in [*source.glob("*.py"), *source.glob("gpu/**/*.*")]}
    copies |= {HELPERS / name: tests / "runner" / name for name in ("gpu_tests.py", "tally.py")}
    copies[build.source / "pyproject.toml"] = folder / "pyproject.toml"
    for original, copy in copies.items():
        if original.suffix not in {".cpp", ".hpp", ".cu", ".cuh", ".build"}:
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
    arguments = parser.parse_args()

    build = MesonBuild(arguments.build)
    name = f"texbench-{build.version}-{platform.machine()}-{'+'.join(build.options['gpu_arch'])}.tar.gz"
    output = (arguments.output or build.source / "dist" / name).resolve()
    if output.is_dir():
        output /= name
    output.parent.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "texbench"
        originals = install(build, folder)
        readme = README.format(version=build.version, needs=describe_needs(build))
        if not arguments.no_tests:
            originals += add_gpu_tests(build, folder)
            readme += README_TESTS
        (folder / "README.txt").write_text(readme + "\nThe manual is in share/texbench/docs.\n")
        relocate(folder, originals)
        pack(folder, output)
    print(f"texbench: {output.stat().st_size / 2**20:.1f} MiB, {describe_needs(build)}", file=sys.stderr)
    print(output)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"texbench: could not make the bundle: {error}")
