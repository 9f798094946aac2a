"""What Meson knows about a configured build folder."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any


class MesonBuild:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.compile(["build.ninja"])  # The descriptions below are stale after an edit to a meson.build.
        self.source = Path(self._read("meson-info")["directories"]["source"])
        self.version: str = self._read("intro-projectinfo")["version"]
        self.targets: list[dict[str, Any]] = self._read("intro-targets")
        self.tests: list[dict[str, Any]] = self._read("intro-tests")
        self.options = {option["name"]: option["value"] for option in self._read("intro-buildoptions")}
        self.compilers: dict[str, dict[str, Any]] = self._read("intro-compilers")["host"]

    def _read(self, name: str) -> Any:
        return json.loads((self.folder / "meson-info" / f"{name}.json").read_text())

    def outputs(self, *target_types: str) -> list[Path]:
        return [Path(name) for target in self.targets if target["type"] in target_types for name in target["filename"]]

    def compile(self, targets: Iterable[str | Path], *, show_progress: bool = False) -> None:
        names = [str(target.relative_to(self.folder)) if isinstance(target, Path) else target for target in targets]
        if not names:
            return
        output = sys.stderr if show_progress else subprocess.PIPE
        ninja = subprocess.run(["ninja", "-C", self.folder, *names], stdout=output, text=True, check=False)
        if ninja.returncode != 0:
            sys.exit(f"{ninja.stdout or ''}texbench: the build in {self.folder} failed; see above.")
