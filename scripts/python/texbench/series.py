"""The label and the look of each way to read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from texbench.results import PLAIN_PATHS, Case
from texbench.sweeps import grouped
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
# Dots would take 300 kB of each SVG.
HATCHES = ("", "////", "----", "xxxx", "\\\\\\\\", "||||")
# Overlaid runs keep the path's colour. They differ in how a marker is filled, and in how strong a line or a bar is.
RUN_FILLS = ("full", "none", "left")
RUN_STRENGTHS = (1, 0.45, 0.12)
CEILING_STRENGTH = 0.2
BARE_KEYS = ("path", "layout", "filter")
UNUSED = ("none", "false")


@dataclass(frozen=True)
class Series:
    reading: str
    path: str
    colour: str
    marker: str
    dashes: tuple[float, ...]
    hatch: str

    @property
    def label(self) -> str:
        return shorten(self.reading, 64)


def paler(colour: str, strength: float) -> str:
    """Mixed with white. Unlike a transparent colour, it gets no darker where it overlaps itself."""
    return "#" + "".join(f"{round(255 - strength * (255 - part)):02x}" for part in bytes.fromhex(colour[1:]))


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
    # A setting that one contender has and another of its path lacks is what tells them apart.
    for rivals in grouped(cases, lambda case: (case.contenders, case.path)).values():
        for key in seen.keys() & {key for case in rivals for key in case.reading}:
            if any(key not in case.reading for case in rivals) and seen[key] - {"auto", *UNUSED}:
                seen[key].add("")
    return {key: min(values) for key, values in seen.items() if len(values) == 1}


def reading_label(case: Case, constant: Iterable[str]) -> str:
    words = [case.reading[key] for key in BARE_KEYS if key in case.reading]
    unused = [key for key, value in case.reading.items() if value in UNUSED and case.path]
    words.append(settings(without(case.reading, [*BARE_KEYS, *constant, *unused]), " "))
    return " ".join(words).strip() or case.path or "measured"


def _telling_path(case: Case) -> str:
    """Plain loads helped by a texture, as for a table, take the texture's look: grey is for plain loads alone."""
    if case.path in PLAIN_PATHS and not case.is_plain:
        return next((one for one in case.reading.values() if one in PATH_LOOKS and one not in PLAIN_PATHS), case.path)
    return case.path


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
            path = _telling_path(case)
            if path in PATH_LOOKS:
                colour, marker = PATH_LOOKS[path]
                variant = sum(series.path == path for series in known.values())
            else:
                variant, index = divmod(len(known), len(COLOURS))
                colour, marker = COLOURS[index], "os^vDPX<>"[index]
            variant %= len(DASHES)
            known[label] = Series(label, path, colour, marker, DASHES[variant], HATCHES[variant])
        found[case] = known[label]
    return found
