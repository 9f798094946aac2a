"""One job with many contenders: bars from best to worst with what each costs, and its error against its speed."""

import math
from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator

from texbench.about import Caption
from texbench.bars import bar, run_bar
from texbench.errors import best_trade_offs
from texbench.frame import ALERT, FAINT, INK, Grid, bar_label, frame, spread_note, warning_note, whiskers
from texbench.plot import Panel, Plot
from texbench.quantity import ROUNDING_ERROR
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
# A longer label is set smaller.
WIDEST_LABEL, LONGEST_LABEL = 70, 100
# The largest of many errors is partly chance.
ERROR_TIE = 2


def _ranked(plot: Plot, panel: Panel) -> list[list[Case]]:
    """The runs of each contender, in the order of the first run that has it."""
    in_order = sorted(panel.cases, key=plot.runs.index)
    return sorted(grouped(in_order, lambda case: case.name).values(), key=lambda runs: plot.quantity.cost(runs[0]))


def _labels(case: Case, series: Series) -> list[str]:
    return [shorten(line, LONGEST_LABEL) for line in (case.resolved.get("how"), series.reading) if line]


def _draw_ranking(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series], grid: Grid) -> None:
    quantity, rows, runs = plot.quantity, _ranked(plot, panel), plot.shown_runs
    inch = 1 / (axes.get_position().width * grid.width)
    beside = axes.get_yaxis_transform()
    columns = [(column, 1 + index * COLUMN_WIDTH * inch) for index, column in enumerate(_columns(plot).values(), 1)]
    spreads = whiskers(plot, panel)
    longest = max(high for _, high in spreads.values())
    thickness = (0.62 if len(runs) == 1 else 0.84) / len(runs)
    points = 8 if len(runs) == 1 else 7
    lines, room = [], 0.0
    for row, cases in enumerate(rows):
        series = looks[cases[0]]
        first, *rest = _labels(cases[0], series)
        place: dict[str, Any] = {"transform": beside, "va": "center", "ha": "right"}
        axes.text(-0.08 * inch, row - 0.18 * len(rest), first, size=min(8, 8 * WIDEST_LABEL / len(first)), **place)
        for line in rest:
            axes.text(-0.08 * inch, row + 0.22, line, size=6.5, color=FAINT, **place)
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
    left = 0.15 + LABEL_CHARACTER * min(longest, WIDEST_LABEL)
    row_height = 0.18 + 0.11 * max(len(plot.shown_runs), 1.3)
    heights = [row_height * (len(_ranked(plot, panel)) + 0.2) for panel in plot.panels]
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


def _mark(series: Series, x: list[float], y: list[float]) -> Line2D:
    return Line2D(x, y, color=series.colour, marker=series.marker, markersize=6, linestyle="", zorder=3)


def _draw_errors(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series]) -> None:
    quantity = plot.quantity
    errors = {case: case.numbers["max_error"] for case in panel.cases}
    powers = [math.log10(error) for error in errors.values() if error > 0]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    ticks = {float(power): error_text(10.0**power) for power in range(high, low - 1, -1 - (high - low) // 8)}
    # A logarithm has no place for zero, so exact results get a line of their own below the rest.
    exact = low - max(1, (high - low) / 6)
    if len(powers) < len(errors):
        ticks[exact] = "exact"
    place = {case: (quantity.value(case), math.log10(error) if error > 0 else exact) for case, error in errors.items()}
    for case, (x, y) in place.items():
        axes.add_line(_mark(looks[case], [x], [y]))

    bottom, top = min(low, *ticks) - 0.4, high + 0.2
    longest = max(x for x, _ in place.values()) or 1
    speed = quantity.value if quantity.is_rate else lambda case: 1 / (quantity.value(case) or math.inf)
    best = best_trade_offs(
        panel.cases, speed, lambda case: errors[case] and max(errors[case], ROUNDING_ERROR), ERROR_TIE
    )
    label_y = math.inf
    for case in best:
        x, y = place[case]
        label_y = min(y, label_y - 0.06 * (top - bottom))
        label_x = max(
            place[other][0]
            for other in panel.cases
            if abs(place[other][1] - label_y) < 0.04 * (top - bottom) or other is case
        )
        label_x += 0.08 * longest
        axes.text(label_x + 0.01 * longest, label_y, shorten(looks[case].reading, 44), size=7, va="center")
        axes.plot([x, label_x], [y, label_y], color=FAINT, linewidth=0.5, zorder=2)
        axes.plot([x], [y], "o", markersize=13, markerfacecolor="none", color=INK, markeredgewidth=0.8)
    if warned := [place[case] for case in panel.cases if case.warnings]:
        axes.plot(
            *zip(*warned, strict=True), "o", markersize=16, markerfacecolor="none", color=ALERT, markeredgewidth=0.8
        )
    axes.set(xlim=(0, 1.9 * longest), ylim=(bottom, top), xlabel=quantity.label, ylabel="max error (lower is better)")
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PLAIN)
    axes.grid()


def draw_job_errors(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    paths = {series.path or series.label: series for series in looks.values()}
    legend = [(_mark(series, [], []), shorten(path, 40)) for path, series in paths.items()]
    notes = [
        "Each mark is a contender. A black ring and a name mark a best trade-off: nothing else is as fast and "
        "clearly more accurate. Errors are shares of the data's range.",
        *warning_note(plot, "A red ring"),
    ]
    count = len(plot.panels)
    grid = Grid(min(count, 2), [2.4] * count, left=1.05, width=11 if count > 1 else 9)
    figure, all_axes = frame(plot, grid, legend, notes)
    for axes, panel in zip(all_axes, plot.panels, strict=True):
        _draw_errors(axes, plot, panel, looks)
    return figure
