"""Finds what a config swept.

A job is what a group of contenders has in common. A sweep is the jobs that differ in one parameter only. The longest
sweeps are taken until every job is in one.
"""

import heapq
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from texbench.results import Case
from texbench.text import parse_number, parse_size

SHORTEST_SWEEP = 3

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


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


def chunks(items: Sequence[T], most: int) -> list[list[T]]:
    """As few as may be, of like lengths."""
    count = -(-len(items) // most)
    return [list(items[len(items) * i // count : len(items) * (i + 1) // count]) for i in range(count)]


def job_less(case: Case, key: str = "") -> tuple[tuple[str, str], ...]:
    return tuple(sorted(item for item in case.job.items() if item[0] != key))


def is_numeric(key: str, cases: Sequence[Case]) -> bool:
    return all(position(case, key) is not None for case in cases)


def choose_sweeps(cases: list[Case]) -> tuple[list[tuple[str, list[Case]]], list[Case]]:
    """The sweeps to draw, each with its parameter, and the cases that are in none."""
    sweeps = [
        (key, members)
        for key in dict.fromkeys(key for case in cases for key in case.job)
        for members in _sweeps_of(key, cases)
    ]
    jobs = [{job_less(case) for case in members} for _, members in sweeps]
    # A benchmark's own parameter tells more than the footprint or the format, which all have.
    weights = [
        (2 if is_numeric(key, members) else 1) * (1 if key in ("footprint", "format") else 1.5)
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
    return [sweeps[i] for i in sorted(chosen)], [case for case in cases if job_less(case) not in shown]


def _sweeps_of(key: str, cases: list[Case]) -> list[list[Case]]:
    def is_long(members: list[Case]) -> bool:
        return len({case.job[key] for case in members}) >= SHORTEST_SWEEP

    sweeps = []
    for members in grouped((case for case in cases if key in case.job), lambda case: job_less(case, key)).values():
        numbers = [case for case in members if position(case, key) is not None]
        words = [case for case in members if position(case, key) is None]
        sweeps += [numbers, words] if is_long(numbers) else [members]
    return list(filter(is_long, sweeps))
