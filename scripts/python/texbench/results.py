"""Reads a result file (docs/results.md) into typed records. Their text is printable, except in `params` and `row`."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from texbench.text import parse_number, printable, unique

SCHEMA = 1
PLAIN_PATHS = ("global", "ldg")
TIE_MARGIN = 1.02

T = TypeVar("T")


class InputError(Exception):
    """The user can mend it; the message says how."""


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

    @property
    def plugin(self) -> str:
        return self.benchmark.partition("/")[0]

    @property
    def is_whole_job(self) -> bool:
        """A kernel with a real output, whose error is reported beside its time: a workload or a trace."""
        return not self.headline and "max_error" in self.numbers

    @property
    def spread_ns(self) -> tuple[float, float]:
        """The range that verdicts use: of five repetitions or more, the fastest and the slowest are left out."""
        times = sorted(self.times_ns or [self.time_ns])
        return (times[1], times[-2]) if len(times) >= 5 else (times[0], times[-1])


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


class _Object:
    """A JSON object that knows its place in the file, so that a wrong value can be pointed at."""

    def __init__(self, value: object, place: str) -> None:
        if not isinstance(value, dict):
            raise InputError(f"{place} is not an object")
        self.values: dict[str, Any] = value
        self.place = place

    def wrong(self, key: str) -> InputError:
        return InputError(f"{self.place}.{key} is {'not valid' if key in self.values else 'missing'}".lstrip("."))

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(key, default)
        if not isinstance(value, kind):
            raise self.wrong(key)
        return value

    def text(self, key: str, default: str | None = None) -> str:
        return printable(self.get(key, str, default))

    def texts(self, key: str) -> list[str]:
        return [printable(str(one)) for one in self.get(key, list, [])]

    def amount(self, key: str) -> float | None:
        if self.values.get(key) is None:
            return None
        value = _finite(self.values[key])
        if value is None or value < 0:
            raise self.wrong(key)
        return value

    def child(self, key: str) -> "_Object":
        return _Object(self.values.get(key, {}), f"{self.place}.{key}".lstrip("."))

    def rows(self, key: str) -> list["_Object"]:
        return [_Object(row, f"{key}[{index}]") for index, row in enumerate(self.get(key, list, []))]

    def spelt(self) -> dict[str, str]:
        return {
            printable(key): printable(value if isinstance(value, str) else json.dumps(value).removesuffix(".0"))
            for key, value in self.values.items()
        }


def _finite(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and abs(value) < 1e100 else None


def _derived_contenders(benchmark: str, params: dict[str, str]) -> str:
    """For a file that doesn't name its groups. A plugin's own ways to read cannot be known here, and stay apart."""
    job = {key: value for key, value in params.items() if key not in ("path", "layout", "block")}
    if "filter" in job:
        job["filter"] = job["filter"].removesuffix("_software")
    return "/".join([benchmark, *(f"{key}={job[key]}" for key in sorted(job))])


def _case(row: _Object) -> Case:
    params = row.child("params").spelt()
    contenders = row.text("contenders", _derived_contenders(row.text("benchmark"), params))
    job = {key: value for key, value in params.items() if f"/{key}=" in contenders}
    # Blending in the kernel is another way to do the same job.
    if "filter" in job:
        job["filter"] = job["filter"].removesuffix("_software")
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
        times_ns=[time for time in map(_finite, row.get("times_ns", list, [])) if time and time > 0],
        lookups_per_second=row.amount("lookups_per_second"),
        bytes_per_second=row.amount("bytes_per_second"),
        fraction_of_ceiling=row.amount("fraction_of_ceiling"),
        ratio_to_plain=row.amount("ratio_to_plain"),
        headline=row.text("headline", ""),
        numbers={key: value for key in metrics if (value := _finite(metrics[key])) is not None},
        lists={
            key: [math.nan if (value := _finite(one)) is None else value for one in values]
            for key, values in metrics.items()
            if isinstance(values, list)
        },
        warnings=row.texts("warnings"),
        params=row.child("params").values,
        resolved=resolved,
        revision=row.get("revision", int, 1),
        is_plain=row.get("plain", bool, params.get("path") in PLAIN_PATHS),
        row=row.values,
    )


def _unmeasured(row: _Object) -> Unmeasured:
    return Unmeasured(
        row.text("name"), row.text("reason"), row.text("benchmark", ""), row.child("params").values, row.values
    )


def _device(device: _Object) -> Device:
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


def _costs(group: list[Case]) -> dict[Case, float]:
    """Lower is better: the headline metric if all have the same, else the time of a lookup, else that of a pass."""
    if all(case.headline == group[0].headline and case.headline in case.numbers for case in group):
        return {case: case.numbers[case.headline] for case in group}
    if all(case.lookups_per_second for case in group):
        return {case: 1 / (case.lookups_per_second or 1) for case in group}
    return {case: case.time_ns for case in group}


def _duel(best: Case, rival: Case, costs: dict[Case, float]) -> Verdict:
    """By the rule of docs/results.md. A headline metric has no repetitions, and so no spread."""
    slow, fast = sorted(_finite(case.row.get("sm_clock_hz")) or 0 for case in (best, rival))
    both = [best.name, rival.name]
    if slow > 0 and fast > slow * TIE_MARGIN:
        return Verdict(best.contenders, "unclear", both, f"clocks differed by {fast / slow - 1:.1%}")
    if costs[rival] <= costs[best] * TIE_MARGIN:
        return Verdict(best.contenders, "tie", both, "")
    rival_low, best_high = costs[rival] * rival.spread_ns[0], costs[best] * best.spread_ns[1]
    if not best.headline and rival_low * best.time_ns <= best_high * rival.time_ns:
        return Verdict(best.contenders, "unclear", both, "the spreads overlap")
    return Verdict(best.contenders, "win", [best.name], "")


def _judged_from_rows(result: Result) -> Result:
    """With the verdicts against plain loads, and the ratios, that a file without `verdicts` leaves out."""
    groups: dict[str, list[Case]] = {}
    for case in result.cases:
        groups.setdefault(case.contenders, []).append(case)
    ratios, verdicts = {}, []
    for group in groups.values():
        costs = _costs(group)
        ranked = sorted((case for case in group if costs[case] > 0), key=costs.__getitem__)
        if rival := next((case for case in ranked if case.is_plain != ranked[0].is_plain), None):
            verdicts.append(_duel(ranked[0], rival, costs))
            ratios.update({case: costs[rival if rival.is_plain else ranked[0]] / costs[case] for case in ranked})
    cases = [replace(case, ratio_to_plain=ratios.get(case, case.ratio_to_plain)) for case in result.cases]
    return replace(result, cases=cases, against_plain=verdicts)


def _result(top: _Object, label: str) -> Result:
    run = top.child("context").child("texbench")
    judged = [(row, row.child("against_plain")) for row in top.rows("verdicts") if "against_plain" in row.values]
    result = Result(
        label=label,
        date=top.child("context").text("date", ""),
        version=run.text("version", ""),
        commit=run.text("commit", ""),
        toolkit=run.text("toolkit", ""),
        complete=run.get("complete", bool),
        once=run.get("once", bool, False),
        wall_seconds=run.amount("wall_seconds") or 0,
        device=_device(run.child("device")),
        cases=[_case(row) for row in top.rows("benchmarks")],
        skipped=[_unmeasured(row) for row in top.rows("skipped")],
        failed=[_unmeasured(row) for row in top.rows("failed")],
        against_plain=[
            Verdict(row.text("contenders"), duel.text("verdict"), duel.texts("leaders"), duel.text("reason", ""))
            for row, duel in judged
        ],
        warnings=run.texts("warnings"),
        seed=run.get("seed", int, 1),
    )
    lacks_verdicts = "verdicts" not in top.values and result.device.is_gpu and not result.once
    return _judged_from_rows(result) if lacks_verdicts else result


def _parse(file: Path) -> object:
    try:
        return json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}. Name a file that `texbench run` wrote.") from None
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{file} is cut off or is not JSON{where}. Copy it again, or repeat the run.") from None


def load(file: Path | str) -> Result:
    """Raises InputError for anything but a result file of a known schema."""
    file = Path(file)
    content = _parse(file)
    if isinstance(content, dict) and "benchmarks" in content and "context" not in content:
        raise InputError(f"{file} is a config, not a result. Measure it first with `texbench run`.")
    context = content.get("context") if isinstance(content, dict) else None
    if not isinstance(context, dict) or "texbench" not in context:
        raise InputError(f"{file} is not a texbench result. Name a file that `texbench run` wrote.")
    try:
        top = _Object(content, "")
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
