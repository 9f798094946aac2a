"""Temporary files for the arrays and results that the program takes only as files."""

import contextlib
import json
import numbers
import os
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from texbench.arguments import as_lists, is_array, json_text, on_host, word
from texbench.exceptions import InputError
from texbench.results import Result
from texbench.text import slug


def _save(file: Path, value: Any) -> None:
    import numpy as np

    if not isinstance(value, Mapping):
        np.save(file, on_host(value), allow_pickle=False)
        return
    # np.savez would take some members' names for its own arguments.
    with zipfile.ZipFile(file, "w") as archive:
        for name, member in value.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as stream:
                np.save(stream, on_host(member), allow_pickle=False)


def _flat_numbers(value: Any) -> list[Any]:
    """Row by row. Empty unless the lists hold nothing else."""
    if not isinstance(value, list):
        return [value] if isinstance(value, numbers.Real) else []
    rows = [_flat_numbers(item) for item in value]
    return [number for row in rows for number in row] if all(rows) else []


class Scratch:
    """A file's name is part of its cases' names, so the same call always gives the same ones."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._uses: Counter[str] = Counter()

    def _new(self, name: str, suffix: str) -> Path:
        stem = slug(name)
        self._uses[stem] += 1
        number = f".{self._uses[stem]}" if self._uses[stem] > 1 else ""
        return self.folder / f"{stem}{number}{suffix}"

    def file(self, name: str, value: Any) -> str:
        """A file as it is, an array as an .npy, and a dict of arrays or a DataFrame as an .npz."""
        if isinstance(value, str):
            return value
        if isinstance(value, os.PathLike):
            return str(Path(value).absolute())
        if hasattr(value, "columns"):
            value = {column: value[column] for column in value.columns}
        file = self._new(name, ".npz" if isinstance(value, Mapping) else ".npy")
        try:
            _save(file, value)
        except ValueError as error:
            raise InputError(f"{name} is not an array of numbers: {error}") from None
        return str(file)

    def result(self, name: str, value: object) -> str:
        if isinstance(value, str | os.PathLike):
            return self.file(name, value)
        if not isinstance(value, Result | Mapping):
            raise InputError(
                f"{name} is {type(value).__name__}. Give a result: its file, its name, a Result or a dict."
            )
        file = self._new(value.label if isinstance(value, Result) else name, ".json")
        file.write_text(json.dumps(value.document if isinstance(value, Result) else dict(value)))
        return str(file)

    def parameter(self, key: str, value: Any) -> Any:
        """As a config has it. A tuple is one value: an extent, or a word or an array for each axis."""
        is_sweep = key == "border_color" and isinstance(value, list)
        if key in ("matrix", "border_color") and not is_sweep and (numbers_in_it := _flat_numbers(as_lists(value))):
            return "+".join(map(word, numbers_in_it))
        holds_arrays = isinstance(value, Mapping) and any(map(is_array, value.values()))
        if holds_arrays or is_array(value) or isinstance(value, os.PathLike):
            return self.file(key, value)
        if isinstance(value, list | range):
            return [self.parameter(key, item) for item in value]
        if isinstance(value, tuple):
            is_extent = key != "columns" and all(isinstance(item, numbers.Integral) for item in value)
            return ("x" if is_extent else "+").join(word(self.parameter(key, item)) for item in value)
        return as_lists(value)

    def config(self, part: Any, key: str = "") -> Any:
        if isinstance(part, Mapping):
            convert = self.parameter if key.strip().lower() in ("params", "defaults") else None
            return {
                name: convert(name, item) if convert else self.config(item, str(name)) for name, item in part.items()
            }
        return [self.config(item, key) for item in part] if isinstance(part, list | tuple) else part

    def overrides(self, settings: Mapping[str, object]) -> list[str]:
        """As JSON, so that a comma in a file's name sweeps nothing. Plain text is read as the command reads it."""

        def spelt(key: str, value: object) -> str:
            if isinstance(value, str):
                return value
            value = self.parameter(key, value)
            return json_text(value if isinstance(value, list | dict) else [value])

        return [f"--set={key}={spelt(key, value)}" for key, value in settings.items() if value is not None]


@contextlib.contextmanager
def scratch() -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="texbench-") as folder:
        try:
            yield Scratch(Path(folder))
        except InputError as error:
            message = str(error)
            # The program quotes the start of a value that it cannot read.
            if f'"{folder}'[:30] in message:
                message += "\nAn array is taken as a file of coordinates. For a sweep or an extent, give its .tolist()."
            raise InputError(message.replace(f"{folder}/", "")) from None
