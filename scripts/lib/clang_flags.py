"""The flags with which Clang reads the project's files. It rejects nvcc's, so they are put together here."""

import json
import os
import re
import shlex
import subprocess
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
    # A compiler's own intrinsics are the exception; each Clang brings its versions of those.
    folders = [folder for folder in folders if not re.search(r"/(gcc/[^/]+|clang)/[^/]+/include(-fixed)?$", folder)]
    system = ["-nostdlibinc"]
    for folder in folders:
        system += ["-stdlib++-isystem" if "/c++" in folder else "-idirafter", folder]

    plan = output_of(*build.compilers["cuda"]["exelist"], "--dryrun", "-x", "cu", "-c", os.devnull)
    toolkit = re.findall(r"^#\$ TOP=(.*)$", plan, re.MULTILINE)
    (scratch / "curand_mtgp32_kernel.h").touch()  # Clang includes it in every CUDA file, and cuRAND may be absent.
    cuda = ["-xcuda", "--cuda-host-only", "-nocudalib", "-Wno-unknown-cuda-version", "-idirafter", str(scratch)]
    cuda += [f"--cuda-path={folder}" for folder in toolkit]
    return {".c": ["-xc", *system], ".cpp": ["-xc++", "-std=c++20", *system], ".cu": [*cuda, "-std=c++20", *system]}


class ClangFlags:
    def __init__(self, build: MesonBuild, scratch: Path) -> None:
        self.of_language = language_flags(build, scratch)
        entries = json.loads((build.folder / "compile_commands.json").read_text())
        self._of_unit = {(build.folder / e["file"]).resolve(): preprocessor_flags(e["command"]) for e in entries}
        every_flag = dict.fromkeys(flag for flags in self._of_unit.values() for flag in flags)
        self._of_project = [flag for flag in every_flag if not flag.startswith("-D") or "TEXBENCH_" in flag]

    def of(self, file: Path) -> list[str]:
        """A file that Meson does not compile by itself gets all of the project's include folders and macros."""
        kind = UNIT_FOR_HEADER.get(file.suffix, file.suffix)
        flags = self.of_language[kind] + self._of_unit.get(file, self._of_project)
        return flags if file.suffix in UNITS else [*flags, "-Wno-pragma-once-outside-header"]
