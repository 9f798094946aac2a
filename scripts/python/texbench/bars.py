"""Contenders side by side, for each value of a swept word or for jobs that belong to no sweep."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from texbench import wording
from texbench.frame import ALERT, INK, frame, legend_label, spread_note, usual_grid, warning_note
from texbench.plan import Panel, Plot
from texbench.results import Case
from texbench.scales import value_axis
from texbench.series import Series, series_of
from texbench.text import number, shorten

GROUP_WIDTH = 0.84


def _bar(series: Series, left: float = 0, width: float = 1, height: float = 1) -> Rectangle:
    return Rectangle((left, 0), width, height, facecolor=series.colour, hatch=series.hatch, edgecolor="white", zorder=2)


def _draw_panel(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series], width_inches: float) -> None:
    quantity = plot.quantity
    categories = plot.categories(panel)
    order = list(dict.fromkeys(looks.values()))
    width = min(GROUP_WIDTH / max(map(len, categories.values())), len(categories) / 8)
    upright = width * width_inches / len(categories) < 0.36
    middles = {}
    for index, cases in enumerate(categories.values()):
        for slot, case in enumerate(sorted(cases, key=lambda case: order.index(looks[case]))):
            middles[case] = index + (slot - (len(cases) - 1) / 2) * width

    spreads = [quantity.spread(case) for case in middles]
    values = [end for spread in spreads for end in spread]
    for (case, middle), (_, high) in zip(middles.items(), spreads, strict=True):
        axes.add_artist(_bar(looks[case], middle - width / 2, width, quantity.value(case)))
        axes.text(
            middle,
            high + 0.015 * max(values),
            number(quantity.value(case)) + " !" * bool(case.warnings),
            color=ALERT if case.warnings else INK,
            size=6.5 if upright else 8,
            rotation=90 * upright,
            ha="center",
            va="bottom",
        )
    lows, highs = zip(*spreads, strict=True)
    axes.vlines(list(middles.values()), lows, highs, color=INK, linewidth=1, zorder=3)
    value_axis(axes, [*values, max(values) * (1.08 if upright else 1)])

    room = int(width_inches / len(categories) / 0.055)
    names = ["\n".join(shorten(line, max(room, 12)) for line in name.split("\n")) for name in categories]
    axes.set_xticks(range(len(names)), names, size=8 if plot.key else 7.5)
    axes.set_xlim(-0.5, len(names) - 0.5)
    axes.tick_params(axis="x", length=0)
    axes.set_xlabel(wording.axis_label(plot.plugin, plot.key))


def draw_bars(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    legend = [(_bar(series), legend_label(series, plot)) for series in dict.fromkeys(looks.values())]
    label_lines = max(name.count("\n") + 1 for panel in plot.panels for name in plot.categories(panel))
    grid = usual_grid(plot, below=0.3 + 0.13 * label_lines + 0.2 * bool(plot.key), most_columns=2)
    figure, all_axes = frame(plot, grid, legend, spread_note(plot) + warning_note(plot, "!"))
    for index, (axes, panel) in enumerate(zip(all_axes, plot.panels, strict=True)):
        _draw_panel(axes, plot, panel, looks, axes.get_position().width * grid.width)
        if index % grid.columns == 0:
            axes.set_ylabel(plot.quantity.label)
    return figure
