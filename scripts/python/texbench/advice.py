"""`texbench advise`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from texbench import markup, program
from texbench.arguments import File, listed, options
from texbench.results import Unmeasured
from texbench.scratch import scratch
from texbench.text import printable


@dataclass(frozen=True)
class Contender:
    """One way to do the job. docs/advise.md explains the figures; those that a benchmark doesn't report are None."""

    name: str
    label: str
    how: str
    params: dict[str, Any]
    plain: bool
    assumes: list[str]
    accurate_enough: bool
    small_enough: bool
    time_ns: float
    total_ns: float | None
    ratio_to_plain: float | None
    max_error: float | None
    extra_bytes: float | None
    setup_ns: float | None
    passes_to_repay: int | None
    warnings: list[str]
    reads_only_ratio: float | None = None
    share_of_floor: float | None = None


@dataclass(frozen=True, repr=False)
class Advice:
    """`contenders` has the fastest first. `document` is all that `--json` prints."""

    verdict: str
    advice: str
    winner: Contender | None
    best_without_copy: Contender | None
    texture_over_plain: float | None
    code: str | None
    contenders: list[Contender]
    skipped: list[Unmeasured]
    failed: list[Unmeasured]
    warnings: list[str]
    document: dict[str, Any] = field(compare=False)

    def __repr__(self) -> str:
        return str(self.document["text"])

    def _repr_html_(self) -> str:
        shown = self.document["shown"]
        table = [[printable(cell) for cell in row] for row in shown["table"]]
        return markup.tag(
            "div",
            markup.tag("p", markup.tag("strong", printable(self.advice))),
            markup.tag("p", printable(shown["heading"])),
            *([markup.table(table[0], table[1:], "texbench")] if table else []),
            *(markup.tag("p", printable(remark)) for remark in shown["remarks"]),
        )


def advice_from(document: dict[str, Any]) -> Advice:
    keys = [one.name for one in fields(Contender)]
    by_name = {row["name"]: Contender(**{key: row[key] for key in keys}) for row in document["contenders"]}
    return Advice(
        verdict=document["verdict"],
        advice=document["advice"],
        winner=by_name.get(document["winner"]),
        best_without_copy=by_name.get(document["best_without_copy"]),
        texture_over_plain=document["texture_over_plain"],
        code=document["code"],
        contenders=list(by_name.values()),
        skipped=[Unmeasured(row["name"], row["reason"], row=row) for row in document["skipped"]],
        failed=[Unmeasured(row["name"], row["reason"], row=row) for row in document["failed"]],
        warnings=document["warnings"],
        document=document,
    )


def advise(
    job: Any,
    /,
    *other_axes: Any,
    max_error: float | str | None = None,
    max_memory: int | str | None = None,
    passes: int | None = None,
    margin_percent: float | None = None,
    emit: File | None = None,
    pick: str | None = None,
    save: File | None = None,
    force: bool = False,
    device: int | str = "auto",
    plugin_dirs: File | Sequence[File] = (),
    settings: Mapping[str, object] | None = None,
    **more_settings: object,
) -> Advice:
    """Measures every way to do a job: a workload's name, or coordinates as files, arrays or a dict of arrays.

    Further keywords describe the job, as `--set` does. So does `settings`, for names that are taken here.
    """
    with scratch() as files:
        words = ["advise", "--json", *files.overrides({**(settings or {}), **more_settings})]
        words += options(max_error=max_error, max_memory=max_memory, passes=passes, margin=margin_percent)
        words += options(emit=emit, pick=pick, output=save, force=force, device=device, plugin_dir=listed(plugin_dirs))
        is_several = isinstance(job, tuple) or (
            isinstance(job, list) and any(isinstance(one, str | os.PathLike) for one in job)
        )
        parts = [*(job if is_several else [job]), *other_axes]
        return advice_from(program.ask([*words, "--", *(files.file("coordinates", part) for part in parts)]))
