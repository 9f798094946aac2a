"""Turns a planned plot into images."""

import io
import warnings
from collections.abc import Sequence

import matplotlib.style

from texbench.accuracy import draw_staircases, draw_trade_offs
from texbench.bars import draw_bars
from texbench.frame import FAINT, INK
from texbench.heat import draw_heat
from texbench.latency import draw_cache_sizes, draw_neighbours
from texbench.lines import draw_lines
from texbench.plan import Kind, Plot

DRAWERS = {
    Kind.LINES: draw_lines,
    Kind.BARS: draw_bars,
    Kind.HEAT: draw_heat,
    Kind.CACHE_SIZES: draw_cache_sizes,
    Kind.NEIGHBOURS: draw_neighbours,
    Kind.TRADE_OFFS: draw_trade_offs,
    Kind.STAIRCASES: draw_staircases,
}

STYLE = {
    "text.parse_math": False,  # a dollar sign in a name stays one
    "svg.fonttype": "none",  # text stays text, and files small
    "svg.hashsalt": "texbench",  # the same result gives the same bytes
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "text.color": INK,
    "axes.axisbelow": True,
    "axes.edgecolor": FAINT,
    "axes.labelsize": 8.5,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9,
    "grid.color": "#e6e6e6",
    "legend.borderaxespad": 0,
    "legend.borderpad": 0,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
}


def render(plot: Plot, suffixes: Sequence[str]) -> dict[str, bytes]:
    """The plot as "png", "svg" or both, whatever the user's matplotlibrc says."""
    images = {}
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = DRAWERS[plot.kind](plot)
        for suffix in suffixes:
            image = io.BytesIO()
            figure.savefig(image, format=suffix, dpi=150, metadata={"Date": None} if suffix == "svg" else None)
            images[suffix] = image.getvalue()
    return images
