"""Numbers, sizes and names as text."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

SIZE_UNITS = ("B", "KiB", "MiB", "GiB", "TiB")
# Beyond these, a row of zeros is harder to read than an exponent.
SMALLEST, LARGEST = 1e-12, 1e12


def printable(text: str) -> str:
    """Without control characters and lone surrogates, which a terminal obeys and XML refuses."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in text)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def slug(text: str) -> str:
    """A file name or an anchor, whatever the text holds."""
    return re.sub(r"[^a-z0-9_]+", "-", text.lower())[:120].strip("-") or "plot"


def unique(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        free, copy = name, 1
        while free in taken:
            copy += 1
            free = f"{name}-{copy}"
        taken[free] = None
    return list(taken)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def decimal(value: float, digits: int) -> str:
    """With up to so many significant digits, and no exponent unless the value is absurd."""
    text = f"{value:,.{digits}g}"
    return f"{Decimal(text):,f}" if "e" in text and SMALLEST <= abs(value) < LARGEST else text


def number(value: float) -> str:
    """Three significant digits, or all before the point."""
    if not SMALLEST <= abs(value) < LARGEST:
        return f"{value:.3g}"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value))))}f}"


def size(size_bytes: float) -> str:
    power = min(int(math.log2(max(size_bytes, 1))) // 10, len(SIZE_UNITS) - 1)
    return f"{size_bytes / 1024**power:.4g} {SIZE_UNITS[power]}"


def duration(time_ns: float) -> str:
    scale, unit = time_unit(time_ns)
    return f"{number(time_ns / scale)} {unit}"


def time_unit(time_ns: float) -> tuple[float, str]:
    return next((pair for pair in ((1e9, "s"), (1e6, "ms"), (1e3, "µs")) if time_ns >= pair[0]), (1, "ns"))


def factor(ratio: float) -> str:
    return f"{ratio:.2f}×" if 0.1 <= ratio < 1 else f"{number(ratio)}×"


def error_text(error: float) -> str:
    """A share of the data's range, as a percentage without an exponent, unless it is absurd."""
    percent = 100 * error
    if not 1e-3 <= percent < 1e6:
        return f"{decimal(percent, 1)}%"
    return f"{percent:.{max(0, 1 - math.floor(math.log10(percent)))}f}%"


def passes_text(passes: float) -> str:
    return "one pass" if passes <= 1 else f"{math.ceil(passes):,} passes"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def parse_size(text: str) -> float | None:
    match = re.fullmatch(rf"([0-9]{{1,18}})({'|'.join(SIZE_UNITS)})", text)
    return float(int(match[1]) << 10 * SIZE_UNITS.index(match[2])) if match else None


def parse_number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def settings(params: Mapping[str, str], separator: str = ", ") -> str:
    """Less the values that only say that nothing special was asked for."""
    shown = [f"{key}={value}" for key, value in params.items() if value != "auto" and (key, value) != ("cache", "warm")]
    return separator.join(shown)
