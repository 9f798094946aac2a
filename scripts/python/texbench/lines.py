"""A quantity against a swept number or size."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from texbench import wording
from texbench.frame import ALERT, frame, legend_label, spread_note, usual_grid, warning_note
from texbench.plan import Panel, Plot, grouped, position
from texbench.results import Case
from texbench.scales import mark_size, number_axis, size_axis, value_axis
from texbench.series import Series, series_of
from texbench.text import parse_size

# A ceiling far above every case would only flatten the lines.
CEILING_IN_SIGHT = 1.3


def line(series: Series, xs: list[float], ys: list[float]) -> Line2D:
    # Contenders often tie. Plain loads lie underneath with larger markers, so that no line hides another.
    depth = {"global": 2, "ldg": 1}.get(series.path, 0)
    return Line2D(
        xs,
        ys,
        color=series.colour,
        marker=series.marker,
        markersize=4.8 + 0.9 * depth if len(xs) <= 24 else 3,
        markerfacecolor="white" if series.dashes else series.colour,
        linestyle=(0, series.dashes) if series.dashes else "-",
        linewidth=1.7,
        zorder=5 - depth,
    )


def _ceilings(plot: Plot, panel: Panel) -> dict[Case, float]:
    known = {case: ceiling for case in panel.cases if (ceiling := plot.quantity.ceiling(case))}
    limit = CEILING_IN_SIGHT * max(map(plot.quantity.value, panel.cases))
    too_high = {case.path for case in known if known[case] > limit and plot.key != "footprint"}
    return {case: ceiling for case, ceiling in known.items() if case.path not in too_high}


def _draw_panel(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series], most_ticks: int) -> None:
    quantity = plot.quantity
    x_of = {case: position(case, plot.key) or 0 for case in panel.cases}
    ceilings = _ceilings(plot, panel)
    for series, cases in grouped(sorted(x_of, key=x_of.__getitem__), looks.__getitem__).items():
        xs = [x_of[case] for case in cases]
        axes.add_line(line(series, xs, [quantity.value(case) for case in cases]))
        lows, highs = zip(*map(quantity.spread, cases), strict=True)
        axes.vlines(xs, lows, highs, color=series.colour, linewidth=1)
        if bounded := [case for case in cases if case in ceilings]:
            xs, ys = [x_of[case] for case in bounded], [ceilings[case] for case in bounded]
            axes.step(xs, ys, where="mid", color=series.colour, linewidth=4, alpha=0.2, solid_capstyle="butt")
    if warned := [case for case in panel.cases if case.warnings]:
        xs, ys = [x_of[case] for case in warned], [quantity.value(case) for case in warned]
        axes.plot(xs, ys, "o", markersize=12, markerfacecolor="none", color=ALERT, markeredgewidth=0.8)

    positions = list(x_of.values())
    is_size = min(positions) > 0 and any(parse_size(case.job[plot.key]) for case in panel.cases)
    if is_size:
        size_axis(axes, positions, most_ticks)
    else:
        number_axis(axes, positions, most_ticks)
    value_axis(axes, [*map(quantity.value, panel.cases), *ceilings.values()], may_be_log=is_size)
    if plot.key == "footprint":
        mark_size(axes, "L1", plot.result.device.l1_bytes)
        mark_size(axes, "L2", plot.result.device.l2_bytes)
    axes.set_xlabel(wording.axis_label(plot.plugin, plot.key))


def draw_lines(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    legend = [(line(series, [], []), legend_label(series, plot)) for series in dict.fromkeys(looks.values())]
    grid = usual_grid(plot)
    notes = spread_note(plot) + warning_note(plot, "A red ring")
    if any(_ceilings(plot, panel) for panel in plot.panels):
        notes.append("A pale band is the ceiling of the path of its colour.")
    figure, all_axes = frame(plot, grid, legend, notes)
    for index, (axes, panel) in enumerate(zip(all_axes, plot.panels, strict=True)):
        _draw_panel(axes, plot, panel, looks, most_ticks={1: 11, 2: 7, 3: 5}[grid.columns])
        if index % grid.columns == 0:
            axes.set_ylabel(plot.quantity.label)
    return figure
