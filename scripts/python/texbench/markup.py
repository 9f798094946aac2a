"""Builds HTML. Every string is escaped unless this module made it, so text from a file stays text."""

import base64
import html
from collections.abc import Iterable, Sequence

from texbench.text import slug

# As in page.css.
NARROW = "(max-width: 47.99rem)"


class Html(str):
    __slots__ = ()


def join(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else html.escape(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: str) -> Html:
    """`class_` is the attribute `class`, and `data_x` is `data-x`."""
    spelt = "".join(f' {key.rstrip("_").replace("_", "-")}="{html.escape(value)}"' for key, value in attributes.items())
    if name in ("img", "input", "link", "meta", "source"):
        return Html(f"<{name}{spelt}>")
    return Html(f"<{name}{spelt}>{join(children)}</{name}>" + "\n" * (name in ("tr", "p", "section", "figure")))


def _row(cells: Sequence[str], columns: int) -> Html:
    if len(cells) == 1 < columns:
        return tag("tr", tag("td", cells[0], colspan=str(columns)), class_="heading")
    return tag("tr", *(tag("td", cell) for cell in cells))


def _svg_address(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def svg_figure(svg: bytes, alt: str, *, is_small: bool = False, narrow: bytes = b"") -> Html:
    """As an image, each SVG keeps its identifiers and styles to itself. `narrow` takes its place on a phone."""
    image = tag("img", src=_svg_address(svg), alt=alt)
    if narrow:
        image = tag("picture", tag("source", media=NARROW, srcset=_svg_address(narrow)), image)
    return tag("figure", image, class_="scroll" + " single" * is_small)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], class_: str) -> Html:
    """A row of one cell is a heading."""
    head = tag("thead", tag("tr", *(tag("th", one) for one in heads)))
    body = tag("tbody", *(_row(cells, len(heads)) for cells in rows))
    return tag("div", tag("table", head, body, class_=class_), class_="scroll")


def plugin_anchor(plugin: str) -> str:
    return f"plugin-{slug(plugin)}"


def folded(summary: str, *children: str) -> Html:
    return tag("details", tag("summary", summary), *children)
