"""The plot that opens a report of several GPUs: a mark for each job's speed against the first GPU."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from texbench.choices import Race, ceiling_ratios
from texbench.frame import CHARACTER, FAINT, INK
from texbench.runs import Runs
from texbench.sweeps import grouped
from texbench.text import factor, shorten

MARK, CEILINGS = "#0072b2", ("#d55e00", "#009e73")
# The room that a mark takes, in inches.
LANE = 0.09


def _lanes(values: Sequence[float], gap: float) -> list[int]:
    """For sorted values, the first lane in which each is clear of its neighbour."""
    ends: dict[int, float] = {}
    lanes = []
    for value in values:
        lanes.append(next((lane for lane, end in ends.items() if value - end >= gap), len(ends)))
        ends[lanes[-1]] = value
    return lanes


def draw_speedups(runs: Runs, run: int, races: Sequence[Race], *, is_narrow: bool = False) -> Figure:
    """The narrow one fits a phone: it names each row above its marks, not beside them."""
    ceilings = ceiling_ratios(runs.results[run], runs.results[0])
    rows = grouped(races, lambda race: race.fastest[0].title)
    names = [shorten(title, 44) for title in rows]
    values = [sorted(race.speedup(run) for race in alike) for alike in rows.values()]
    everything = [1, *ceilings.values(), *(value for row in values for value in row)]
    span = max(max(everything) - min(everything), 0.1)

    width, left = (3.8, 0.15) if is_narrow else (11, 0.3 + CHARACTER * max(map(len, names)))
    above, below, name_lanes = (0.95, 0.65, 1.6) if is_narrow else (0.65, 0.5, 0)
    panel_width = width - left - 0.2
    lanes = [_lanes(row, 1.1 * span * LANE / panel_width) for row in values]
    tops = list(accumulate((max(row) + 2.5 + name_lanes for row in lanes), initial=0.0))
    height = above + below + LANE * tops[-1]
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((left / width, below / height, panel_width / width, 1 - (above + below) / height))
    gap = "\n" if is_narrow else " "
    title = f"{runs.names[run]} against {runs.names[0]}:{gap}whole kernels, a mark for each job"
    figure.text(0.01, 1 - 0.08 / height, title, size=10 if is_narrow else 12, weight="bold", va="top")
    for top, row, places in zip(tops, values, lanes, strict=False):
        axes.plot(row, [top + name_lanes + 1.25 + lane for lane in places], "o", color=MARK, markersize=5, zorder=3)
    axes.hlines(tops[1:-1], 0, 1, transform=axes.get_yaxis_transform(), color="#e6e6e6", linewidth=0.8)
    axes.axvline(1, color=FAINT, linewidth=0.8)
    for (name, ratio), colour in zip(ceilings.items(), CEILINGS, strict=False):
        axes.axvline(ratio, color=colour, linestyle="--", label=f"{name}: {factor(ratio)}")
    if ceilings:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.3, ncols=1 if is_narrow else 2)
    if is_narrow:
        axes.set_yticks([])
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
        for top, name in zip(tops, names, strict=False):
            axes.text(0.01, top + 1.15, name, transform=axes.get_yaxis_transform(), size=8, va="center", bbox=backing)
    else:
        axes.set_yticks([(top + bottom) / 2 for top, bottom in pairwise(tops)], names, color=INK)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(min(everything) - span / 20, max(everything) + span / 20), ylim=(tops[-1], 0))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}×"))
    axes.set_xlabel(f"speed of the job's fastest contender;{gap}above 1×, {runs.names[run]} is faster")
    return figure
