"""Shrinks matplotlib's SVG, for a page that holds a hundred of them."""

import re

# Text between tags may hold anything but angle brackets, so each change is made within a tag.
_TAG = re.compile(r"<[a-z][^>]*>")
_PLACE = re.compile(r' (?:d|x|y)="[^"]*"| transform="translate\([^)"]*\)')
_LOOK = re.compile(r'(?: clip-path="([^"]*)")? style="([^"]*)"')
_UNUSED = re.compile(r'(?<=<g) id="[^"]*"| transform="rotate\(-0 [^"]*"')
_BOX = re.compile(r'd="M([-\d.]+) ([-\d.]+)L([-\d.]+) \2L\3 ([-\d.]+)L\1 \4(?:z|L\1 \2)"')
_LONE_GROUP = re.compile(r"<g>(<(?:text|path|use) [^>]*>(?:[^<]*</text>)?)</g>")


def _short(match: re.Match[str]) -> str:
    """To a tenth of a point."""
    place = re.sub(r"\d+\.\d\d+", lambda number: f"{float(number[0]):.1f}".removesuffix(".0"), match[0])
    return _BOX.sub(r'd="M\1 \2H\3V\4H\1z"', re.sub(r'\s+(?=["LMCz])|(?<=[LMC])\s+', "", place))


def lean(svg: bytes) -> bytes:
    classes: dict[str, str] = {}

    def class_of(match: re.Match[str]) -> str:
        style = match[2] + (f";clip-path:{match[1]}" if match[1] else "")
        name = classes.setdefault(style, f"s{len(classes)}")
        return f' class="{name}"'

    def tag(match: re.Match[str]) -> str:
        return _LOOK.sub(class_of, _PLACE.sub(_short, _UNUSED.sub("", match[0])))

    text = svg.decode()
    text = re.sub(r"<metadata>.*?</metadata>", "", text[text.index("<svg") :], count=1, flags=re.DOTALL)
    text = _LONE_GROUP.sub(r"\1", _TAG.sub(tag, re.sub(r">\s+<", "><", text)))
    rules = "".join(f".{name}{{{style}}}" for style, name in classes.items())
    return text.replace("</style>", f"{rules}</style>", 1).encode()
