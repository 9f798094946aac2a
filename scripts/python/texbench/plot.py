"""A plot as it is planned: which cases it shows, in which panels, and under which words."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from texbench.quantity import Quantity
from texbench.results import Case, described
from texbench.runs import Runs
from texbench.series import shared, without
from texbench.sweeps import grouped
from texbench.text import settings, shorten


class Kind(Enum):
    LINES = auto()
    BARS = auto()
    HEAT = auto()
    RANKING = auto()
    CACHE_SIZES = auto()
    NEIGHBOURS = auto()
    TRADE_OFFS = auto()
    JOB_ERRORS = auto()
    STAIRCASES = auto()


@dataclass(frozen=True)
class Panel:
    title: str
    cases: list[Case]


@dataclass(frozen=True)
class Plot:
    """`key` is the parameter along the axis. It is empty for the jobs that belong to no sweep."""

    runs: Runs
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

    def axis_label(self, key: str) -> str:
        """The runner gives `footprint` its meaning, whatever the plugin."""
        return (
            "footprint (bytes touched)"
            if key == "footprint"
            else shorten(described(self.cases).about.param(key).label, 60)
        )

    @cached_property
    def shown_runs(self) -> list[int]:
        """A partial run may have no case here, and one whose picture is another's is shown by that."""
        names = {case.name for case in self.cases}
        return sorted({self.runs.index(case) for case in self.runs.cases if case.name in names})

    def twins(self, panel: Panel) -> list[Panel]:
        """The panel, and those of the same job in other runs. They share an axis, so that they compare."""
        names = {case.name for case in panel.cases}
        return [other for other in self.panels if any(case.name in names for case in other.cases)]

    def categories(self, panel: Panel) -> dict[str, list[Case]]:
        """The groups of bars, or the columns of a heat map."""
        if self.key:
            return grouped(panel.cases, lambda case: case.job[self.key])
        common = shared(case.job for case in panel.cases)
        return grouped(panel.cases, lambda case: settings(without(case.job, common), "\n"))
