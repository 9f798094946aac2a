"""Axes with plain numbers and sizes on them, where Matplotlib would write powers."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from texbench.frame import FAINT
from texbench.text import decimal, size

PLAIN = FuncFormatter(lambda value, _: decimal(value, 10))


def size_axis(axes: Axes, sizes_bytes: Sequence[float], most_ticks: int) -> None:
    low, high = math.floor(math.log2(min(sizes_bytes))), math.ceil(math.log2(max(sizes_bytes)))
    step = -(-(high - low + 1) // most_ticks)
    ticks = [2.0**power for power in range(low, high + 1, step)]
    axes.set_xscale("log", base=2)
    axes.set_xticks(ticks, [size(tick) for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlim(min(sizes_bytes) / 1.5, max(sizes_bytes) * 1.5)


def number_axis(axes: Axes, positions: Sequence[float], most_ticks: int) -> None:
    """Logarithmic if the values were swept by a factor, with a linear stretch for a zero among them."""
    values = sorted(set(positions))
    positive = [value for value in values if value > 0]
    by_factor = (
        len(positive) >= 3 and positive[-1] >= 8 * positive[0] and positive[len(positive) // 2] < 0.4 * values[-1]
    )
    if by_factor and values[0] > 0:
        axes.set_xscale("log", base=2)
    elif by_factor and values[0] == 0:
        axes.set_xscale("symlog", base=2, linthresh=positive[0], linscale=0.5)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(PLAIN)

    places = axes.xaxis.get_transform().transform(values).ravel()
    room = (places[-1] - places[0]) / (1.6 * most_ticks)
    kept = [0]
    for index in range(1, len(values)):
        if places[index] - places[kept[-1]] >= room:
            kept.append(index)
    axes.set_xticks([values[index] for index in kept])


def value_axis(axes: Axes, values: Sequence[float], may_be_log: bool = False) -> None:
    """From zero, so that heights compare; logarithmic only where that would flatten the smaller values."""
    low, high = min(values), max(values)
    if may_be_log and low > 0 and high > 8 * low:
        axes.set_yscale("log")
        axes.set_ylim(low / 1.4, high * 1.6)
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
        axes.yaxis.set_minor_locator(NullLocator())
    else:
        axes.set_ylim(min(0, 1.12 * low), max(0, 1.12 * high) or 1)
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PLAIN)
    axes.grid(axis="y")


def mark_size(axes: Axes, name: str, size_bytes: float, row: int = 0, name_at: float = 0) -> None:
    """The name ends at the line, or at the size `name_at` where it would otherwise cross another line."""
    low, high = axes.get_xlim()
    if low < size_bytes < high:
        axes.axvline(size_bytes, color=FAINT, linewidth=0.8, dashes=(4, 3), zorder=1)
        axes.annotate(
            f"{name} {size(size_bytes)}",
            (name_at if name_at > low else size_bytes, 1),
            xycoords=("data", "axes fraction"),
            xytext=(-3, -1 - 10 * row),
            textcoords="offset points",
            ha="right",
            va="top",
            size=8,
            color=FAINT,
        )
