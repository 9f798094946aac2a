"""Results as a pandas DataFrame. Nothing else in the package needs pandas."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from texbench.results import Case, Result, Unmeasured, load_all

if TYPE_CHECKING:
    import pandas

FIGURES = (
    "lookups_per_pass",
    "lookups_per_second",
    "bytes_per_second",
    "lookups_per_clock_per_sm",
    "fraction_of_ceiling",
    "ratio_to_plain",
    "sm_clock_hz",
)
# In every frame, so that code works whichever cases a file holds.
COLUMNS = (
    *("file", "device", "device_kind", "complete", "name", "benchmark", "revision", "contenders", "status", "reason"),
    *("plain", "time_ns", "times_ns", *FIGURES, "verification", "warnings"),
)


def _measured(case: Case) -> dict[str, Any]:
    return {
        "plain": case.is_plain,
        "time_ns": case.time_ns,
        "times_ns": case.times_ns,
        **{key: case.row[key] for key in (*FIGURES, "verification") if key in case.row},
        "warnings": case.warnings,
        **{f"resolved_{key}": value for key, value in case.resolved.items()},
        **{f"metric_{key}": value for key, value in (case.numbers | case.lists).items()},
    }


def _records(result: Result) -> Iterator[dict[str, Any]]:
    cases: dict[str, list[Case] | list[Unmeasured]] = {
        "measured": result.cases,
        "skipped": result.skipped,
        "failed": result.failed,
    }
    for status, alike in cases.items():
        for case in alike:
            yield {
                "file": result.label,
                "device": result.device.name,
                "device_kind": "gpu" if result.device.is_gpu else "cpu",
                "complete": result.complete,
                "name": case.name,
                "benchmark": case.benchmark,
                "revision": case.row.get("revision"),
                "contenders": case.row.get("contenders"),
                "status": status,
                **{f"param_{key}": value for key, value in case.params.items()},
                **(_measured(case) if isinstance(case, Case) else {"reason": case.reason}),
            }


def load_dataframe(*files: Path | str) -> "pandas.DataFrame":
    """One row for each case of each file, skipped and failed ones too. docs/plots.md lists the columns."""
    try:
        import pandas
    except ImportError as error:
        raise ImportError("load_dataframe needs pandas. Install it, or use texbench.load, which does not.") from error
    records = [record for result in load_all([Path(file) for file in files]) for record in _records(result)]
    further = sorted({key for record in records for key in record} - set(COLUMNS))
    return pandas.DataFrame(records, columns=[*COLUMNS, *further])
