"""What all plots share: the heading, the legend, a grid of panels and the notes below.

Lengths are in inches. They are worked out from the lengths of texts, since Matplotlib's layout engines would draw
every figure several times over.
"""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from texbench import wording
from texbench.plot import Kind, Panel, Plot
from texbench.results import Case, described
from texbench.series import Series
from texbench.text import listed, number

INK, FAINT, ALERT = "#222222", "#666666", "#b3261e"
EDGE = 0.2
LINE = 0.18
CHARACTER = 0.072
LONGEST_WHISKER = 1.3

Legend = Sequence[tuple[Artist, str]]


@dataclass(frozen=True)
class Grid:
    columns: int
    heights: Sequence[float]
    left: float = 0.75
    below: float = 0.65
    width: float = 11
    right: float = 0.15
    title_left: float = 0
    key: str = ""  # what the numbers in the panels are
    above: float = 0  # between a panel and its title


def usual_grid(plot: Plot, below: float = 0.65, most_columns: int = 3) -> Grid:
    count = len(plot.panels)
    if count == 1:
        return Grid(1, [3.7], below=below, width=9)
    return (
        Grid(2, [2.7] * count, below=below)
        if count in (2, 4) or most_columns == 2
        else Grid(3, [2.2] * count, below=below)
    )


def legend_label(series: Series, plot: Plot) -> str:
    """A plot of one panel has room to say what a path is."""
    # Set-up reads nothing: there, ldg only names the memory.
    names_memory = series.path == "ldg" and described(plot.cases).about.times_setup
    gloss = wording.PATHS.get("global" if names_memory else series.path)
    has_room = len(plot.panels) == 1 and "=" not in series.label
    return f"{series.label} ({gloss})" if gloss and has_room and plot.runs.results[0].device.is_gpu else series.label


def _wrapped(text: str, width: float, character: float = CHARACTER) -> list[str]:
    return textwrap.wrap(text, max(int(width / character), 8), max_lines=3, placeholder="…")


def _what_is_timed(plot: Plot) -> str:
    kinds = {
        "set-up" if case.about.times_setup else "a whole kernel" if case.is_whole_job else "memory accesses alone"
        for case in plot.cases
        if case.about.is_known and (plot.kind is Kind.TRADE_OFFS or not case.headline.endswith("_error"))
    }
    return "times " + " or ".join(sorted(kinds)) if kinds else ""


def _heading(plot: Plot, width: float, key: str) -> list[tuple[str, float, str]]:
    """Lines with their font size and colour."""
    result = plot.runs.results[0]
    devices = listed([plot.runs.full_name(run) for run in plot.shown_runs])
    facts = " · ".join(filter(None, [devices, plot.subject, _what_is_timed(plot), plot.settings]))
    notices = [wording.CPU_NOTICE] * (not result.device.is_gpu) + [wording.ONCE_NOTICE] * result.once
    revisions = {(case.benchmark, case.revision) for case in plot.cases}
    notices += [wording.REVISION_NOTICE] * (len(revisions) > len(dict(revisions)))
    return [
        *((line, 14, INK) for line in _wrapped(plot.title, width, 0.125)),
        *((line, 9, FAINT) for line in _wrapped(facts, width)),
        *((line, 9, INK) for line in _wrapped(key, width)),
        *((line, 9, ALERT) for notice in notices for line in _wrapped(notice, width)),
    ]


def _legend_rows(legend: Legend, width: float) -> int:
    entry_width = 0.7 + CHARACTER * max(len(label) for _, label in legend)
    return -(-len(legend) // max(1, int(width / entry_width)))


def frame(
    plot: Plot, grid: Grid, legend: Legend, notes: Sequence[str], run_mark: Callable[[int], Artist] | None = None
) -> tuple[Figure, list[Axes]]:
    """A figure with an empty Axes for each panel. `run_mark` gives the look of each overlaid run, for the legend."""
    inner = grid.width - 2 * EDGE
    cell_width = inner / grid.columns
    panel_width = cell_width - grid.left - grid.right
    heading = _heading(plot, inner, grid.key)
    titles = [_wrapped(panel.title, panel_width + grid.title_left + 0.1) for panel in plot.panels]
    footer = textwrap.wrap(" ".join(notes), int(inner / 0.06))

    runs = [(run_mark(run), plot.runs.names[run]) for run in plot.shown_runs] if run_mark and len(plot.runs) > 1 else []
    legends = [(entries, _legend_rows(entries, inner)) for entries in (runs, legend) if entries]
    legend_top = EDGE + sum(points / 50 for _, points, _ in heading) + 0.06
    grid_top = legend_top + sum(0.2 * rows + 0.03 for _, rows in legends) + 0.07
    above = 0.08 + LINE * max(map(len, titles)) + grid.above
    row_heights = [max(grid.heights[first : first + grid.columns]) for first in range(0, len(titles), grid.columns)]
    *row_tops, grid_bottom = accumulate((above + one + grid.below for one in row_heights), initial=grid_top)
    height = grid_bottom + 0.15 * len(footer) + 0.1

    figure = Figure(figsize=(grid.width, height))
    left, top = EDGE / grid.width, EDGE
    for line, points, colour in heading:
        weight = "bold" if points > 9 else "normal"
        figure.text(left, 1 - top / height, line, size=points, color=colour, weight=weight, va="top")
        top += points / 50
    for entries, rows in legends:
        figure.legend(
            [handle for handle, _ in entries],
            [label for _, label in entries],
            loc="upper left",
            bbox_to_anchor=(left, 1 - legend_top / height),
            ncols=-(-len(entries) // rows),
        )
        legend_top += 0.2 * rows + 0.03
    figure.text(left, 1 - grid_bottom / height, "\n".join(footer), size=8, color=FAINT, va="top")

    all_axes = []
    for index, (title, panel_height) in enumerate(zip(titles, grid.heights, strict=True)):
        row, column = divmod(index, grid.columns)
        x = EDGE + column * cell_width + grid.left
        y = row_tops[row] + above + panel_height
        axes = figure.add_axes((x / grid.width, 1 - y / height, panel_width / grid.width, panel_height / height))
        axes.set_title(
            "\n".join(title),
            x=-grid.title_left / panel_width,
            y=1 + grid.above / panel_height,
            weight="bold" if grid.title_left else None,
        )
        all_axes.append(axes)
    return figure, all_axes


def warning_note(plot: Plot, mark: str) -> list[str]:
    return [f"{mark} marks a case with a warning."] * any(case.warnings for case in plot.cases)


def spread_note(plot: Plot) -> list[str]:
    return ["Medians; whiskers, often too short to see, show the spread of the repetitions."] * plot.quantity.is_timed


def whiskers(plot: Plot, panel: Panel) -> dict[Case, tuple[float, float]]:
    """Cut short where one slow repetition would flatten all the bars."""
    limit = LONGEST_WHISKER * max(abs(plot.quantity.value(case)) for case in panel.cases)
    return {case: (low, min(high, limit)) for case in panel.cases for low, high in [plot.quantity.spread(case)]}


def bar_label(plot: Plot, case: Case, whisker_end: float) -> str:
    high = plot.quantity.spread(case)[1]
    cut = f", up to {number(high)}" * (high > whisker_end)
    return number(plot.quantity.value(case)) + cut + " !" * bool(case.warnings)
