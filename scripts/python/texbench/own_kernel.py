"""`texbench advise KERNEL.cu`."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from texbench import program
from texbench.advice import Advice, advice_from
from texbench.arguments import File, is_array, json_text, listed, on_host, options, word
from texbench.exceptions import InputError
from texbench.scratch import Scratch, scratch

Sides = int | str | Sequence[int]


def _format_of(array: Any) -> str:
    kind = {"f": "f", "i": "s", "u": "u", "b": "u"}.get(array.dtype.kind)
    if kind is None:
        raise InputError(f'an array of {array.dtype} has no format. Give it as {{"input": FORMAT, "data": array}}.')
    return f"{kind}{8 * array.dtype.itemsize}"


def _value(files: Scratch, value: Any, *, is_argument: bool = False) -> Any:
    """As a launch file has it."""
    if isinstance(value, Mapping):
        return {key: _value(files, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_value(files, item, is_argument=is_argument) for item in value]
    if isinstance(value, bytes | bytearray):
        return {"bytes": files.file("struct", memoryview(value))}
    if isinstance(value, os.PathLike) or (isinstance(value, str) and value.endswith(".npy")):
        return str(Path(value).absolute())
    is_struct = getattr(getattr(value, "dtype", None), "names", None) is not None
    if not (is_struct or is_array(value)):
        return value
    array = on_host(value)
    file = files.file("data", array)
    if not is_argument:
        return file
    return {"bytes": file} if is_struct else {"input": _format_of(array), "data": file}


def _source_words(files: Scratch, source: Any) -> list[str]:
    """The options that a RawKernel or RawModule brings, and last the file."""
    if isinstance(source, os.PathLike):
        return ["--", files.file("kernel", source)]
    text = getattr(source, "code", source)
    if not isinstance(text, str):
        raise InputError(f"the source is {type(source).__name__}. Give its text, a pathlib.Path or a CuPy RawKernel.")
    if "\n" not in text and text.endswith((".cu", ".cuh")):
        return ["--", text]
    words = [one for one in getattr(source, "options", ()) if one.startswith(("-I", "-D"))]
    if "<cupy/" in text and (cupy := getattr(sys.modules.get("cupy"), "__file__", None)):
        words += ["-I", str(Path(cupy).with_name("_core") / "include")]
    (files.folder / "kernel.cu").write_text(text, encoding="utf-8")
    return [*words, "--", str(files.folder / "kernel.cu")]


def advise_kernel(
    source: Any,
    name: str,
    arguments: Sequence[Any],
    *,
    block: Sides,
    threads: Sides | None = None,
    grid: Sides | None = None,
    shared_bytes: int = 0,
    constants: Mapping[str, Any] | None = None,
    include_dirs: File | Sequence[File] = (),
    defines: Mapping[str, object] | None = None,
    max_error: float | str | None = None,
    max_memory: int | str | None = None,
    passes: int | None = None,
    margin_percent: float | None = None,
    time_limit_seconds: float | None = None,
    emit: File | None = None,
    pick: str | None = None,
    save: File | None = None,
    force: bool = False,
    device: int | str = "auto",
    settings: Mapping[str, object] | None = None,
) -> Advice:
    """Measures a kernel of your own with each texture read in every way. `source` is text, a path or a CuPy RawKernel.

    Arguments are those of a launch file, with arrays in place of files. An array alone stands for a pointer to a copy
    of it, and a structured one for a struct.
    """
    with scratch() as files:
        launch = {"kernel": name, "threads": threads, "grid": grid, "block": block, "shared_bytes": shared_bytes}
        launch = {key: value for key, value in launch.items() if value is not None}
        launch |= {"arguments": _value(files, arguments, is_argument=True), "constants": _value(files, constants or {})}
        (files.folder / "launch").write_text(json_text(launch))
        words = ["advise", "--json", "--launch", str(files.folder / "launch")]
        words += [part for folder in listed(include_dirs) for part in ("-I", folder)]
        words += [f"-D{key}={word(value)}" for key, value in (defines or {}).items()]
        words += options(set=[f"{key}={value}" for key, value in (settings or {}).items()])
        words += options(max_error=max_error, max_memory=max_memory, passes=passes, margin=margin_percent)
        words += options(time_limit=time_limit_seconds, emit=emit, pick=pick, output=save, force=force, device=device)
        return advice_from(program.ask([*words, *_source_words(files, source)]))
