"""A coloured table of contenders by the values of a parameter."""

from dataclasses import dataclass, replace
from itertools import product

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from texbench import wording
from texbench.frame import CHARACTER, EDGE, INK, Grid, frame, warning_note
from texbench.plot import Panel, Plot
from texbench.results import Case
from texbench.series import Series, series_of
from texbench.text import number, shorten

CELL_WIDTH, CELL_HEIGHT = 0.42, 0.22
MOST_COLUMNS = 16


@dataclass(frozen=True)
class Table:
    rows: list[str]
    columns: list[str]
    cells: dict[tuple[int, int], Case]

    def transposed(self) -> "Table":
        rows = [name.replace("\n", " ") for name in self.columns]
        columns = [name.replace(" · ", " ").replace(" ", "\n") for name in self.rows]
        return Table(rows, columns, {(column, row): case for (row, column), case in self.cells.items()})


def _table(plot: Plot, panel: Panel, looks: dict[Case, Series]) -> Table:
    """The runs of one contender have neighbouring rows."""
    row_of = {case: (looks[case], plot.runs.index(case)) for case in panel.cases}
    present = set(row_of.values())
    rows = [row for row in product(dict.fromkeys(looks.values()), plot.shown_runs) if row in present]
    names = [series.label + f" · {plot.runs.names[run]}" * (len(plot.runs) > 1) for series, run in rows]
    categories = plot.categories(panel)
    cells = {(rows.index(row_of[case]), i): case for i, cases in enumerate(categories.values()) for case in cases}
    return Table(names, [shorten(name, 80) for name in categories], cells)


def _draw_table(axes: Axes, plot: Plot, table: Table, slanted: bool, shares: bool) -> None:
    values = np.full((len(table.rows), len(table.columns)), np.nan)
    for place, case in table.cells.items():
        values[place] = plot.quantity.value(case)
    scale = Normalize(min(0, np.nanmin(values)), np.nanmax(values))
    colours = matplotlib.colormaps["viridis" if plot.quantity.is_rate else "viridis_r"]
    axes.pcolormesh(np.ma.masked_invalid(values), cmap=colours, norm=scale, edgecolors="white", linewidth=0.5)
    for (row, column), case in table.cells.items():
        value = float(values[row, column])
        is_light = scale(value) > 0.6 if plot.quantity.is_rate else scale(value) < 0.4
        text = number(value) + "!" * bool(case.warnings)
        if shares and case.fraction_of_ceiling:
            text += f" ({case.fraction_of_ceiling:.0%})"
        axes.text(column + 0.5, row + 0.5, text, size=7.5, color=INK if is_light else "white", ha="center", va="center")
    axes.set_yticks(np.arange(len(table.rows)) + 0.5, table.rows)
    contenders = [name.rpartition(" · ")[0] for name in table.rows]
    firsts = [row for row in range(1, len(contenders)) if contenders[row] != contenders[row - 1]]
    axes.hlines(firsts, 0, len(table.columns), color="white", linewidth=3)
    slant = {"rotation": 50, "ha": "left", "rotation_mode": "anchor"} if slanted else {}
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.set_xticks(np.arange(len(table.columns)) + 0.5, table.columns, minor=False, **slant)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _longest_line(names: list[str]) -> int:
    return max(len(line) for name in names for line in name.split("\n"))


def draw_heat(plot: Plot) -> Figure:
    looks = series_of(plot.cases)
    tables = [_table(plot, panel, looks) for panel in plot.panels]
    transposed = any(len(table.columns) > max(MOST_COLUMNS, len(table.rows)) for table in tables)
    if transposed:
        tables = [table.transposed() for table in tables]

    count = max(len(table.columns) for table in tables)
    names = [name for table in tables for name in table.columns]
    left = 0.1 + 0.9 * CHARACTER * _longest_line([name for table in tables for name in table.rows])
    needed = left + 0.15 + CELL_WIDTH * count
    width = max(9 if len(tables) == 1 else 11, needed + 2 * EDGE)
    columns = max(1, min(len(tables), 3, int((width - 2 * EDGE) / needed)))
    name_width = 0.85 * CHARACTER * _longest_line(names)
    cell_width = ((width - 2 * EDGE) / columns - left - 0.15) / count
    slanted = name_width > cell_width
    if slanted:
        # Several slanted lines would run into the next column's.
        tables = [replace(table, columns=[name.replace("\n", " ") for name in table.columns]) for table in tables]
        names = [name for table in tables for name in table.columns]
        name_width = 0.85 * CHARACTER * _longest_line(names)
    shares = cell_width > 0.8 and any(case.about.peak_rate and case.fraction_of_ceiling for case in plot.cases)
    above = (
        0.05
        + 0.2 * bool(plot.key and not transposed)
        + 0.14 * max(name.count("\n") + 1 for name in names)
        + 0.8 * name_width * slanted
    )
    rows = max(len(table.rows) for table in tables)
    cell_height = CELL_HEIGHT if rows > 8 else 0.32
    key = f"Numbers are {plot.quantity.label}." + " A percentage is the share of that path's ceiling." * shares
    right = 0.15 + min(0.55 * name_width, 1.2) * slanted
    heights = [cell_height * len(table.rows) for table in tables]
    grid = Grid(columns, heights, left, 0.2, width, right, key=key, above=above)

    notes = ["Yellow is the best of its panel; a blank was not measured."]
    is_over = shares and any((case.fraction_of_ceiling or 0) >= 1.005 for case in plot.cases)
    notes += ["A share over 100% is faster than the ceiling predicts."] * is_over
    notes += [wording.MEASURED_NOTE] * (shares and any("ceiling_source" in case.resolved for case in plot.cases))
    figure, all_axes = frame(plot, grid, [], notes + warning_note(plot, "!"))
    for axes, table in zip(all_axes, tables, strict=True):
        _draw_table(axes, plot, table, slanted, shares)
        if not transposed:
            axes.set_xlabel(plot.axis_label(plot.key))
    return figure
