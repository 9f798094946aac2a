"""Finds what overlaps or is cut off in a figure, from the boxes that matplotlib gives its texts and marks."""

import re
from itertools import combinations

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from texbench.bars import BAND_POINTS
from texbench.draw import STYLE

DPI = 144
# A text's box has room for accents and descenders, so boxes may touch where the letters don't.
SLACK_POINTS = 0.75


class _Recorder(RendererAgg):
    """Keeps the outline of each line of text that is really drawn, and draws no letters."""

    def __init__(self, *size):
        super().__init__(*size)
        self.texts = []

    def draw_text(self, gc, x, y, s, prop, angle, ismath=False, mtext=None):
        width, height, descent = self.get_text_width_height_descent(s, prop, ismath)
        slack = self.points_to_pixels(SLACK_POINTS)
        left, right, low, high = 0, width, slack - descent, height - descent - slack
        corners = np.array([complex(*one) for one in ((left, low), (right, low), (right, high), (left, high))])
        corners = corners * np.exp(1j * np.radians(angle)) + complex(x, self.height - y)
        if s.strip():
            self.texts.append((s, Path([(one.real, one.imag) for one in [*corners, corners[0]]])))


def _meet(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def marks_of(figure):
    """The centre and the radius, in pixels, of every marker."""
    return [
        (centre, line.get_markersize() / 2 * figure.dpi / 72)
        for axes in figure.axes
        for line in axes.lines
        if line.get_marker() not in ("None", "")
        for centre in line.get_transform().transform(line.get_xydata())
    ]


def bands_of(figure):
    """The boxes of the pale bands above bars."""
    return [
        Bbox(lines.get_transform().transform(ends)).padded(-1, BAND_POINTS / 2 * figure.dpi / 72)
        for axes in figure.axes
        for lines in axes.collections
        if isinstance(lines, LineCollection) and axes.patches and lines.get_zorder() == 1
        for ends in lines.get_segments()
    ]


def faults_of(draw):
    """Texts that are cut short, have an exponent, or cross the figure's edge, another text, a mark or a band."""
    with matplotlib.style.context(["default", STYLE]):
        figure = draw()
        figure.set_dpi(DPI)
        recorder = _Recorder(*map(int, figure.bbox.size), DPI)
        figure.draw(recorder)
    texts = [
        (text, one, [*one.vertices.min(0).tolist(), *one.vertices.max(0).tolist()]) for text, one in recorder.texts
    ]
    width, height = figure.bbox.size
    faults = [f"cut off: {text}" for text, _, box in texts if min(*box[:2], width - box[2], height - box[3]) < 0]
    faults += [f"unplain: {text}" for text, _, _ in texts if re.search(r"…|\de[-+]\d", text)]
    for band in bands_of(figure):
        faults += [f"{text} overlaps a band" for text, _, box in texts if _meet(band.extents, box)]
    for (one, outline, a), (other, second, b) in combinations(texts, 2):
        if _meet(a, b) and outline.intersects_path(second):
            faults.append(f"{one} overlaps {other}")
    if marks := marks_of(figure):
        centres, radii = map(np.array, zip(*marks, strict=True))
        for text, _, box in texts:
            distances = np.hypot(*(centres - np.clip(centres, box[:2], box[2:])).T)
            if any(distances < radii):
                faults.append(f"{text} overlaps a mark")
    return faults
