"""Contenders side by side, for each value of a swept word or for jobs that belong to no sweep."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from texbench.frame import (
    ALERT,
    INK,
    Grid,
    bar_label,
    frame,
    legend_label,
    spread_note,
    usual_grid,
    warning_note,
    whiskers,
)
from texbench.lines import ceiling_notes, ceilings_in_sight
from texbench.plot import Panel, Plot
from texbench.results import Case
from texbench.scales import value_axis
from texbench.series import CEILING_STRENGTH, RUN_STRENGTHS, Series, paler, series_of
from texbench.text import listed, shorten

GROUP_WIDTH = 0.84
# With more, a bar is narrower than its label.
MOST_IN_HALF_WIDTH = 28
POINTS_A_CHARACTER = 4.2
BAND_POINTS = 3


def bar(colour: str, hatch: str = "", run: int = 0, box: tuple[float, float, float, float] = (0, 0, 1, 1)) -> Rectangle:
    """`box` is left, bottom, width and height. A later run is paler, inside an outline of the path's colour."""
    face, edge = paler(colour, RUN_STRENGTHS[run]), colour if run else "white"
    return Rectangle(box[:2], *box[2:], facecolor=face, hatch=hatch, edgecolor=edge, linewidth=0.6, zorder=2)


def run_bar(run: int) -> Rectangle:
    return bar(INK, run=run)


def run_note(plot: Plot) -> list[str]:
    names = listed([plot.runs.names[run] for run in plot.shown_runs])
    return [f"A contender's bars are of {names} in that order, each paler than the last."] * (len(plot.shown_runs) > 1)


def _draw_panel(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series], width_inches: float) -> None:
    quantity = plot.quantity
    categories = plot.categories(panel)
    order = list(dict.fromkeys(looks.values()))
    width = min(GROUP_WIDTH / max(map(len, categories.values())), len(categories) / 8)
    upright = width * width_inches / len(categories) < 0.36
    middles = {}
    for index, cases in enumerate(categories.values()):
        for slot, case in enumerate(sorted(cases, key=lambda case: (order.index(looks[case]), plot.runs.index(case)))):
            middles[case] = index + (slot - (len(cases) - 1) / 2) * width

    spreads = list(map(whiskers(plot, panel).__getitem__, middles))
    values = [end for spread in spreads for end in spread]
    ceilings = ceilings_in_sight(plot, panel)
    labels = {case: bar_label(plot, case, high) for case, (_, high) in zip(middles, spreads, strict=True)}
    heights = {case: POINTS_A_CHARACTER * len(label) if upright else 9 for case, label in labels.items()}
    # The axis leaves room above the highest bar or band for the tallest label.
    panel_points = axes.bbox.height * 72 / axes.figure.dpi
    top = max([*values, *ceilings.values()]) / max(1 - (max(heights.values()) + 6) / panel_points, 0.5)
    value_axis(axes, [*values, *ceilings.values()])
    axes.set_ylim(top=max(top, axes.get_ylim()[1]))
    point = (axes.get_ylim()[1] - axes.get_ylim()[0]) / panel_points
    for (case, middle), (_, high) in zip(middles.items(), spreads, strict=True):
        box = (middle - 0.46 * width, 0, 0.92 * width, quantity.value(case))
        axes.add_artist(bar(looks[case].colour, looks[case].hatch, plot.runs.index(case), box))
        bottom = high + 2 * point
        # A label with no room below its ceiling's band goes above it.
        if case in ceilings and ceilings[case] < bottom + (heights[case] + BAND_POINTS) * point:
            bottom = max(bottom, ceilings[case] + BAND_POINTS * point)
        axes.text(
            middle,
            bottom,
            labels[case],
            color=ALERT if case.warnings else INK,
            size=6.5 if upright else 8,
            rotation=90 * upright,
            ha="center",
            va="bottom",
        )
    lefts, rights = ([middles[case] + side * width / 2 for case in ceilings] for side in (-1, 1))
    colours = [paler(looks[case].colour, CEILING_STRENGTH) for case in ceilings]
    axes.hlines(list(ceilings.values()), lefts, rights, colors=colours, linewidth=BAND_POINTS, zorder=1)
    lows, highs = zip(*spreads, strict=True)
    axes.vlines(list(middles.values()), lows, highs, color=INK, linewidth=1, zorder=3)

    room = int(width_inches / len(categories) / 0.055)
    names = ["\n".join(shorten(line, max(room, 12)) for line in name.split("\n")) for name in categories]
    axes.set_xticks(range(len(names)), names, size=8 if plot.key else 7.5)
    axes.set_xlim(-0.5, len(names) - 0.5)
    axes.tick_params(axis="x", length=0)
    axes.set_xlabel(plot.axis_label(plot.key))


def draw_bars(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    legend = [
        (bar(series.colour, series.hatch), legend_label(series, plot)) for series in dict.fromkeys(looks.values())
    ]
    label_lines = max(name.count("\n") + 1 for panel in plot.panels for name in plot.categories(panel))
    grid = usual_grid(plot, below=0.3 + 0.13 * label_lines + 0.2 * bool(plot.key), most_columns=2)
    all_groups = [plot.categories(panel).values() for panel in plot.panels]
    if max(len(groups) * max(map(len, groups)) for groups in all_groups) > MOST_IN_HALF_WIDTH:
        grid = Grid(1, [2.6] * len(plot.panels), below=grid.below)
    notes = run_note(plot) + spread_note(plot) + warning_note(plot, "!")
    notes += ceiling_notes(plot)
    figure, all_axes = frame(plot, grid, legend, notes, run_bar)
    for index, (axes, panel) in enumerate(zip(all_axes, plot.panels, strict=True)):
        _draw_panel(axes, plot, panel, looks, axes.get_position().width * grid.width)
        if index % grid.columns == 0:
            axes.set_ylabel(plot.quantity.label)
    return figure
