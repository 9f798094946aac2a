"""Runs clang-tidy in parallel.

Most of a file's time goes on parsing other people's headers. So the files of a folder that go into one target are
checked as one, as are the kernels of a device half, and in a long run the commonest of those headers are precompiled.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from clang_flags import UNIT_FOR_HEADER, UNITS, ClangFlags
from meson_build import MesonBuild

STANDARD = "algorithm array cmath deque memory optional span stdexcept string vector"
PRECOMPILED = {".cpp": f"{STANDARD} filesystem functional map set fmt/format.h", ".cu": STANDARD}
UNITS_THAT_REPAY_PRECOMPILING = 4
AS_NVRTC_SEES_THEM = """#include <texbench/device/prelude.hpp>
#pragma clang force_cuda_host_device begin
{}#pragma clang force_cuda_host_device end
"""
INCLUDED = re.compile(r"^\.+ (.*)\n", re.MULTILINE)


class Joined:
    """Several files pasted into one. Including them instead would hide them from the checks of main files."""

    def __init__(self, files: list[Path], path: Path) -> None:
        self.path = path
        self.origins: list[str] = []
        with path.open("wb") as joined:
            for file in files:
                # A macro directive makes readability-duplicate-include start afresh.
                lines = [*file.read_bytes().splitlines(), b"#undef TEXBENCH_END_OF_FILE"]
                joined.write(b"\n".join(lines) + b"\n")
                self.origins += [f"{file}:{number + 1}" for number in range(len(lines))]

    def trace_back(self, findings: str) -> str:
        findings = re.sub(rf"{re.escape(str(self.path))}:(\d+)", lambda at: self.origins[int(at[1]) - 1], findings)
        return re.sub(r"^ *\d+(?= \|)", lambda number: " " * len(number[0]), findings, flags=re.MULTILINE)


class Tidy:
    def __init__(self, program: str, build: MesonBuild, scratch: Path) -> None:
        self.program = program
        self.build = build
        self.scratch = scratch
        self.flags = ClangFlags(build, scratch)
        self.precompiled: dict[str, list[str]] = defaultdict(list)

    def precompile(self, suffix: str) -> None:
        """Only saves time, so it may fail: the Clang of clang-tidy's version need not be installed."""
        folder = Path(shutil.which(self.program) or self.program).resolve().parent
        compiler = next(folder.glob("clang-[0-9][0-9]"), None)
        source, output = self.scratch / f"common{suffix}", self.scratch / f"common{suffix}.pch"
        source.write_text("".join(f"#include <{header}>\n" for header in PRECOMPILED[suffix].split()))
        flags = [flag for flag in self.flags.of(source) if not flag.startswith("-D")]
        flags += ["-S", "-Xclang", "-emit-pch", "-fpch-instantiate-templates", str(source), "-o", str(output)]
        if compiler and subprocess.run([compiler, *flags], cwd=self.build.folder, check=False).returncode == 0:
            self.precompiled[suffix] = ["-Xclang", "-include-pch", "-Xclang", str(output)]

    def check(self, files: list[Path]) -> tuple[str, set[Path]]:
        """Returns the findings, and the headers that were checked along with the files."""
        joined = Joined(files, Path(tempfile.mkdtemp(dir=self.scratch), files[0].name)) if files[1:] else None
        command = [self.program, "--quiet", f"--config-file={self.build.source / '.clang-tidy'}"]
        command += [str(joined.path if joined else files[0]), "--", "-H", *self.flags.of(files[0])]
        command += [f"-iquote{file.parent}" for file in files] + self.precompiled[files[0].suffix]
        tidy = subprocess.run(command, cwd=self.build.folder, capture_output=True, text=True, check=False)
        headers = {(self.build.folder / name).resolve() for name in INCLUDED.findall(tidy.stderr)}
        if tidy.returncode == 0:
            return "", headers
        findings = tidy.stdout or f"{files[0]}: clang-tidy failed\n{INCLUDED.sub('', tidy.stderr)}"
        return joined.trace_back(findings) if joined else findings, headers

    def check_kernels(self, headers: list[Path]) -> tuple[str, set[Path]]:
        """Headers that only NVRTC compiles, for which every function is a device function unless marked otherwise."""
        unit = Path(tempfile.mkdtemp(dir=self.scratch), "kernels.cu")
        includes = "".join(f'#include "{header}"\n' for header in headers)
        unit.write_text(AS_NVRTC_SEES_THEM.format(includes))
        findings, included = self.check([unit])
        if not findings or len(headers) == 1:
            return findings, included
        # Kernels that are never compiled together are free to share a name.
        return "".join(self.check_kernels([header])[0] for header in headers), included


def device_half_of(file: Path) -> Path | None:
    return next((folder for folder in file.parents[:3] if folder.name == "device"), None)


def is_fragment(file: Path) -> bool:
    """A piece of a recipe, which is no C++ until a job's switches are settled. The tests build what comes of it."""
    return file.suffix == ".cuh" and any(
        folder.match("plugins/*/kernels") or folder.name == "source" for folder in file.parents
    )


def group_by_device_half(files: list[Path]) -> list[list[Path]]:
    groups = defaultdict(list)
    for file in files:
        groups[device_half_of(file)].append(file)
    return list(groups.values())


def group_as_built(build: MesonBuild, files: list[Path]) -> list[list[Path]]:
    """The largest groups come first, so that no core is left with a long one at the end."""
    target_of = {
        Path(name).resolve(): target["id"]
        for target in build.targets
        for sources in target["target_sources"]
        for name in sources.get("sources", [])
    }
    groups = defaultdict(list)
    for file in files:
        groups[target_of.get(file, file), file.parent, file.suffix].append(file)
    return sorted(groups.values(), key=lambda group: (group[0].suffix == ".cu", len(group)), reverse=True)


def main(program: str, build_folder: Path, files: list[Path]) -> int:
    build = MesonBuild(build_folder)
    files = [file for file in files if not is_fragment(file)]
    build.compile(path for path in build.outputs("custom") if path.suffix in UNIT_FOR_HEADER)
    units = group_as_built(build, [file for file in files if file.suffix in UNITS])
    kernels = [file for file in files if file.suffix == ".cuh" and device_half_of(file)]
    counts = Counter(group[0].suffix for group in units) + Counter({".cu": len(group_by_device_half(kernels))})
    shown: set[str] = set()
    seen: set[Path] = set()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        tidy = Tidy(program, build, Path(scratch))

        def check_all(check: Callable[[list[Path]], tuple[str, set[Path]]], groups: list[list[Path]]) -> None:
            for findings, headers in pool.map(check, groups):
                seen.update(headers)
                for finding in re.split(r"^(?=\S.*:\d+:\d+: (?:error|warning): )", findings, flags=re.MULTILINE):
                    if finding and finding not in shown:
                        shown.add(finding)
                        print(finding, end="", flush=True)

        list(pool.map(tidy.precompile, [kind for kind in PRECOMPILED if counts[kind] >= UNITS_THAT_REPAY_PRECOMPILING]))
        check_all(tidy.check, units)
        check_all(tidy.check_kernels, group_by_device_half([file for file in kernels if file not in seen]))
        # Only a header that no unit includes needs a run of its own.
        check_all(tidy.check, [[file] for file in files if file.suffix in UNIT_FOR_HEADER and file not in seen])
    return 1 if shown else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]), sorted({Path(name).resolve() for name in sys.argv[3:]})))
