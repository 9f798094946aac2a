"""The label and the look of each way to read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from texbench.results import Case
from texbench.text import parse_number, settings, shorten

# The palette of Okabe and Ito, less its faint yellow, and three dark colours of Paul Tol's.
BLUE, ORANGE, GREEN, RED, PINK, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
INDIGO, WINE, OLIVE = "#332288", "#882255", "#999933"
COLOURS = (BLUE, ORANGE, GREEN, RED, PINK, SKY, INDIGO, WINE, OLIVE)

# No palette has 19 colours that everyone can tell apart. Plain loads are grey, paths that usually meet differ in
# colour, and those that share one differ in marker.
PATH_LOOKS = {
    "global": ("#999999", "D"),
    "ldg": ("#222222", "s"),
    "tex1dfetch": (RED, "o"),
    "tex1d": (OLIVE, "^"),
    "tex1d_layered": (GREEN, "v"),
    "tex2d": (BLUE, "o"),
    "tex2d_pitch": (ORANGE, "^"),
    "tex2d_gather": (SKY, "P"),
    "tex2d_layered": (GREEN, "<"),
    "tex3d": (PINK, "p"),
    "cubemap": (RED, "h"),
    "cubemap_layered": (INDIGO, ">"),
    "surf1d": (ORANGE, "X"),
    "surf1d_layered": (INDIGO, "d"),
    "surf2d": (WINE, "X"),
    "surf2d_layered": (SKY, "d"),
    "surf3d": (PINK, "*"),
    "surf_cubemap": (OLIVE, "X"),
    "surf_cubemap_layered": (BLUE, "*"),
}
LAYOUTS = ("row_major", "tiled", "morton", "hilbert")
DASHES = ((), (4, 2), (1, 1.5), (5, 1.5, 1, 1.5), (9, 2), (4, 1.5, 1, 1.5, 1, 1.5))
HATCHES = ("", "////", "....", "xxxx", "----", "\\\\\\\\")
BARE_KEYS = ("path", "layout", "filter")


@dataclass(frozen=True)
class Series:
    label: str
    path: str
    colour: str
    marker: str
    dashes: tuple[float, ...]
    hatch: str


def shared(all_params: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """The parameters that all have, with one value."""
    first, *rest = all_params
    return {key: value for key, value in first.items() if all(other.get(key) == value for other in rest)}


def without(params: Mapping[str, str], keys: Iterable[str]) -> dict[str, str]:
    dropped = set(keys)
    return {key: value for key, value in params.items() if key not in dropped}


def constant_readings(cases: Sequence[Case]) -> dict[str, str]:
    """What has one value wherever it applies, and so needs no place in a label."""
    seen: dict[str, set[str]] = {}
    for case in cases:
        for key, value in without(case.reading, BARE_KEYS).items():
            seen.setdefault(key, set()).add(value)
    return {key: min(values) for key, values in seen.items() if len(values) == 1}


def reading_label(case: Case, constant: Iterable[str]) -> str:
    words = [case.reading[key] for key in BARE_KEYS if key in case.reading]
    words.append(settings(without(case.reading, [*BARE_KEYS, *constant]), " "))
    return " ".join(words).strip() or case.path or "measured"


def _rank(case: Case) -> tuple[object, ...]:
    paths = list(PATH_LOOKS)
    layout = case.reading.get("layout")
    return (
        case.is_plain,
        paths.index(case.path) if case.path in paths else len(paths),
        case.path,
        "filter" in case.reading,
        LAYOUTS.index(layout) if layout in LAYOUTS else 0,
        [(key, parse_number(value) or 0, value) for key, value in case.reading.items()],
    )


def series_of(cases: Sequence[Case]) -> dict[Case, Series]:
    """In the order of a legend: textures and surfaces, then plain loads. Variants of a path differ in dashes."""
    constant = constant_readings(cases)
    known: dict[str, Series] = {}
    found = {}
    for case in sorted(cases, key=_rank):
        label = reading_label(case, constant)
        if label not in known:
            if case.path in PATH_LOOKS:
                colour, marker = PATH_LOOKS[case.path]
                variant = sum(series.path == case.path for series in known.values())
            else:
                variant, index = divmod(len(known), len(COLOURS))
                colour, marker = COLOURS[index], "os^vDPX<>"[index]
            variant %= len(DASHES)
            known[label] = Series(shorten(label, 48), case.path, colour, marker, DASHES[variant], HATCHES[variant])
        found[case] = known[label]
    return found
