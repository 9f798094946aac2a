#!/usr/bin/env python3
"""Rewrites the manual's tables of measurements, and the README's plot, from the shipped results.

A table follows a comment such as `<!-- figures: latency -->`, and docs/figures.json says what its cells are. A cell
is the best value among the cases that match the words of the table, of its row and of its column:

    tex3d/rays   the benchmark            path=ldg|global   a parameter has one of these values
    @h200        the result, else h100    plain, texture    the case is a plain load, or isn't
    level_bias=  an optional parameter that is left at its default
    =NAME        a key of VALUES, or a metric. Without it, billions of lookups a second.
"""

import argparse
import functools
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).with_name("python")))
import texbench
from texbench.text import error_text, factor, number

ROOT = Path(__file__).parents[1]
TABLE = re.compile(r"(<!-- figures: (\S+) -->\n)(?:\|.*\n)*")

Value = Callable[[texbench.Case, texbench.Result], str]
VALUES: dict[str, Value] = {
    "rate": lambda case, _: f"{(case.lookups_per_second or 0) / 1e9:,.0f}",
    "bandwidth": lambda case, _: f"{(case.bytes_per_second or 0) / 1e9:,.0f}",
    "per_clock": lambda case, run: f"{(case.lookups_per_second or 0) / case.sm_clock_hz / run.device.sm_count:.2f}",
    "microseconds": lambda case, _: f"{case.time_ns / 1e3:,.0f}",
    "error": lambda case, _: error_text(case.numbers["max_error"]),
}


@functools.cache
def result(name: str) -> texbench.Result:
    return texbench.load(ROOT / "results" / f"{name}.json")


def matches(case: texbench.Case, word: str) -> bool:
    if word in ("plain", "texture"):
        return case.is_plain == (word == "plain")
    key, is_setting, values = word.partition("=")
    return (case.job | case.reading).get(key, "") in values.split("|") if is_setting else case.benchmark == word


def best(query: str) -> texbench.Case | None:
    words = query.split()
    run = result(next((word[1:] for word in words if word[0] == "@"), "h100"))
    cases = [case for case in run.cases if all(matches(case, word) for word in words if word[0] not in "@=")]
    return max(cases, key=lambda case: (case.lookups_per_second or 0, -case.time_ns), default=None)


def cell(query: str) -> str:
    case = best(query)
    if case is None:
        return ""
    name = next((word[1:] for word in reversed(query.split()) if word[0] == "="), "rate")
    run = next((word[1:] for word in query.split() if word[0] == "@"), "h100")
    return VALUES[name](case, result(run)) if name in VALUES else number(case.numbers[name])


def table(spec: dict[str, Any]) -> str:
    rows = [[spec["corner"], *spec["columns"]], ["---"] * (1 + len(spec["columns"]))]
    for label, words in spec["rows"].items():
        cells = [cell(f"{spec['all']} {words} {column}") for column in spec["columns"].values()]
        if not any(cells):
            sys.exit(f"No case matches the row {label}. Correct docs/figures.json, or run `full` again.")
        rows.append([label, *cells])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def draw_findings(spec: dict[str, Any], file: Path) -> None:
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    axes = figure.subplots()
    for shift, name, colour in ((-0.2, "h100", "#0072b2"), (0.2, "h200", "#56b4e9")):
        sides = [[best(f"@{name} {words} {side}") for side in ("texture", "plain")] for words in spec["rows"].values()]
        ratios = [plain.time_ns / texture.time_ns for texture, plain in sides if texture and plain]
        places = [row + shift for row in range(len(ratios))]
        bars = axes.barh(places, [ratio - 1 for ratio in ratios], 0.38, left=1, color=colour, label=name.upper())
        axes.bar_label(bars, list(map(factor, ratios)), padding=3, size=8)
    axes.set_yticks(range(len(spec["rows"])), list(spec["rows"]))
    axes.set_xscale("log")
    axes.set_xticks([0.33, 0.5, 1, 2], ["0.33×", "0.5×", "1×", "2×"])
    axes.minorticks_off()
    axes.set(xlim=(0.3, 2.1), xlabel="← plain loads are faster      speed of the best texture      it is faster →")
    axes.axvline(1, color="#222222", linewidth=0.8)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    figure.suptitle("Whole kernels: textures against plain loads", weight="bold")
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only name the pages that are stale")
    only_checks = parser.parse_args().check
    specs = json.loads((ROOT / "docs/figures.json").read_text(encoding="utf-8"))
    stale = []
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        fresh = TABLE.sub(lambda match: match[1] + table(specs[match[2]]), text)
        if fresh != text and only_checks:
            stale.append(str(page.relative_to(ROOT)))
        elif fresh != text:
            page.write_text(fresh, encoding="utf-8")
    if not only_checks:
        draw_findings(specs["findings"], ROOT / "docs/figures/findings.png")
    if stale:
        sys.exit(f"The figures of {', '.join(stale)} are not those of the results. Run scripts/figures.py.")


if __name__ == "__main__":
    main()
