"""Runs clang-tidy in parallel. It rejects nvcc's flags, so each file's command is put together here."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from meson_build import MesonBuild

UNITS = {".c", ".cpp", ".cu"}
UNIT_FOR_HEADER = {".h": ".cpp", ".hpp": ".cpp", ".cuh": ".cu"}
PREPROCESSOR_FLAG = re.compile(r"(-I|-D|-isystem)=?(.*)", re.DOTALL)


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True).stdout


def preprocessor_flags(command: str) -> list[str]:
    words = iter(shlex.split(command))
    matches = (PREPROCESSOR_FLAG.fullmatch(word) for word in words)
    return [match[1] + (match[2] or next(words)) for match in matches if match]


def language_flags(build: MesonBuild, scratch: Path) -> dict[str, list[str]]:
    """Clang must see the same standard library and toolkit as the compilers that build the project."""
    search = output_of(*build.compilers["cpp"]["exelist"], "-xc++", "-E", "-v", os.devnull)
    folders = re.findall(r"^ (/.*)$", search.partition("#include <...>")[2].partition("End of search")[0], re.MULTILINE)
    # GCC's own intrinsics are the exception; Clang brings its versions of those.
    folders = [folder for folder in folders if not re.search(r"/gcc/[^/]+/[^/]+/include(-fixed)?$", folder)]
    system = ["-nostdlibinc"]
    for folder in folders:
        system += ["-stdlib++-isystem" if "/c++" in folder else "-idirafter", folder]

    plan = output_of(*build.compilers["cuda"]["exelist"], "--dryrun", "-x", "cu", "-c", os.devnull)
    toolkit = re.findall(r"^#\$ TOP=(.*)$", plan, re.MULTILINE)
    (scratch / "curand_mtgp32_kernel.h").touch()  # Clang includes it in every CUDA file, and cuRAND may be absent.
    cuda = ["-xcuda", "--cuda-host-only", "-nocudalib", "-Wno-unknown-cuda-version", "-idirafter", str(scratch)]
    cuda += [f"--cuda-path={folder}" for folder in toolkit]
    return {".c": ["-xc", *system], ".cpp": ["-xc++", "-std=c++20", *system], ".cu": [*cuda, "-std=c++20", *system]}


class Tidy:
    def __init__(self, program: str, build: MesonBuild, scratch: Path) -> None:
        self.program = program
        self.build = build
        self.language_flags = language_flags(build, scratch)
        entries = json.loads((build.folder / "compile_commands.json").read_text())
        self.unit_flags = {(build.folder / e["file"]).resolve(): preprocessor_flags(e["command"]) for e in entries}
        every_flag = dict.fromkeys(flag for flags in self.unit_flags.values() for flag in flags)
        self.include_flags = [flag for flag in every_flag if not flag.startswith("-D") or "TEXBENCH_" in flag]

    def flags(self, file: Path) -> list[str]:
        """A header, or a file built as part of a larger unit, gets all of the project's include folders and macros."""
        kind = UNIT_FOR_HEADER.get(file.suffix, file.suffix)
        flags = self.language_flags[kind] + self.unit_flags.get(file, self.include_flags)
        return flags if file.suffix in UNITS else [*flags, "-Wno-pragma-once-outside-header"]

    def check(self, file: Path) -> tuple[str, set[Path]]:
        """Returns the findings, and the headers that were checked along with the file."""
        command = [self.program, "--quiet", str(file), "--", "-H", *self.flags(file)]
        tidy = subprocess.run(command, cwd=self.build.folder, capture_output=True, text=True, check=False)
        included = re.compile(r"^\.+ (.*)\n", re.MULTILINE)
        headers = {(self.build.folder / name).resolve() for name in included.findall(tidy.stderr)}
        if tidy.returncode == 0:
            return "", headers
        return tidy.stdout or f"{file}: clang-tidy failed\n{included.sub('', tidy.stderr)}", headers


def main(program: str, build_folder: Path, files: list[Path]) -> int:
    build = MesonBuild(build_folder)
    build.compile(path for path in build.outputs("custom") if path.suffix in UNIT_FOR_HEADER)
    shown: set[str] = set()
    seen: set[Path] = set()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        tidy = Tidy(program, build, Path(scratch))
        # Units go first, so that only the headers which none of them includes need a run of their own.
        for suffixes in (UNITS, set(UNIT_FOR_HEADER)):
            for findings, headers in pool.map(tidy.check, [f for f in files if f.suffix in suffixes and f not in seen]):
                seen |= headers
                for finding in re.split(r"^(?=\S.*:\d+:\d+: (?:error|warning): )", findings, flags=re.MULTILINE):
                    if finding and finding not in shown:
                        shown.add(finding)
                        print(finding, end="", flush=True)
    return 1 if shown else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]), [Path(name).resolve() for name in sys.argv[3:]]))
