"""A quantity against a swept number or size."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from texbench import wording
from texbench.frame import ALERT, INK, frame, legend_label, spread_note, usual_grid, warning_note
from texbench.plot import Kind, Panel, Plot
from texbench.results import Case
from texbench.scales import mark_size, number_axis, size_axis, value_axis
from texbench.series import CEILING_STRENGTH, RUN_FILLS, Series, paler, series_of
from texbench.sweeps import grouped, position
from texbench.text import parse_size

# A ceiling far above every case would only flatten the lines.
CEILING_IN_SIGHT = 1.3
TIE_POINTS, RIM_POINTS = 1.5, 2
# A later run's markers stay within those of the first.
LARGEST_MARKER_POINTS, LARGEST_LATER_MARKER_POINTS = 9.5, 5.6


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


def of_run(drawn: Line2D, run: int) -> Line2D:
    """A later run is thinner and lies on top, so that both show where two GPUs agree."""
    drawn.set(fillstyle="left" if RUN_FILLS[run] == "left" else "full", markerfacecoloralt="white")
    drawn.set_markerfacecolor("white" if RUN_FILLS[run] == "none" else drawn.get_color())
    drawn.set(linewidth=0.8 if run else 2.1, markersize=drawn.get_markersize() * (0.75 if run else 1.35))
    drawn.set_zorder(drawn.get_zorder() + 0.1 * run)
    return drawn


def _nest_ties(axes: Axes, lines: list[Line2D], largest_points: float) -> None:
    """Where lines meet, the lower one's markers grow until they show around the upper one's. None is moved."""
    from_top = sorted(lines, key=Line2D.get_zorder)[::-1]
    places = [axes.transData.transform(one.get_xydata()) * 72 / axes.figure.dpi @ [1, 1j] for one in from_top]
    for index, lower in enumerate(from_top):
        for upper, upper_places in zip(from_top[:index], places, strict=False):
            if abs(places[index][:, None] - upper_places).min() < TIE_POINTS:
                needed = min(upper.get_markersize() + RIM_POINTS, largest_points)
                lower.set_markersize(max(lower.get_markersize(), needed))


def _mark_caches(axes: Axes, plot: Plot) -> None:
    devices = {run: plot.runs.results[run].device for run in plot.shown_runs}
    for level, sizes in (
        ("L1", grouped(devices, lambda run: devices[run].l1_bytes)),
        ("L2", grouped(devices, lambda run: devices[run].l2_bytes)),
    ):
        for row, (size_bytes, runs) in enumerate(sizes.items()):
            owners = [plot.runs.names[run] for run in runs] * (len(sizes) > 1)
            mark_size(axes, " ".join([*owners, level]), size_bytes, row, name_at=min(sizes))


def ceilings_in_sight(plot: Plot, panel: Panel) -> dict[Case, float]:
    known = {case: ceiling for case in panel.cases if (ceiling := plot.quantity.ceiling(case))}
    limit = CEILING_IN_SIGHT * max(map(plot.quantity.value, panel.cases))
    is_by_size = plot.key == "footprint" and plot.kind is Kind.LINES
    too_high = {case.path for case in known if known[case] > limit and not is_by_size}
    return {case: ceiling for case, ceiling in known.items() if case.path not in too_high}


def ceiling_notes(plot: Plot) -> list[str]:
    shown = [case for panel in plot.panels for case in ceilings_in_sight(plot, panel)]
    is_measured = any("ceiling_source" in case.resolved for case in shown)
    return [wording.CEILING_NOTE] * bool(shown) + [wording.MEASURED_NOTE] * is_measured


def _draw_panel(axes: Axes, plot: Plot, panel: Panel, looks: dict[Case, Series], most_ticks: int) -> None:
    quantity = plot.quantity
    x_of = {case: position(case, plot.key) or 0 for case in panel.cases}
    ceilings = ceilings_in_sight(plot, panel)
    along = sorted(x_of, key=x_of.__getitem__)
    lines: dict[int, list[Line2D]] = {}
    for (series, run), cases in grouped(along, lambda case: (looks[case], plot.runs.index(case))).items():
        xs = [x_of[case] for case in cases]
        drawn = line(series, xs, [quantity.value(case) for case in cases])
        axes.add_line(of_run(drawn, run) if len(plot.runs) > 1 else drawn)
        lines.setdefault(run, []).append(drawn)
        lows, highs = zip(*map(quantity.spread, cases), strict=True)
        axes.vlines(xs, lows, highs, color=series.colour, linewidth=1)
        if bounded := [case for case in cases if case in ceilings]:
            xs, ys = [x_of[case] for case in bounded], [ceilings[case] for case in bounded]
            colour = paler(series.colour, CEILING_STRENGTH)
            axes.step(xs, ys, where="mid", color=colour, linewidth=4, solid_capstyle="butt", zorder=1)
    if warned := [case for case in panel.cases if case.warnings]:
        xs, ys = [x_of[case] for case in warned], [quantity.value(case) for case in warned]
        axes.plot(xs, ys, "o", markersize=14, markerfacecolor="none", color=ALERT, markeredgewidth=0.8)

    positions = list(x_of.values())
    is_size = min(positions) > 0 and any(parse_size(case.job[plot.key]) for case in panel.cases)
    if is_size:
        size_axis(axes, positions, most_ticks)
    else:
        number_axis(axes, positions, most_ticks)
    value_axis(axes, [*map(quantity.value, panel.cases), *ceilings.values()], may_be_log=is_size)
    axes.autoscale_view()
    for run, of_one_run in lines.items():
        _nest_ties(axes, of_one_run, LARGEST_LATER_MARKER_POINTS if run else LARGEST_MARKER_POINTS)
    if plot.key == "footprint":
        _mark_caches(axes, plot)
    axes.set_xlabel(plot.axis_label(plot.key))


def draw_lines(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    legend = [(line(series, [], []), legend_label(series, plot)) for series in dict.fromkeys(looks.values())]
    if len(plot.runs) > 1:
        for drawn, _ in legend:
            of_run(drawn, 0)
    grid = usual_grid(plot, most_columns=3 if len(plot.runs) == 1 else 2)
    notes = spread_note(plot) + warning_note(plot, "A red ring")
    notes += ceiling_notes(plot)
    figure, all_axes = frame(plot, grid, legend, notes, lambda run: of_run(Line2D([], [], color=INK, marker="o"), run))
    for index, (axes, panel) in enumerate(zip(all_axes, plot.panels, strict=True)):
        _draw_panel(axes, plot, panel, looks, most_ticks={1: 11, 2: 7, 3: 5}[grid.columns])
        if index % grid.columns == 0:
            axes.set_ylabel(plot.quantity.label)
    return figure
