"""The findings in words. Each function gives an empty text where the data say nothing."""

from collections.abc import Sequence
from statistics import geometric_mean, median

from texbench.choices import Choice, Race
from texbench.findings import Finding, Job, counts, extreme
from texbench.quantity import ROUNDING_ERROR
from texbench.results import Case, Result
from texbench.sweeps import grouped
from texbench.text import counted, error_text, factor, listed, number, passes_text

LEVELS = {"l1": "L1", "l2": "L2", "dram": "DRAM"}
# A winner that errs this much more than the loser is not simply better.
NOTABLE_ERROR = 10


def _typical(ratios: Sequence[tuple[Case, float]]) -> float:
    """Each benchmark counts once, however many jobs the config swept."""
    by_benchmark = grouped(ratios, lambda pair: pair[0].benchmark)
    return median(median(ratio for _, ratio in pairs) for pairs in by_benchmark.values())


def _by_how_much(findings: Sequence[Finding], outcome: str) -> str:
    pairs = [
        (one.texture, one.ratio if outcome == "win" else 1 / one.ratio) for one in findings if one.outcome == outcome
    ]
    ratios = [ratio for _, ratio in pairs]
    low, high = factor(min(ratios)), factor(max(ratios))
    if len(ratios) > 4:
        return f"typically {factor(_typical(pairs))}, up to {high}"
    return low if low == high else f"{low} to {high}"


def contest(findings: Sequence[Finding]) -> str:
    if not findings:
        return ""
    wins, ties, unclear, losses = counts(findings)
    parts = []
    if wins:
        parts.append(f"textures win {wins:,} ({_by_how_much(findings, 'win')})")
    if losses:
        parts.append(f"plain loads win {losses:,} ({_by_how_much(findings, 'loss')})")
    if ties:
        parts.append("1 is a tie" if ties == 1 else f"{ties:,} are ties")
    if unclear:
        parts.append(f"{unclear:,} {'is' if unclear == 1 else 'are'} unclear")
    return f"Of {counted(len(findings), 'job')}, {listed(parts)}."


def choices(all_choices: Sequence[Choice]) -> str:
    text = contest([choice.finding for choice in all_choices if choice.finding])
    if changed := sum(choice.once is not choice.often for choice in all_choices):
        text += f" If the data is read only once, the choice changes for {counted(changed, 'job')}."
    return text.strip()


def races(all_races: Sequence[Race], run: int, names: Sequence[str]) -> str:
    ratios = [race.speedup(run) for race in all_races]
    low, high = factor(min(ratios)), factor(max(ratios))
    middle = factor(_typical([(race.fastest[0], race.speedup(run)) for race in all_races]))
    spread = f", from {low} to {high}" * (low != high)
    typically = "typically " * bool(spread)
    return f"In {counted(len(ratios), 'job')}, {names[run]} is {typically}{middle} as fast as {names[0]}{spread}."


def storage(findings: Sequence[Finding]) -> str:
    """A win with narrower numbers is not a win at the same job."""
    unlike = grouped((one for one in findings if one.unlike_storage), lambda one: one.unlike_storage)
    return "".join(
        f" In {counted(len(alike), 'job')}, the texture stores {types} for plain loads."
        for types, alike in unlike.items()
    )


def largest_win(findings: Sequence[Finding]) -> str:
    """In the plugin's words, since the winner may leave part of its reads to plain loads."""
    best = extreme(findings, "win")
    how = best and best.texture.resolved.get("how")
    return f" The largest win is by {how}." if how else ""


def price_of_winning(findings: Sequence[Finding]) -> str:
    best = extreme(findings, "win")
    if best is None:
        return ""
    texture, plain = (case.numbers.get("max_error", 0) for case in (best.texture, best.plain))
    if texture <= max(NOTABLE_ERROR * plain, ROUNDING_ERROR):
        return ""
    return f" In that win, the texture's error is {error_text(texture)}; that of plain loads is {error_text(plain)}."


def _sides(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    return [case for case in cases if not case.is_plain], [case for case in cases if case.is_plain]


def bandwidth(result: Result) -> str:
    parts = []
    for level, name in LEVELS.items():
        cases = [case for case in result.cases if case.about.peak_rate and case.job.get("footprint") == level]
        texture, plain = (max((case.bytes_per_second or 0 for case in side), default=0) for side in _sides(cases))
        if texture and plain:
            parts.append(f"{number(texture / 1e9)} against {number(plain / 1e9)} GB/s from {name}")
    return f"Textures against plain loads, at their best: {'; '.join(parts)}." if parts else ""


def latency(result: Result) -> str:
    hits = [case for case in result.cases if case.headline == "latency_cycles" and case.job.get("footprint") == "l1"]
    sides = _sides([case for case in hits if case.headline in case.numbers])
    if not all(sides):
        return ""
    texture, plain = (min(side, key=lambda case: case.numbers[case.headline]) for side in sides)
    return (
        f"A hit in L1 takes {plain.numbers[plain.headline]:,.0f} cycles with a plain load, and at least "
        f"{texture.numbers[texture.headline]:,.0f} with a texture or surface ({texture.path})."
    )


def setup(findings: Sequence[Finding]) -> str:
    """Set-up is paid once, and no ratio counts it."""
    winners = [one.texture for one in findings if one.outcome == "win" and one.texture.numbers.get("setup_ns")]
    passes = [case.numbers["setup_ns"] / case.time_ns for case in winners if case.time_ns]
    if not passes:
        return ""
    return (
        "The ratios leave it out. Filling a winning texture typically takes no longer than "
        f"{passes_text(median(passes))} over it, and at most {passes_text(max(passes))}."
    )


def filling(cases: Sequence[Case]) -> str:
    """Of one benchmark that times set-up."""
    rated = [case for case in cases if case.bytes_per_second and case.path]
    # Linear and pitched memory are filled as plain memory is, so only an array shows what a texture costs.
    arrays = [case for case in rated if not case.is_plain and case.path not in ("tex1dfetch", "tex2d_pitch")]
    best = max(arrays, key=lambda case: case.bytes_per_second or 0, default=None)
    if best is None:
        return ""
    plain = [case.bytes_per_second or 0 for case in rated if case.is_plain and case.contenders == best.contenders]
    beside = f" (plain memory: {number(max(plain) / 1e9)})" if plain else ""
    return f"An array is filled at up to {number((best.bytes_per_second or 0) / 1e9)} GB/s{beside}."


def agreement(jobs: Sequence[Job]) -> str:
    common = [job for job in jobs if len(job.found) > 1]
    if not common:
        return "No job has a verdict in two of the runs."
    differing, reversed_ = sum(job.differs for job in common), sum(job.is_reversed for job in common)
    scope = f"{counted(len(common), 'job')} that the runs share"
    if not differing:
        return f"The winner differs in none of the {scope}."
    ties = f" In {differing - reversed_:,}, a win or a loss on one GPU is a tie on another." * (differing > reversed_)
    if not reversed_:
        return f"None of the {scope} goes from one winner to the other.{ties}"
    return f"Of the {scope}, the winner is reversed in {reversed_:,}.{ties}"


def _where(case: Case) -> str:
    if case.is_whole_job:
        return "in whole workloads"
    level = LEVELS.get(case.job.get("footprint", ""))
    return f"from {level}" if level else "elsewhere"


def relative_speed(result: Result, baseline: Result) -> str:
    """By geometric means over the cases that both ran."""
    before = {(case.name, case.revision): case for case in baseline.cases}
    ratios = [
        (_where(case), case.lookups_per_second / other.lookups_per_second)
        for case in result.cases
        if (other := before.get((case.name, case.revision))) and case.lookups_per_second and other.lookups_per_second
    ]
    places = grouped(ratios, lambda pair: pair[0])
    order = ["in whole workloads", *(f"from {name}" for name in LEVELS.values()), "elsewhere"]
    parts = [
        factor(geometric_mean(ratio for _, ratio in places[place])) + f" {place}" * (list(places) != ["elsewhere"])
        for place in order
        if place in places
    ]
    return f"{listed(parts)}, by the geometric mean over {counted(len(ratios), 'case')}." if parts else ""
