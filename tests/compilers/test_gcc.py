"""The scripts build with Clang, and most toolchains have GCC. It must accept the same source, without a warning."""

import json
import shlex
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from harness import program


def test_gcc_accepts_the_program_and_the_plugins(tmp_path):
    build = program().parent
    if json.loads((build / "meson-info/intro-compilers.json").read_text())["host"]["cpp"]["id"] == "gcc":
        pytest.skip("GCC built them")
    gcc = [shutil.which("g++") or pytest.skip("no g++"), "-std=c++20", "-Wall", "-Wextra", "-Werror"]
    # A room of the core is one unit, which spares parsing its headers again for each file.
    rooms, flags = defaultdict(list), {}
    for unit in json.loads((build / "compile_commands.json").read_text()):
        file = (build / unit["file"]).resolve()
        if file.suffix == ".cpp" and not unit["output"].startswith("tests/") and not file.is_relative_to(build):
            rooms[file.parent].append(file)
            flags |= {word: None for word in shlex.split(unit["command"]) if word.startswith(("-I", "-isystem", "-D"))}
    support = Path(__file__).resolve().parents[2] / "core/support"
    assert support in rooms
    common = shutil.copy(support / "pch/common.hpp", tmp_path)
    subprocess.run([*gcc, *flags, common], cwd=build, check=True)
    for files in rooms.values():
        (tmp_path / "room.cpp").write_text("".join(f'#include "{file}"\n' for file in files))
        command = [*gcc, *flags, "-include", common, "-fsyntax-only", tmp_path / "room.cpp"]
        done = subprocess.run(command, cwd=build, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
