"""Hands configs to the built program, which the TEXBENCH environment variable names."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest


class Runner:
    """Gives a config, as an object, text or bytes, to `texbench run` in an empty folder."""

    def __init__(self, program, folder):
        self.program = program
        self.folder = folder

    def call(self, *arguments):
        command = [self.program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, errors="replace", timeout=240, check=False
        )

    def save(self, config, name="c.json"):
        content = config if isinstance(config, str | bytes) else json.dumps(config)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def dry_run(self, config, *options):
        return self.call("run", self.save(config), "--dry-run", *options)

    def cases(self, config, *options):
        done = self.dry_run(config, *options)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def values(self, name, key, value, *options):
        """What one parameter is in each case."""
        cases = self.cases({"benchmarks": [{"name": name, "params": {key: value}}]}, *options)
        return [part.partition("=")[2] for case in cases for part in case.split("/") if part.startswith(key + "=")]

    def refusal(self, config, *options):
        done = self.dry_run(config, *options)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr

    def result(self, config, *options):
        done = self.call("run", self.save(config), "--device", "cpu", "-o", "result.json", "--force", *options)
        assert done.returncode == 0, done.stderr
        return json.loads((self.folder / "result.json").read_text())


@pytest.fixture(scope="module")
def built():
    if "TEXBENCH" not in os.environ:
        pytest.fail("Set TEXBENCH to the built program, or run scripts/test.")
    return Path(os.environ["TEXBENCH"]).resolve()


@pytest.fixture(scope="module")
def kinds_program(built, tmp_path_factory):
    """An installation whose only plugin is kinds_plugin.c, so that it starts quickly."""
    prefix = tmp_path_factory.mktemp("prefix")
    plugins = prefix / "lib" / "texbench" / "plugins"
    plugins.mkdir(parents=True)
    (prefix / "bin").mkdir()
    shutil.copy(built.parent / "tests" / "config" / "libkinds.so", plugins)
    yield shutil.copy(built, prefix / "bin")
    shutil.rmtree(prefix)


@pytest.fixture
def kinds(kinds_program, tmp_path):
    return Runner(kinds_program, tmp_path)


@pytest.fixture
def shipped(built, tmp_path):
    return Runner(built, tmp_path)
