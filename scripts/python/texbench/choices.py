"""For each whole job: the contender to use, and its speed on each GPU."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from texbench.findings import Finding, findings_of
from texbench.results import Case, Result
from texbench.sweeps import grouped

# As in a verdict.
MARGIN = 1.02


def _upload_and_pass_ns(case: Case) -> float:
    return case.numbers.get("setup_ns", 0) + case.time_ns


@dataclass(frozen=True)
class Choice:
    """`finding` is None for a job that lacks a texture or a plain load."""

    contenders: list[Case]
    finding: Finding | None

    @property
    def often(self) -> Case:
        """For data that is read so often that its upload is free. As in `advise`, a texture must win clearly."""
        if self.finding and self.finding.outcome != "win":
            return self.finding.plain
        return min(self.contenders, key=lambda case: case.time_ns)

    @property
    def lead(self) -> float:
        """The factor by which one side is clearly the faster, or else 1."""
        if self.finding is None or self.finding.outcome not in ("win", "loss"):
            return 1
        return max(self.finding.ratio, 1 / self.finding.ratio)

    @property
    def once(self) -> Case:
        best = min(self.contenders, key=_upload_and_pass_ns)
        return best if _upload_and_pass_ns(best) * MARGIN < _upload_and_pass_ns(self.often) else self.often

    @property
    def gain_once(self) -> float:
        return _upload_and_pass_ns(self.often) / _upload_and_pass_ns(self.once)


def _whole_jobs(result: Result) -> dict[tuple[str, int], list[Case]]:
    """Those of the plugin with the most cases come first."""
    timed = [case for case in result.cases if case.is_whole_job and case.time_ns and not case.headline]
    sizes = Counter(case.plugin for case in timed)
    return grouped(sorted(timed, key=lambda case: -sizes[case.plugin]), lambda case: (case.contenders, case.revision))


def choices_of(result: Result) -> list[Choice]:
    findings = {finding.texture.contenders: finding for finding in findings_of(result)}
    return [Choice(cases, findings.get(name)) for (name, _), cases in _whole_jobs(result).items()]


@dataclass(frozen=True)
class Race:
    """One job's fastest contender on each GPU, among those that all of them measured."""

    fastest: list[Case]

    def speedup(self, run: int) -> float:
        """Against the first run."""
        first, other = self.fastest[0], self.fastest[run]
        if first.lookups_per_second and other.lookups_per_second:
            return other.lookups_per_second / first.lookups_per_second
        return first.time_ns / other.time_ns

    def per_sm_per_clock(self, run: int, results: Sequence[Result]) -> float | None:
        first, other = (results[i].device.sm_count * self.fastest[i].sm_clock_hz for i in (0, run))
        return self.speedup(run) * first / other if first and other else None


def races_of(results: Sequence[Result]) -> list[Race]:
    per_run = list(map(_whole_jobs, results))
    races = []
    for key in per_run[0]:
        fields = [jobs.get(key, []) for jobs in per_run]
        if names := set.intersection(*({case.name for case in field} for field in fields)):
            common = ([case for case in field if case.name in names] for field in fields)
            races.append(Race([min(field, key=lambda case: case.time_ns) for field in common]))
    return races


def ceiling_ratios(result: Result, baseline: Result) -> dict[str, float]:
    """What a job would gain if that alone set its speed."""
    new, old = result.device, baseline.device
    pairs = {
        "rated DRAM bandwidth": (new.dram_bytes_per_second, old.dram_bytes_per_second),
        "SMs × rated clock": (new.sm_count * new.sm_clock_hz, old.sm_count * old.sm_clock_hz),
    }
    return {name: own / other for name, (own, other) in pairs.items() if own and other}


def usual_settings(cases: Sequence[Case]) -> dict[str, str]:
    """Those that most of these jobs have, so that each needs to name only the rest."""
    counts = Counter(item for case in cases for item in case.job.items())
    return {key: value for (key, value), count in counts.items() if 2 * count > len(cases)}


def leading_choices(choices: Sequence[Choice]) -> list[Choice]:
    """Of each benchmark, its most usual job, and the one that the other side wins most clearly, if it wins any."""
    leading = []
    for alike in grouped(choices, lambda choice: choice.often.benchmark).values():
        usual = usual_settings([choice.often for choice in alike]).items()
        first = min(alike, key=lambda choice: len(choice.often.job.items() - usual))
        others = [one for one in alike if one.often.is_plain != first.often.is_plain and one.lead > 1]
        leading += [first, *sorted(others, key=lambda one: -one.lead)[:1]]
    return leading
