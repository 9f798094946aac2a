"""One job with many contenders: bars from best to worst, with what each costs."""

import textwrap
from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from texbench.about import Caption
from texbench.bars import bar, run_bar
from texbench.frame import ALERT, FAINT, INK, Grid, bar_label, frame, spread_note, warning_note, whiskers
from texbench.plot import Panel, Plot
from texbench.results import Case
from texbench.scales import PLAIN
from texbench.series import Series, series_of
from texbench.sweeps import grouped
from texbench.text import duration, error_text, factor, number, shorten, size

# Any benchmark may report these, and `advise` reads them. A plugin declares the columns of its own.
COMMON_COLUMNS = (
    Caption("max_error", "max error"),
    Caption("setup_ns", "set-up"),
    Caption("extra_bytes", "extra memory"),
)
MOST_COLUMNS = 6
COLUMN_WIDTH = 0.88
LABEL_CHARACTER = 0.06
# In characters. A longer label takes a second line.
WIDEST_LABEL = 70
LINE_HEIGHT = 0.125


def _ranked(plot: Plot, panel: Panel) -> list[list[Case]]:
    """The runs of each contender, in the order of the first run that has it."""
    in_order = sorted(panel.cases, key=plot.runs.index)
    return sorted(grouped(in_order, lambda case: case.name).values(), key=lambda runs: plot.quantity.cost(runs[0]))


def _labels(case: Case, series: Series) -> list[str]:
    """The plugin's words for a contender, on up to three lines, and then its settings."""
    how = case.resolved.get("how", "")
    # Two lines are of like lengths.
    width = WIDEST_LABEL if len(how) <= WIDEST_LABEL else min(len(how) // 2 + 12, WIDEST_LABEL)
    return [*textwrap.wrap(how, width, max_lines=3, placeholder="…"), shorten(series.reading, WIDEST_LABEL)]


def _row_height(plot: Plot, panel: Panel, looks: dict[Case, Series]) -> float:
    lines = max(len(_labels(case, looks[case])) for case in panel.cases)
    return max(0.18 + 0.11 * max(len(plot.shown_runs), 1.3), 0.07 + LINE_HEIGHT * lines)


def _draw_ranking(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series], grid: Grid) -> None:
    quantity, rows, runs = plot.quantity, _ranked(plot, panel), plot.shown_runs
    inch = 1 / (axes.get_position().width * grid.width)
    beside = axes.get_yaxis_transform()
    columns = [(column, 1 + index * COLUMN_WIDTH * inch) for index, column in enumerate(_columns(plot).values(), 1)]
    spreads = whiskers(plot, panel)
    longest = max(high for _, high in spreads.values())
    thickness = (0.62 if len(runs) == 1 else 0.84) / len(runs)
    points = 8 if len(runs) == 1 else 7
    line_step = LINE_HEIGHT / _row_height(plot, panel, looks)
    lines, room = [], 0.0
    for row, cases in enumerate(rows):
        series = looks[cases[0]]
        labels = _labels(cases[0], series)
        place: dict[str, Any] = {"transform": beside, "va": "center", "ha": "right"}
        for index, label in enumerate(labels):
            y = row + (index - (len(labels) - 1) / 2) * line_step
            is_minor = 0 < index == len(labels) - 1
            axes.text(-0.08 * inch, y, label, size=6.5 if is_minor else 8, color=FAINT if is_minor else INK, **place)
        for case in cases:
            run = plot.runs.index(case)
            y = row + (runs.index(run) - (len(runs) - 1) / 2) * thickness
            value, (low, high) = quantity.value(case), spreads[case]
            axes.add_artist(bar(series.colour, "", run, (0, y - 0.46 * thickness, value, 0.92 * thickness)))
            lines.append((y, low, high))
            text = bar_label(plot, case, high)
            text += f" ({factor(case.ratio_to_plain)})" if case.ratio_to_plain else ""
            room = max(room, high / max(1 - (0.1 + LABEL_CHARACTER * 1.1 * len(text)) * inch, 0.3))
            axes.text(high + 0.015 * longest, y, text, size=points, va="center", color=ALERT if case.warnings else INK)
        for column, x in columns:
            cells = dict.fromkeys(
                _cell(column, case.numbers[column.name]) for case in cases if column.name in case.numbers
            )
            axes.text(x, row, "\n".join(cells), size=points, **place)
    for column, x in columns:
        head = shorten(column.title or column.name, 15)
        axes.text(x, -0.6, head, transform=beside, size=7.5, color=FAINT, ha="right", va="bottom")
    ys, lows, highs = zip(*lines, strict=True)
    axes.hlines(ys, lows, highs, color=INK, linewidth=1, zorder=3)
    axes.set_xlim(0, room or 1)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.set_yticks([])
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PLAIN)
    axes.set_xlabel(quantity.label)


def _columns(plot: Plot) -> dict[str, Caption]:
    common = [column for column in COMMON_COLUMNS if any(column.name in case.numbers for case in plot.cases)]
    own = [column for case in plot.cases for column in case.columns]
    return dict(islice({column.name: column for column in common + own}.items(), MOST_COLUMNS))


def _cell(column: Caption, value: float) -> str:
    if column.unit:
        return shorten(f"{number(value)} {column.unit}", 14)
    if column.name.endswith("_error"):
        return error_text(value)
    for suffix, spell in (("_ns", duration), ("_bytes", size)):
        if column.name.endswith(suffix):
            return spell(value) if value else "none"
    return number(value)


def draw_ranking(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    longest = max(len(line) for case in plot.cases for line in _labels(case, looks[case]))
    left = 0.15 + LABEL_CHARACTER * longest
    heights = [_row_height(plot, panel, looks) * (len(_ranked(plot, panel)) + 0.2) for panel in plot.panels]
    grid = Grid(1, heights, left, 0.55, right=0.05 + COLUMN_WIDTH * len(_columns(plot)), title_left=left)
    notes = spread_note(plot) + warning_note(plot, "!")
    if any(case.ratio_to_plain for case in plot.cases):
        notes.append("In brackets is the speed against the best plain load; plain loads are black and grey.")
    if "setup_ns" in _columns(plot):
        notes.append("Errors are shares of the data's range. Set-up is paid once, and is not in the speed.")
    notes += [shorten(column.help, 300) for column in _columns(plot).values() if column.help]
    figure, all_axes = frame(plot, grid, [], notes, run_bar)
    for axes, panel in zip(all_axes, plot.panels, strict=True):
        _draw_ranking(axes, plot, panel, looks, grid)
    return figure
