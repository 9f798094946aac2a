"""Turns a planned plot into images."""

import io
import multiprocessing
import os
import signal
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

import matplotlib.style
from matplotlib.figure import Figure

from texbench.bars import draw_bars
from texbench.caches import draw_cache_sizes, draw_neighbours
from texbench.errors import draw_staircases, draw_trade_offs
from texbench.frame import FAINT, INK
from texbench.heat import draw_heat
from texbench.job_errors import draw_job_errors
from texbench.lines import draw_lines
from texbench.plot import Kind, Plot
from texbench.ranking import draw_ranking
from texbench.svg import lean

LEAN_SVG = "lean.svg"
MOST_WORKERS = 8
FEWEST_PLOTS_A_WORKER = 4

DRAWERS = {
    Kind.LINES: draw_lines,
    Kind.BARS: draw_bars,
    Kind.HEAT: draw_heat,
    Kind.RANKING: draw_ranking,
    Kind.JOB_ERRORS: draw_job_errors,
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
    "hatch.linewidth": 0.7,
    "legend.borderaxespad": 0,
    "legend.borderpad": 0,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
}


def images_of(draw: Callable[[], Figure], suffixes: Sequence[str]) -> dict[str, bytes]:
    """The figure as each of "png", "svg" and LEAN_SVG that is asked for, whatever the user's matplotlibrc says."""
    images = {}
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = draw()
        for suffix in suffixes:
            image = io.BytesIO()
            kind = suffix.rpartition(".")[2]
            figure.savefig(image, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None)
            images[suffix] = lean(image.getvalue()) if suffix == LEAN_SVG else image.getvalue()
    return images


def render(plot: Plot, suffixes: Sequence[str]) -> dict[str, bytes]:
    return images_of(lambda: DRAWERS[plot.kind](plot), suffixes)


_worker_plots: list[Plot] = []


def _start_worker(plots: Sequence[Plot]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    _worker_plots.extend(plots)


def _render_in_worker(index: int, suffixes: Sequence[str]) -> dict[str, bytes]:
    return render(_worker_plots[index], suffixes)


def render_all(plots: Sequence[Plot], suffixes: Sequence[str]) -> list[dict[str, bytes]]:
    """On several cores if that pays. The workers are forked, so that they inherit the plots and matplotlib."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    workers = min(cores, MOST_WORKERS, len(plots) // FEWEST_PLOTS_A_WORKER)
    if workers > 1:
        try:
            pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (plots,))
        except (OSError, NotImplementedError):
            pass  # Some containers have no /dev/shm, and so no semaphores.
        else:
            with pool:
                return list(pool.map(_render_in_worker, range(len(plots)), repeat(suffixes)))
    return [render(plot, suffixes) for plot in plots]
