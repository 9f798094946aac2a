"""Draws the marks of a scatter plot and their names so that none hides another.

A mark stays on its value if there is room. Otherwise it stands aside, and a line ties it to a dot on its value.
Places are complex numbers, in points from the figure's corner.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from texbench.frame import ALERT, FAINT, INK

NOTE = "A mark that would hide another stands aside: its line leads to a small dot at its true value."
MARK_POINTS, BEST_RING_POINTS, WARNING_RING_POINTS, NAME_POINTS = 6, 12, 15, 7.5
GAP = 0.8

Places = NDArray[np.complex128]
# Nearest first, and far enough for the line to show.
STEPS: Places = np.outer(np.arange(13, 90, 3.5), np.exp(2j * np.pi * np.arange(36) / 36)).ravel()


@dataclass(frozen=True)
class Mark:
    """`look` has the marker and the colour, and no data yet. A mark with a name is a best one, and gets a ring."""

    value: tuple[float, float]
    look: Line2D
    name: str = ""
    has_warning: bool = False

    @property
    def radius(self) -> float:
        """A square's corners reach beyond its size."""
        return max(1.25 * MARK_POINTS, BEST_RING_POINTS * bool(self.name), WARNING_RING_POINTS * self.has_warning) / 2


class _Room:
    """What is taken in a panel, as boxes with round corners: a mark is all corner, and a name has none."""

    def __init__(self, low: complex, high: complex) -> None:
        self.low, self.high = low, high
        self.taken: list[tuple[complex, complex, float]] = []

    def take(self, centre: complex, half: complex = 0, radius: float = 0) -> None:
        self.taken.append((centre, half, radius))

    def hits(self, places: Places, half: complex = 0, radius: float = 0) -> NDArray[np.int64]:
        count = np.zeros(places.shape, np.int64)
        for centre, other_half, other_radius in self.taken:
            apart, reach = places - centre, half + other_half
            across, up = np.maximum(abs(apart.real) - reach.real, 0), np.maximum(abs(apart.imag) - reach.imag, 0)
            count += np.hypot(across, up) < radius + other_radius + GAP
        return count

    def choose(self, places: Places, costs: NDArray[np.float64], half: complex = 0, radius: float = 0) -> complex:
        """The cheapest place that is free and within the panel, or else the least bad one."""
        low, high = places - half - self.low, self.high - half - places
        is_outside = np.minimum.reduce([low.real, low.imag, high.real, high.imag]) < radius
        place = complex(places[np.argmin(costs + 1e4 * self.hits(places, half, radius) + 1e3 * is_outside)])
        self.take(place, half, radius)
        return place

    def crossings(self, start: complex, steps: Places) -> NDArray[np.float64]:
        """How much of a line from `start` would be hidden, from 0 to 1."""
        return np.asarray((self.hits(start + np.outer(steps, [0.4, 0.6, 0.8])) > 0).mean(axis=1), np.float64)


def _half_size(name: str) -> complex:
    font, lines = FontProperties(size=NAME_POINTS), name.split("\n")
    width = max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines)
    return complex(0.52 * width, 0.6 * NAME_POINTS * len(lines))


def name_room(name: str) -> float:
    """The points that a name needs beside its mark."""
    return 2 * _half_size(name).real + 20


def _stand_aside(room: _Room, value: complex, radius: float) -> complex:
    """To the left by choice, so that it looks no faster than it is. A step up or down looks like a large change."""
    costs = abs(STEPS) + 0.2 * abs(STEPS.imag) + 0.3 * np.maximum(STEPS.real, 0) + 24 * room.crossings(value, STEPS)
    place = room.choose(value + STEPS, costs, radius=radius)
    for share in (0.5, 0.75):  # keeps later marks off its line
        room.take(value + share * (place - value))
    return place


def _name_place(room: _Room, mark: complex, half: complex) -> tuple[complex, complex]:
    """The middle of a name, and of its end that faces the mark. To the right by choice, where nothing is as good."""
    to_middle = np.where(STEPS.real < 0, -half.real, half.real)
    costs = abs(STEPS) + 0.5 * abs(STEPS.imag) + 40 * (STEPS.real < 0) + 24 * room.crossings(mark, STEPS)
    middle = room.choose(mark + STEPS + to_middle, costs, half)
    return middle, middle - half.real * (-1 if middle.real < mark.real else 1)


def draw_marks(axes: Axes, marks: Sequence[Mark]) -> None:
    """The axes must have their scales and limits by now."""
    in_points = Affine2D().scale(72 / axes.figure.dpi)
    to_points = axes.transData + in_points
    to_data = to_points.inverted()

    def data(place: complex) -> tuple[float, float]:
        x, y = to_data.transform((place.real, place.imag))
        return x, y

    marks = sorted(marks, key=lambda mark: not mark.name)
    values = [complex(*to_points.transform(mark.value)) for mark in marks]
    room = _Room(*(complex(*corner) for corner in in_points.transform(axes.bbox.get_points())))
    crowded = []
    for index, (mark, value) in enumerate(zip(marks, values, strict=True)):
        if room.hits(np.array([value]), radius=mark.radius).any():
            crowded.append(index)
        else:
            room.take(value, radius=mark.radius)
    for index in crowded:
        room.take(values[index], radius=1)

    shown, ties, pointers = [mark.value for mark in marks], [], []
    for index, mark in enumerate(marks):
        place = values[index]
        if index in crowded:
            place = _stand_aside(room, place, mark.radius)
            shown[index] = data(place)
            ties.append((mark.value, shown[index]))
        mark.look.set(data=([shown[index][0]], [shown[index][1]]), markersize=MARK_POINTS, zorder=3)
        axes.add_line(mark.look)
        if mark.name:
            middle, end = _name_place(room, place, _half_size(mark.name))
            offset, side = end - place, "left" if middle.real > end.real else "right"
            axes.annotate(
                mark.name,
                shown[index],
                (offset.real, offset.imag),
                textcoords="offset points",
                ha=side,
                va="center",
                size=NAME_POINTS,
            )
            direction = offset / abs(offset)
            pointers.append((data(place + mark.radius * direction), data(end - 1.5 * direction)))

    axes.add_collection(LineCollection(pointers, colors=INK, linewidths=0.5, zorder=2), autolim=False)
    axes.add_collection(LineCollection(ties, colors=FAINT, linewidths=0.5, zorder=2, label="ties"), autolim=False)
    if ties:
        xs, ys = zip(*(value for value, _ in ties), strict=True)
        axes.scatter(xs, ys, 4, INK, edgecolors="white", linewidths=0.3, zorder=4)
    for is_ringed, colour, points in (
        ([bool(mark.name) for mark in marks], INK, BEST_RING_POINTS),
        ([mark.has_warning for mark in marks], ALERT, WARNING_RING_POINTS),
    ):
        centres = np.reshape(shown, (-1, 2))[is_ringed].T
        axes.plot(*centres, "o", markersize=points, markerfacecolor="none", color=colour, markeredgewidth=0.8)
