"""Error against speed, and the staircase of a ramp."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullLocator

from texbench.frame import ALERT, FAINT, INK, Grid, Legend, frame, usual_grid, warning_note
from texbench.plot import Plot
from texbench.results import Case
from texbench.scales import PLAIN
from texbench.scatter import MARK_POINTS, NOTE, Mark, draw_marks, name_room
from texbench.series import BLUE, GREEN, INDIGO, ORANGE, PINK, RED, SKY, series_of
from texbench.text import counted, shorten

SCALAR_COLOURS = {"unorm8": RED, "snorm8": ORANGE, "unorm16": BLUE, "snorm16": SKY, "f16": GREEN, "f32": PINK}
# Speeds or errors that are nearer to each other than this factor count as equal.
TIE = 1.03
STEPS_IN_SIGHT = 12


def error_of(case: Case) -> float:
    """From linear interpolation in double precision, so that a point read pays for not interpolating."""
    return case.numbers.get("rms_error_from_linear", case.numbers["rms_error"])


def _speed(case: Case) -> float:
    return (case.lookups_per_second or 0) / 1e9


def best_trade_offs(
    cases: Sequence[Case],
    speed: Callable[[Case], float] = _speed,
    error: Callable[[Case], float] = error_of,
    error_tie: float = TIE,
) -> list[Case]:
    """Fastest first: each is clearly slower and clearly more accurate than the one before."""
    best: list[Case] = []
    for case in sorted(cases, key=lambda case: (-speed(case), error(case))):
        if best and error(case) * error_tie >= error(best[-1]):
            continue
        if best and speed(case) * TIE >= speed(best[-1]):
            best.pop()
        best.append(case)
    return best


def _ties(one: Case, other: Case) -> bool:
    return all(max(of(one), of(other)) <= TIE * min(of(one), of(other)) for of in (_speed, error_of))


def _filter(case: Case) -> str:
    return (case.job | case.reading).get("filter", "linear")


def _scalar(case: Case) -> str:
    return case.job["format"].partition("x")[0]


def _mark(colour: str, marker: str, filter_name: str = "linear") -> Line2D:
    mark = Line2D([], [], color=colour, marker=marker, markersize=MARK_POINTS, linestyle="", markerfacecoloralt="white")
    if filter_name == "linear_software":
        mark.set_markerfacecolor("white")
    elif filter_name == "point":
        mark.set_fillstyle("left")
    return mark


def _name(case: Case, cases: list[Case]) -> str:
    name = shorten(f"{case.path} {case.job['format']} {_filter(case)}", 44)
    equals = sum(_ties(case, other) for other in cases if other is not case)
    return name + f"\nand {counted(equals, 'other')} as good" * bool(equals)


def _right_edge(cases: list[Case], panel_points: float) -> float:
    """The speed at which the axis has to end, for each name to fit to the right of its mark."""
    return max(
        _speed(case) / max(1 - name_room(_name(case, cases)) / panel_points, 0.5) for case in best_trade_offs(cases)
    )


def _draw_trade_off(axes: Axes, cases: list[Case], markers: dict[str, str], right_edge: float) -> None:
    errors = list(map(error_of, cases))
    axes.set_yscale("log")
    axes.set_ylim(min(errors) / 4, max(errors) * 12)
    axes.set_xlim(0, right_edge)
    axes.xaxis.set_major_formatter(PLAIN)
    axes.yaxis.set_major_formatter(PLAIN)
    axes.yaxis.set_minor_locator(NullLocator())
    axes.grid()
    if channels := cases[0].job["format"].partition("x")[2]:
        axes.set_title(f"{channels} channels", loc="right", y=1)
    axes.set_xlabel("billion lookups/s (higher is better)")
    unit = shorten(cases[0].metric("rms_error").unit, 24)
    axes.set_ylabel(f"RMS error{f' in {unit}' * bool(unit)} (lower is better)")

    best = best_trade_offs(cases)
    axes.step(list(map(_speed, best)), list(map(error_of, best)), where="post", color="#dddddd", linewidth=2, zorder=1)
    marks = [
        Mark(
            (_speed(case), error_of(case)),
            _mark(SCALAR_COLOURS.get(_scalar(case), INDIGO), markers[case.path], _filter(case)),
            _name(case, cases) if case in best else "",
            bool(case.warnings),
        )
        for case in cases
    ]
    draw_marks(axes, marks)


def draw_trade_offs(plot: Plot) -> Figure:
    markers = {case.path: series.marker for case, series in series_of(plot.cases).items()}
    scalars, filters = (dict.fromkeys(map(word, plot.cases)) for word in (_scalar, _filter))
    legend: Legend = [
        *((Patch(color=SCALAR_COLOURS.get(scalar, INDIGO)), scalar) for scalar in scalars),
        *((_mark(INK, marker), path) for path, marker in markers.items()),
        *((_mark(FAINT, "o", name), name) for name in filters),
    ]
    notes = [
        "Colour is the format, shape the path, and fill the filter. A black ring marks a best trade-off: nothing else "
        "is as fast and more accurate.",
        NOTE,
        "Errors are measured against linear interpolation in double precision, also for point reads.",
    ]
    count = len(plot.panels)
    grid = Grid(min(count, 2), [3.6] * count, width=11 if count > 1 else 9, left=1.05)
    figure, all_axes = frame(plot, grid, legend, notes + warning_note(plot, "A red ring"))
    panel_points = all_axes[0].get_position().width * grid.width * 72
    for axes, panel in zip(all_axes, plot.panels, strict=True):
        _draw_trade_off(
            axes, panel.cases, markers, max(_right_edge(one.cases, panel_points) for one in plot.twins(panel))
        )
    return figure


def _draw_staircase(axes: Axes, case: Case, colour: str) -> None:
    starts, values = case.lists["step_starts"], case.lists["step_values"]
    steps = len(starts) - 1
    # Finer steps than the texture unit's 1/256 are shown over the same stretch as those.
    end = max(starts[min(steps, STEPS_IN_SIGHT)], STEPS_IN_SIGHT / 256)
    shown = max(1, sum(start < end for start in starts))
    if steps == case.numbers.get("positions"):
        # Treads would only show how far apart the reads were.
        axes.plot(starts[:shown], values[:shown], ".", color=colour, markersize=3)
        remark = "no steps: each position\nhas its own value"
    else:
        axes.step([*starts[:shown], end], [*values[:shown], values[shown - 1]], where="post", color=colour)
        remark = f"{counted(steps, 'step')} in all"
    low, high = float(case.job["low"]), float(case.job["high"])
    axes.plot([0, end], [low, low + end * (high - low)], color=FAINT, linewidth=0.8, dashes=(4, 3))
    axes.text(0.03, 0.99, remark, transform=axes.transAxes, va="top", size=8)
    axes.set_xlim(0, end)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PLAIN)
    axes.set_xlabel("from the first texel's centre (texels)")
    axes.set_ylabel("value read")
    axes.set_title("!" * bool(case.warnings), loc="right", y=1, color=ALERT)


def draw_staircases(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    legend = [(Line2D([], [], color=FAINT, linewidth=0.8, dashes=(4, 3)), "double precision")]
    notes = ["The values read between two texels. Of a staircase with many steps, only the first are shown."]
    figure, all_axes = frame(plot, replace(usual_grid(plot), left=0.95), legend, notes + warning_note(plot, "!"))
    for axes, case in zip(all_axes, plot.cases, strict=True):
        _draw_staircase(axes, case, looks[case].colour)
    return figure
