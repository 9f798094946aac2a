"""The largest error of each of a job's contenders, against its speed."""

import math
import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator

from texbench.errors import best_trade_offs
from texbench.frame import Grid, frame, warning_note
from texbench.plot import Panel, Plot
from texbench.quantity import ROUNDING_ERROR
from texbench.results import Case
from texbench.scales import PLAIN
from texbench.scatter import MARK_POINTS, NOTE, Mark, draw_marks
from texbench.series import Series, series_of
from texbench.text import decimal, shorten

# The largest of many errors is partly chance.
ERROR_TIE = 2


def _look(series: Series) -> Line2D:
    return Line2D([], [], color=series.colour, marker=series.marker, markersize=MARK_POINTS, linestyle="")


def _draw_panel(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series]) -> None:
    quantity = plot.quantity
    errors = {case: case.numbers["max_error"] for case in panel.cases}
    powers = [math.log10(error) for error in errors.values() if error > 0] or [math.log10(ROUNDING_ERROR)]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    ticks = {
        float(power): f"{decimal(10.0**power * 100, 1)}%" for power in range(high, low - 1, -1 - (high - low) // 8)
    }
    # A logarithm has no place for zero, so exact results get a line of their own below the rest.
    exact = low - max(1, (high - low) / 6)
    if min(errors.values()) <= 0:
        ticks[exact] = "exact"
    longest = max(quantity.value(case) for twin in plot.twins(panel) for case in twin.cases) or 1
    axes.set(xlim=(0, 1.9 * longest), ylim=(min(low, *ticks) - 0.4, high + 0.3))
    axes.set(xlabel=quantity.label, ylabel="max error (lower is better)")
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PLAIN)
    axes.grid()

    speed = quantity.value if quantity.is_rate else lambda case: 1 / (quantity.value(case) or math.inf)
    best = best_trade_offs(
        panel.cases, speed, lambda case: errors[case] and max(errors[case], ROUNDING_ERROR), ERROR_TIE
    )
    marks = [
        Mark(
            (quantity.value(case), math.log10(errors[case]) if errors[case] > 0 else exact),
            _look(looks[case]),
            textwrap.fill(looks[case].label, 28) if case in best else "",
            bool(case.warnings),
        )
        for case in sorted(panel.cases, key=quantity.cost)
    ]
    draw_marks(axes, marks)


def draw_job_errors(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    paths = {series.path or series.label: series for series in looks.values()}
    legend = [(_look(series), shorten(path, 40)) for path, series in paths.items()]
    notes = [
        "Each mark is a contender. A black ring and a name mark a best trade-off: nothing else is as fast and "
        "clearly more accurate.",
        NOTE,
        "Errors are shares of the data's range.",
        *warning_note(plot, "A red ring"),
    ]
    count = len(plot.panels)
    grid = Grid(min(count, 2), [2.4] * count, left=1.05, width=11 if count > 1 else 9)
    figure, all_axes = frame(plot, grid, legend, notes)
    for axes, panel in zip(all_axes, plot.panels, strict=True):
        _draw_panel(axes, plot, panel, looks)
    return figure
