"""Reads a result file (docs/results.md) into typed records. Their text is printable, except in `params` and `row`."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from texbench.about import About, Caption, read_abouts
from texbench.fields import Fields, finite
from texbench.fields import InputError as InputError
from texbench.places import shipped_results
from texbench.text import parse_number, printable, unique

SCHEMA = 1
PLAIN_PATHS = ("global", "ldg")


@dataclass(frozen=True)
class Device:
    name: str
    is_gpu: bool
    compute_capability: str
    driver: str
    sm_count: float
    sm_clock_hz: float
    memory_bytes: float
    dram_bytes_per_second: float
    l1_bytes: float
    l2_bytes: float
    modes: list[str]


@dataclass(frozen=True, eq=False)
class Case:
    """A measured case. `job` has the parameters that its contenders share, and `reading` those that set it apart.

    `params` has all of them, typed as in the file, and `row` is the file's whole row.
    """

    name: str
    benchmark: str
    contenders: str
    job: dict[str, str]
    reading: dict[str, str]
    path: str
    footprint_bytes: float | None
    time_ns: float
    times_ns: list[float]
    lookups_per_second: float | None
    bytes_per_second: float | None
    fraction_of_ceiling: float | None
    ratio_to_plain: float | None
    headline: str
    numbers: dict[str, float]
    lists: dict[str, list[float]]
    warnings: list[str]
    params: dict[str, Any]
    resolved: dict[str, str]
    revision: int
    is_plain: bool
    row: dict[str, Any] = field(repr=False)
    about: About = field(default_factory=About, repr=False)
    sm_clock_hz: float = 0

    @property
    def plugin(self) -> str:
        return self.benchmark.partition("/")[0]

    @property
    def title(self) -> str:
        return self.about.title or self.benchmark

    @property
    def has_error(self) -> bool:
        """Its plugin reports an error beside its time. The runner's own, for a job that only reads, has no mean."""
        by_runner = "touched_bytes" in self.numbers and "rms_error" not in self.numbers
        return not self.headline and "max_error" in self.numbers and not by_runner

    @property
    def is_whole_job(self) -> bool:
        """A kernel that also computes and writes. Of a silent plugin, an output's error stands for that."""
        return self.has_error if self.about.is_silent else self.about.whole_job

    @property
    def columns(self) -> list[Caption]:
        """The metrics that its plugin wants shown beside its time."""
        captions = map(self.metric, self.numbers)
        return [caption for caption in captions if caption.is_column]

    def metric(self, name: str) -> Caption:
        return self.about.metric(name, self.job | self.reading)

    @property
    def spread_ns(self) -> tuple[float, float]:
        """The range that verdicts use: of five repetitions or more, the fastest and the slowest are left out."""
        times = sorted(self.times_ns or [self.time_ns])
        return (times[1], times[-2]) if len(times) >= 5 else (times[0], times[-1])


def described(cases: Sequence[Case]) -> Case:
    """The one to take words from: of two runs, the earlier may have none."""
    return min(cases, key=lambda case: case.about.is_silent)


@dataclass(frozen=True)
class Unmeasured:
    name: str
    reason: str
    benchmark: str = ""
    params: dict[str, Any] = field(default_factory=dict)
    row: dict[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Verdict:
    """Between the best plain load of a group of contenders and its best other path."""

    contenders: str
    kind: str
    leaders: list[str]
    reason: str


@dataclass(frozen=True, eq=False)
class Result:
    label: str
    date: str
    version: str
    commit: str
    toolkit: str
    complete: bool
    once: bool
    wall_seconds: float
    device: Device
    cases: list[Case]
    skipped: list[Unmeasured]
    failed: list[Unmeasured]
    against_plain: list[Verdict]
    warnings: list[str]
    seed: int
    document: dict[str, Any] = field(default_factory=dict, repr=False)

    def save(self, file: Path | str) -> None:
        """Writes a result file, and replaces none."""
        try:
            with Path(file).open("x", encoding="utf-8") as stream:
                json.dump(self.document, stream)
        except OSError as error:
            raise InputError(f"cannot write {file}: {error.strerror}. Name another file.") from None

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        counts = f"{len(self.cases)} measured, {len(self.skipped)} skipped, {len(self.failed)} failed"
        printer.text(f"<texbench.Result of {self.device.name}: {counts}>")


def _job(params: Fields, contenders: str) -> dict[str, str]:
    """As the name of the group has it: there a word may stand for several, as `linear` does for `linear_software`."""
    job = {}
    for (key, value), raw in zip(params.spelt().items(), params.values.values(), strict=False):
        _, is_named, rest = f"{contenders}/".partition(f"/{key}=")
        if is_named:
            is_renamed = isinstance(raw, str) and not rest.startswith(f"{value}/")
            job[key] = rest.partition("/")[0] if is_renamed else value
    return job


def _case(row: Fields, abouts: dict[str, About]) -> Case:
    params = row.child("params").spelt()
    contenders = row.text("contenders")
    job = _job(row.child("params"), contenders)
    resolved = row.child("resolved").spelt()
    time_ns = row.amount("real_time")
    if time_ns is None:
        raise row.wrong("real_time")
    metrics = {printable(key): value for key, value in row.child("metrics").values.items()}
    return Case(
        name=row.text("name"),
        benchmark=row.text("benchmark"),
        contenders=contenders,
        job=job,
        reading={key: value for key, value in params.items() if job.get(key) != value},
        path=params.get("path", ""),
        footprint_bytes=parse_number(resolved.get("footprint_bytes", "")),
        time_ns=time_ns,
        times_ns=[time for time in map(finite, row.get("times_ns", list, [])) if time and time > 0],
        lookups_per_second=row.amount("lookups_per_second"),
        bytes_per_second=row.amount("bytes_per_second"),
        fraction_of_ceiling=row.amount("fraction_of_ceiling"),
        ratio_to_plain=row.amount("ratio_to_plain"),
        headline=row.text("headline", ""),
        numbers={key: value for key in metrics if (value := finite(metrics[key])) is not None},
        lists={
            key: [math.nan if (value := finite(one)) is None else value for one in values]
            for key, values in metrics.items()
            if isinstance(values, list)
        },
        warnings=row.texts("warnings"),
        params=row.child("params").values,
        resolved=resolved,
        revision=row.get("revision", int, 1),
        is_plain=row.get("plain", bool, params.get("path") in PLAIN_PATHS),
        row=row.values,
        about=abouts.get(row.get("benchmark", str)) or About(),
        sm_clock_hz=row.amount("sm_clock_hz") or 0,
    )


def _unmeasured(row: Fields) -> Unmeasured:
    return Unmeasured(
        row.text("name"), row.text("reason"), row.text("benchmark", ""), row.child("params").values, row.values
    )


def _device(device: Fields) -> Device:
    is_gpu = device.text("kind") == "gpu"
    name = device.text("name")
    return Device(
        name=name if is_gpu or "CPU" in name else f"CPU ({name})",
        is_gpu=is_gpu,
        compute_capability=device.text("compute_capability", ""),
        driver=device.text("driver", ""),
        sm_count=device.amount("sm_count") or 0,
        sm_clock_hz=device.amount("sm_clock_hz") or 0,
        memory_bytes=device.amount("memory_bytes") or 0,
        dram_bytes_per_second=device.amount("dram_bytes_per_second") or 0,
        l1_bytes=device.amount("l1_bytes") or 0,
        l2_bytes=device.amount("l2_bytes") or 0,
        modes=[mode.upper() for mode in ("ecc", "mig", "mps") if device.get(mode, bool, False)],
    )


def _result(top: Fields, label: str) -> Result:
    run = top.child("context").child("texbench")
    if "verdicts" not in top.values:
        raise top.wrong("verdicts")
    abouts = read_abouts(run)
    judged = [(row, row.child("against_plain")) for row in top.rows("verdicts") if "against_plain" in row.values]
    return Result(
        label=label,
        date=top.child("context").text("date", ""),
        version=run.text("version", ""),
        commit=run.text("commit", ""),
        toolkit=run.text("toolkit", ""),
        complete=run.get("complete", bool),
        once=run.get("once", bool, False),
        wall_seconds=run.amount("wall_seconds") or 0,
        device=_device(run.child("device")),
        cases=[_case(row, abouts) for row in top.rows("benchmarks")],
        skipped=[_unmeasured(row) for row in top.rows("skipped")],
        failed=[_unmeasured(row) for row in top.rows("failed")],
        against_plain=[
            Verdict(row.text("contenders"), duel.text("verdict"), duel.texts("leaders"), duel.text("reason", ""))
            for row, duel in judged
        ],
        warnings=run.texts("warnings"),
        seed=run.get("seed", int, 1),
        document=top.values,
    )


def _parse(file: Path) -> object:
    try:
        return json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}. Name a file that `texbench run` wrote.") from None
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{file} is cut off or is not JSON{where}. Copy it again, or repeat the run.") from None


def load(file: Path | str | dict[str, Any]) -> Result:
    """Takes a file, a shipped name, or parsed JSON. Raises InputError for all but a result of a known schema."""
    if isinstance(file, dict):
        return _checked(file, Path("the dict"))
    file = Path(file)
    if not file.exists() or file.is_dir():
        file = shipped_results().get(str(file).removesuffix(".json"), file)
    return _checked(_parse(file), file)


def _checked(content: object, file: Path) -> Result:
    if isinstance(content, dict) and "benchmarks" in content and "context" not in content:
        raise InputError(f"{file} is a config, not a result. Measure it first with `texbench run`.")
    context = content.get("context") if isinstance(content, dict) else None
    if not isinstance(context, dict) or "texbench" not in context:
        raise InputError(f"{file} is not a texbench result. Name a file that `texbench run` wrote.")
    try:
        top = Fields(content, "")
        schema = top.child("context").child("texbench").get("schema", int)
        if schema <= SCHEMA:
            return _result(top, printable(file.stem))
    except InputError as error:
        raise InputError(f"{file} is damaged: {error}. Copy it again, or repeat the run.") from None
    raise InputError(f"{file} has schema {schema}, and this texbench reads up to {SCHEMA}. Use a newer texbench.")


def load_all(files: Sequence[Path]) -> list[Result]:
    """With labels that differ, even if the files' names don't."""
    results = [load(file) for file in files]
    labels = unique(result.label for result in results)
    return [replace(result, label=label) for result, label in zip(results, labels, strict=True)]
