#!/usr/bin/env python3
"""Writes the C++ file that holds a plugin's device half as text, along with the SDK's device headers.

Each file is named as an #include line would name it: a FOLDER's files by their paths within it, and those of
PREFIX=FOLDER with that prefix in front.
"""

import argparse
import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SUFFIXES = {".h", ".hpp", ".cuh"}
# Their last bits differ between the host's library and the GPU's.
UNREPEATABLE = re.compile(
    r"(?<![\w.>])(?:__)?(?:a?(?:sin|cos|tan)h?|(?:sin|cos|sincos)pi|sincos|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?"
    r"|pow|hypot|cbrt|rsqrt|erfc?)f?(?=\s*\()"
)
INCLUDED = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]')
STANDARD_NAME = re.compile(r"\bstd::(\w+)")
BUILT_IN = {"move", "forward", "initializer_list"}  # NVRTC has these of its own
# A file that tests one of these keeps code for the host alone, and is left to the compilers.
TELLS_THE_SIDES_APART = re.compile(r"__CUDA(CC|CC_RTC|_ARCH)__")
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


def files_of(place: str) -> dict[str, Path]:
    prefix, _, rest = place.partition("=")
    prefix, folder = (f"{prefix}/", Path(rest)) if rest and not Path(place).is_dir() else ("", Path(place))
    if not folder.is_dir():
        sys.exit(f"{folder}: no such folder. A plugin's device half goes there.")
    files = sorted(file for file in folder.rglob("*") if file.suffix in SUFFIXES and not file.name.startswith("."))
    return {prefix + file.relative_to(folder).as_posix(): file for file in files}


def code_of(file: Path) -> str:
    return COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), file.read_text("utf-8-sig", errors="replace"))


def faults_in(name: str, files: dict[str, Path], standard_names: set[str]) -> Iterator[str]:
    """The mistakes that the host's compiler lets through, and that would otherwise show only on a GPU."""
    code = code_of(files[name])
    if TELLS_THE_SIDES_APART.search(code):
        return
    # The runner works a pattern's coordinates out again on the host.
    has_patterns = name.endswith(".hpp") and re.search(r"\bSite\b", code)
    for number, line in enumerate(code.split("\n"), 1):
        start = f"{files[name]}:{number}: error:"
        if has_patterns and (call := UNREPEATABLE.search(line)):
            yield (
                f"{start} {call[0]} gives other bits on the GPU than on the host, so a pattern that calls it cannot be "
                "checked. Use texbench::turn for a sine and cosine, or work the value out in plan."
            )
        elif missing := [word for word in STANDARD_NAME.findall(line) if word not in standard_names]:
            yield (
                f"{start} the device half has no std::{missing[0]}, since NVRTC has no standard library. Use CUDA's "
                "own functions, such as floorf and fminf, or texbench/device/maths.hpp."
            )
        elif header := INCLUDED.match(line):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), header[1]))
            if header[1] not in files and beside not in files:
                yield (
                    f"{start} the device half cannot include {header[1]}, only its own headers and those of "
                    "texbench/device. It has floorf, std::uint32_t and the like without."
                )


def declared_in_std(files: dict[str, Path]) -> set[str]:
    """Generously: every word of a file's `namespace std`, up to the next directive."""
    parts = (part for file in files.values() for part in re.findall(r"\bnamespace std\b[^#]*", code_of(file)))
    return BUILT_IN | set(re.findall(r"\w+", " ".join(parts)))


def literal(content: bytes) -> str:
    plain = set(range(32, 127)) - set(b'"\\?')
    lines = content.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True) or [b""]
    return "\n".join(
        '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in line) + '"' for line in lines
    )


def source_for(files: dict[str, Path], function: str) -> str:
    entries = "".join(f"{{{literal(name.encode())},\n{literal(file.read_bytes())}}},\n" for name, file in files.items())
    return (
        "// Written by texbench's embed.py.\n#include <texbench/plugin.h>\n\n#include <span>\n\n"
        f"namespace texbench {{\nstd::span<const texbench_source> {function}() {{\n"
        f"static const texbench_source sources[] = {{\n{entries}}};\nreturn sources;\n}}\n}}\n"
    )


def with_the_sdk(own: dict[str, Path], sdk: Path) -> dict[str, Path]:
    files = {f"texbench/{name}": sdk / "texbench" / name for name in ("plugin.h", "job.h")}
    files |= files_of(f"texbench/device={sdk / 'texbench/device'}") | own
    standard_names = declared_in_std(files)
    if faults := [fault for name in own for fault in faults_in(name, files, standard_names)]:
        sys.exit("\n".join(faults))
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="[PREFIX=]FOLDER")
    parser.add_argument("--sdk", type=Path, required=True, help="the folder that holds texbench/device")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--depfile", type=Path, help="also list the files read, as make and ninja understand it")
    parser.add_argument("--function", default="embedded_sources", help="the name of the function that gives the texts")
    parser.add_argument("--alone", action="store_true", help="the folders' files as they are, without the SDK's")
    given = parser.parse_args()

    own = {name: file for place in given.folders for name, file in files_of(place).items()}
    files = own if given.alone else with_the_sdk(own, given.sdk)
    given.output.write_text(source_for(files, given.function))
    if given.depfile:
        # With their folders, which change when a file is added.
        read = [*files.values(), *dict.fromkeys(file.parent for file in files.values())]
        names = [re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$") for path in [given.output, *read]]
        given.depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n")


if __name__ == "__main__":
    main()
