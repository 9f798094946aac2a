"""Chooses the plots of a result from its swept parameters, so that a new plugin needs no code here.

A job is what a group of contenders has in common. A sweep is the jobs that differ in one parameter only, and becomes
a panel. The longest sweeps are taken until every job is shown, and those of one parameter make a plot.
"""

import heapq
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from texbench import wording
from texbench.quantity import Quantity, quantity_of
from texbench.results import Case, Result
from texbench.series import constant_readings, series_of, shared, without
from texbench.text import parse_number, parse_size, settings

SHORTEST_SWEEP = 3
MOST_PANELS = 12
MOST_BAR_GROUPS = 6
MOST_BAR_SERIES = 8

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Kind(Enum):
    LINES = auto()
    BARS = auto()
    HEAT = auto()
    CACHE_SIZES = auto()
    NEIGHBOURS = auto()
    TRADE_OFFS = auto()
    STAIRCASES = auto()


@dataclass(frozen=True)
class Panel:
    title: str
    cases: list[Case]


@dataclass(frozen=True)
class Plot:
    """`key` is the parameter along the axis. It is empty for the jobs that belong to no sweep."""

    result: Result
    subject: str
    name: str
    title: str
    settings: str
    kind: Kind
    key: str
    quantity: Quantity
    panels: list[Panel]

    @property
    def cases(self) -> list[Case]:
        return [case for panel in self.panels for case in panel.cases]

    @property
    def plugin(self) -> str:
        return self.subject.partition("/")[0]

    def categories(self, panel: Panel) -> dict[str, list[Case]]:
        """The groups of bars, or the columns of a heat map."""
        if self.key:
            return grouped(panel.cases, lambda case: case.job[self.key])
        common = shared(case.job for case in panel.cases)
        return grouped(panel.cases, lambda case: settings(without(case.job, common), "\n"))


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def position(case: Case, key: str) -> float | None:
    """Where a case lies on the axis of a parameter that is a number or a size.

    The levels l1, l2 and dram count as words: a line through them would suggest rates that nobody measured.
    """
    value = case.job[key]
    if size_bytes := parse_size(value):
        return (case.footprint_bytes if key == "footprint" else None) or size_bytes
    return parse_number(value)


def _chunks(items: Sequence[T], most: int) -> list[list[T]]:
    """As few as may be, of like lengths."""
    count = -(-len(items) // most)
    return [list(items[len(items) * i // count : len(items) * (i + 1) // count]) for i in range(count)]


def _job_less(case: Case, key: str = "") -> tuple[tuple[str, str], ...]:
    return tuple(sorted(item for item in case.job.items() if item[0] != key))


def _is_numeric(key: str, cases: Sequence[Case]) -> bool:
    return all(position(case, key) is not None for case in cases)


def _choose_sweeps(cases: list[Case]) -> tuple[list[tuple[str, list[Case]]], list[Case]]:
    """The sweeps to draw, each with its parameter, and the cases that are in none."""
    sweeps = [
        (key, members)
        for key in dict.fromkeys(key for case in cases for key in case.job)
        for members in _sweeps_of(key, cases)
    ]
    jobs = [{_job_less(case) for case in members} for _, members in sweeps]
    # A benchmark's own parameter tells more than the footprint or the format, which all have.
    weights = [
        (2 if _is_numeric(key, members) else 1) * (1 if key in ("footprint", "format") else 1.5)
        for key, members in sweeps
    ]
    queue = [(-len(jobs[i]) * weights[i], i) for i in range(len(sweeps))]
    heapq.heapify(queue)
    shown: set[tuple[tuple[str, str], ...]] = set()
    chosen = []
    while queue:
        promised, i = heapq.heappop(queue)
        fresh = len(jobs[i] - shown)
        if fresh * weights[i] == -promised:
            shown |= jobs[i]
            chosen.append(i)
        elif 2 * fresh >= len(jobs[i]):
            heapq.heappush(queue, (-fresh * weights[i], i))
    return [sweeps[i] for i in sorted(chosen)], [case for case in cases if _job_less(case) not in shown]


def _sweeps_of(key: str, cases: list[Case]) -> list[list[Case]]:
    def is_long(members: list[Case]) -> bool:
        return len({case.job[key] for case in members}) >= SHORTEST_SWEEP

    sweeps = []
    for members in grouped((case for case in cases if key in case.job), lambda case: _job_less(case, key)).values():
        numbers = [case for case in members if position(case, key) is not None]
        words = [case for case in members if position(case, key) is None]
        sweeps += [numbers, words] if is_long(numbers) else [members]
    return list(filter(is_long, sweeps))


def _kind_of(key: str, cases: list[Case]) -> Kind:
    if key and _is_numeric(key, cases):
        return Kind.LINES
    crowded = len({_job_less(case) for case in cases}) > MOST_BAR_GROUPS
    many_series = len(set(series_of(cases).values())) > MOST_BAR_SERIES
    return Kind.HEAT if crowded or many_series or key == "order" else Kind.BARS


def _plots(result: Result, subject: str, kind: Kind, key: str, groups: list[list[Case]]) -> list[Plot]:
    pages = _chunks(groups, MOST_PANELS)
    plots = []
    for index, page in enumerate(pages, 1):
        cases = [case for group in page for case in group]
        # A picture of one case has no legend, so its title has to say how it reads.
        one_case_each = kind in (Kind.CACHE_SIZES, Kind.NEIGHBOURS, Kind.STAIRCASES)
        named = [shared(case.job | case.reading if one_case_each else case.job for case in group) for group in page]
        common = shared(named)
        in_bytes = subject == "ceilings" or (key == "footprint" and kind is Kind.LINES)
        quantity = quantity_of(cases, in_bytes)
        along = "cache level" if key == "footprint" and kind is not Kind.LINES else key
        name = f"{subject} by {along}" if key else subject
        title = wording.SUBJECTS.get(subject, subject)
        is_contest = result.device.is_gpu and len({case.is_plain for case in cases}) == 2
        if (subject, key) == ("tex2d_locality/rotate", "angle") and is_contest:
            title += ": textures against plain loads, at each angle"
        elif kind is Kind.TRADE_OFFS:
            title += ": error against speed"
        elif not one_case_each:
            title += f": {quantity.name} by {along}" if key else f": {quantity.name}"
        if len(pages) > 1:
            title, name = f"{title} ({index} of {len(pages)})", f"{name} {index}"
        panels = [Panel(settings(without(params, common)), group) for params, group in zip(named, page, strict=True)]
        fixed = settings(common | constant_readings(cases))
        plots.append(Plot(result, subject, name, title, fixed, kind, key, quantity, panels))
    return plots


def _special_kind(case: Case) -> Kind | None:
    if case.lookups_per_second and case.numbers.get("rms_error", 0) > 0 and "format" in case.job:
        return Kind.TRADE_OFFS
    is_ramp = all(parse_number(case.job.get(key, "")) is not None for key in ("low", "high"))
    if is_ramp and 1 < len(case.lists.get("step_starts", [])) == len(case.lists.get("step_values", [])):
        return Kind.STAIRCASES
    footprints = case.lists.get("footprints_bytes", [])
    if (
        footprints
        and all(one > 0 for one in footprints)
        and len(footprints) == len(case.lists.get("latencies_cycles", []))
    ):
        return Kind.CACHE_SIZES
    arrival, width = case.lists.get("arrival"), int(case.numbers.get("map_width", 0))
    return Kind.NEIGHBOURS if arrival and width > 0 and len(arrival) % width == 0 else None


def _trade_off_job(case: Case) -> Hashable:
    """The format and the filter are what is traded, but more channels are another job."""
    return case.job["format"].partition("x")[2], *sorted(without(case.job, ("format", "filter")).items())


def _subject_plots(result: Result, subject: str, cases: list[Case]) -> list[Plot]:
    by_kind = grouped(cases, _special_kind)
    plots = []
    for kind, members in by_kind.items():
        if kind is Kind.TRADE_OFFS:
            plots += _plots(result, subject, kind, "", list(grouped(members, _trade_off_job).values()))
        elif kind is not None:
            plots += _plots(result, subject, kind, "", [[case] for case in members])

    ordinary = by_kind.get(None, [])
    if subject == "ceilings" and all("format" in case.job for case in ordinary):
        tables = grouped(ordinary, lambda case: _job_less(case, "format"))
        return plots + _plots(result, subject, Kind.HEAT, "format", list(tables.values()))

    sweeps, rest = _choose_sweeps(ordinary)
    for (key, kind), alike in grouped(sweeps, lambda sweep: (sweep[0], _kind_of(*sweep))).items():
        plots += _plots(result, subject, kind, key, [members for _, members in alike])
    if rest:
        jobs = list(grouped(rest, _job_less).values())
        groups = [[case for job in chunk for case in job] for chunk in _chunks(jobs, 4)]
        kind = Kind.HEAT if any(_kind_of("", group) is Kind.HEAT for group in groups) else Kind.BARS
        plots += _plots(result, subject, kind, "", groups)
    return plots


def plan_plots(result: Result) -> list[Plot]:
    """Every measured case is in one of them at least."""
    # The ceilings are one table, which their plugin splits into benchmarks only because paths differ in shape.
    subjects = grouped(result.cases, lambda case: "ceilings" if case.plugin == "ceilings" else case.benchmark)
    return [plot for subject, cases in subjects.items() for plot in _subject_plots(result, subject, cases)]
