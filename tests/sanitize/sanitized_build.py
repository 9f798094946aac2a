"""Builds the host code again with Clang's sanitizers, in a folder that mirrors the ordinary build.

Meson has one C++ compiler for a build. So this repeats the ordinary build's own commands with other flags, on a room of
the core at a time, and borrows the rest.
"""

import json
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from clang_flags import language_flags, output_of, preprocessor_flags
from meson_build import MesonBuild

HERE = Path(__file__).resolve().parent
IGNORED = HERE / "ignored.txt"
SANITIZE = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
# Nothing is optimized and there is no debug information, since the build costs more than the tests. Clang compiles the
# headers that most units share only once.
COMPILE = ["-O0", "-w", "-ffp-contract=off", "-D_GLIBCXX_ASSERTIONS", "-DFMT_USE_CONSTEVAL=0", "-fPIE", *SANITIZE]
COMMON = "algorithm chrono filesystem functional map optional set span variant vector fmt/format.h nlohmann/json.hpp"
# Taken from the ordinary build as they are: the tests' own code, and the wrapper of CLI11.
BORROWED = ("tests/", "core/libcore.a.p/commands_command_line.")
CORE = Path("core/libcore.a")
# The rooms that fuzz targets reach. They count coverage in every program, so that one build serves all.
PARSERS = ["core/results", "core/catalog", "core/config", "core/arrays", "core/support"]
COVERAGE = ["-fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp", f"-fsanitize-coverage-ignorelist={IGNORED}"]


def write_if_changed(file, text):
    if not file.exists() or file.read_text() != text:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return file


class SanitizedBuild:
    def __init__(self, folder, clang):
        self.ordinary = MesonBuild(folder)
        self.folder = folder / "sanitized"
        self.folder.mkdir(exist_ok=True)
        self.units = json.loads((folder / "compile_commands.json").read_text())
        self.steps = {}
        self.borrowed = set()
        includes = "".join(f"#include <{header}>\n" for header in COMMON.split())
        self.common = write_if_changed(self.folder / "common.hpp", includes)

        # Clang must use the standard library and the linker of the compiler that built the borrowed parts.
        def ask(option):
            return output_of(*self.ordinary.compilers["cpp"]["exelist"], option).strip()

        self.driver = [clang, "--no-default-config", f"--gcc-install-dir={Path(ask('-print-libgcc-file-name')).parent}"]
        sysroot = output_of(*self.ordinary.compilers["c"]["exelist"], "-print-sysroot").strip()
        self.driver += [f"--sysroot={sysroot or '/'}"]
        self.linker = ask("-print-prog-name=ld")
        self.runtime = Path(ask("-print-file-name=libstdc++.so.6")).resolve().parent
        language = language_flags(self.ordinary, self.folder)[".cpp"]
        self.compiler = [clang, "--no-default-config", *language, *COMPILE, f"-fsanitize-ignorelist={IGNORED}"]

    def step(self, output, inputs, command):
        self.steps[output] = (inputs, command)
        return output

    def compile(self, output, source, flags):
        header = self.folder / "common.pch"
        depend = ["-MD", "-MF"]
        self.step(
            header,
            [self.common, IGNORED],
            [
                *self.compiler,
                "-fpch-instantiate-templates",
                "-xc++-header",
                self.common,
                "-o",
                header,
                *depend,
                f"{header}.d",
            ],
        )
        command = [*self.compiler, "-include-pch", header, *flags, "-c", source, "-o", output, *depend, f"{output}.d"]
        return self.step(output, [source, header], command)

    def units_of(self, target):
        return [unit for unit in self.units if unit["output"].startswith(f"{target}.p/")]

    def objects_of(self, target):
        """One for each folder of sources, and those that are borrowed."""
        objects, folders = [], defaultdict(list)
        for unit in self.units_of(target):
            source = (self.ordinary.folder / unit["file"]).resolve()
            if source.suffix == ".cpp" and not unit["output"].startswith(BORROWED):
                top = self.ordinary.folder if source.is_relative_to(self.ordinary.folder) else self.ordinary.source
                folders[source.parent.relative_to(top)].append(source)
                flags = preprocessor_flags(unit["command"])
            elif not unit["output"].endswith((".gch", ".pch")):
                objects.append(self.ordinary.folder / unit["output"])
                self.borrowed.add(objects[-1])
        for folder, sources in folders.items():
            includes = "".join(f'#include "{source}"\n' for source in sources)
            whole = write_if_changed(self.folder / f"{target}.p" / folder / "all.cpp", includes)
            objects.append(self.compile(whole.with_suffix(".o"), whole, flags + COVERAGE * (str(folder) in PARSERS)))
        return objects

    def link(self, program, objects, like, flags=()):
        """Links with the other projects' libraries that the ordinary program `like` has."""
        words = self.link_words(like)
        others = [Path(word) for word in words if word.startswith("/")]
        folders = dict.fromkeys([self.runtime, *(file.parent for file in others)])
        options = [word for word in words if word.startswith(("-l", "-Wl,--wrap"))]
        options += [word for folder in folders for word in (f"-L{folder}", f"-Wl,-rpath,{folder}")]
        # Of an inline function's copies the linker keeps the first, which must be a sanitized one.
        objects = sorted(objects, key=self.borrowed.__contains__)
        command = [*self.driver, f"--ld-path={self.linker}", *SANITIZE, *flags, *objects, *others, *options]
        return self.step(self.folder / program, objects, [*command, "-o", self.folder / program])

    def link_words(self, program):
        (target,) = (
            target for target in self.ordinary.targets if str(self.ordinary.folder / program) in target["filename"]
        )
        return next(part["parameters"] for part in target["target_sources"] if "linker" in part)

    def program(self, path):
        """The sanitized twin of a program, whose path in the ordinary build is `path`."""
        words = dict.fromkeys(self.link_words(path))
        libraries = [Path(word) for word in words if word.endswith(".a") and not word.startswith("/")]
        objects = [*self.objects_of(path), *(file for library in libraries for file in self.objects_of(library))]
        return self.link(path, objects, like=path)

    def fuzzer(self, source):
        flags = [*preprocessor_flags(self.units_of(CORE)[0]["command"]), *COVERAGE]
        objects = [self.compile(self.folder / "fuzz" / f"{source.stem}.o", source, flags)]
        objects += [file for file in self.objects_of(CORE) if str(file.parent).endswith(tuple(PARSERS))]
        return self.link(Path("fuzz", source.stem), objects, like=Path("texbench"), flags=["-fsanitize=fuzzer"])

    def mirror(self, path):
        link = self.folder / path.relative_to(self.ordinary.folder)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(path)

    def make(self):
        """Builds what is stale of all that was asked for."""

        def escaped(path):
            return str(path).replace("$", "$$").replace(" ", "$ ").replace(":", "$:")

        self.ordinary.compile(sorted(self.borrowed))
        lines = [f"builddir = {escaped(self.folder)}", "rule run", "  command = $line"]
        for output, (inputs, command) in self.steps.items():
            line = shlex.join(map(str, command))
            lines += [f"build {escaped(output)}: run {' '.join(map(escaped, inputs))}", f"  line = {escaped(line)}"]
            if "-MD" in command:
                lines.append(f"  depfile = {escaped(output)}.d")
        (self.folder / "steps.ninja").write_text("\n".join(lines) + "\n")
        jobs = len(os.sched_getaffinity(0))
        ninja = ["ninja", "--quiet", f"-j{jobs}", "-f", self.folder / "steps.ninja"]
        if subprocess.run(ninja, cwd=self.ordinary.folder, check=False).returncode != 0:
            sys.exit("texbench: the sanitized build failed; see above.")
