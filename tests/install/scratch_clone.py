"""A clone of the working tree, whose scripts find a stand-in for conda.

The environment that it makes is the active toolchain, with compilers that take an object from the real build where that
has it. So the clone is really configured, linked and installed, and a new plugin really compiled, in seconds.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness import program

ROOT = Path(__file__).resolve().parents[2]

CONDA = """
mkdir -p "$4/conda-meta" && cp -r {tools} "$4/bin"
prefix=$4
shift 7
for package; do : >"$prefix/conda-meta/${{package%%[=<>]*}}-1-0.json"; done
"""
COMPILER = """
for word; do
  case $previous in -o) output=$word ;; -MF) depfile=$word ;; esac
  previous=$word
done
if [ "$depfile" ] && [ -f {built}/"$output" ]; then
  echo "$output:" >"$depfile" && exec cp {built}/"$output" "$output"
fi
exec {real} "$@"
"""


def call(*command, cwd, status=0, **variables):
    """Runs a command as a user would, with none of the variables that tell tests where things are."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TEXBENCH")}
    environment["TEXBENCH_CACHE"] = os.environ["TEXBENCH_CACHE"]
    done = subprocess.run(command, cwd=cwd, env=environment | variables, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def write_script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def write_fake_conda(folder):
    built, tools = program().parent, folder / "tools"
    compilers = json.loads((built / "meson-info/intro-compilers.json").read_text())["host"]
    for name, language in {"gcc": "c", "g++": "cpp", "clang++": "cpp", "nvcc": "cuda"}.items():
        first, *rest = compilers[language]["exelist"]
        real = shlex.join([shutil.which(first), *rest])
        write_script(tools / name, COMPILER.format(built=shlex.quote(str(built)), real=real))
    search = shlex.quote(os.environ.get("PKG_CONFIG_PATH", ""))
    write_script(tools / "pkg-config", f'PKG_CONFIG_PATH={search} exec {shlex.quote(shutil.which("pkg-config"))} "$@"')
    write_script(tools / "python3", f'exec {shlex.quote(sys.executable)} "$@"')
    write_script(folder / "conda/micromamba", CONDA.format(tools=shlex.quote(str(tools))))
    return folder / "conda"


class ScratchClone:
    def __init__(self, folder):
        origin = folder / "origin"
        for name in call("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
            if (ROOT / name).is_file():
                (origin / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, origin / name)
        call("git", "init", "-q", cwd=origin)
        call("git", "add", "-A", cwd=origin)
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        call("git", *author, "commit", "-qnm", "Everything", cwd=origin)
        call("git", "clone", "-q", origin.as_uri(), "clone", cwd=folder)
        shutil.rmtree(origin)
        self.root = folder / "clone"
        self.path = f"{write_fake_conda(folder)}:{os.environ['PATH']}"

    @property
    def build(self):
        [folder] = self.root.glob(".texbench/build/*")
        return folder

    @property
    def cuda(self):
        self.texbench("list")
        return self.build.name.removeprefix("cuda")

    def call(self, *command, cwd=None, status=0):
        return call(*command, cwd=cwd or self.root, status=status, PATH=self.path)

    def texbench(self, *arguments, **options):
        return self.call(self.root / "scripts/texbench", *arguments, **options)

    def with_toolchain(self, *command):
        [tools] = self.root.glob(".texbench/env/*/bin")
        return call(*command, cwd=self.root, PATH=f"{tools}:{self.path}", CC="gcc", CXX="g++")
