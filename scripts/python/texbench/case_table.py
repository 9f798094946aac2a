"""The table of all cases. It travels as data, and page.js makes the rows in view: thousands would slow the page."""

import json

from texbench.markup import Html, join, tag
from texbench.rerun import rerun_command
from texbench.results import Case, Unmeasured
from texbench.runs import Runs
from texbench.text import error_text, factor, number

FIGURES = ["Glookup/s", "GB/s", "ceiling", "vs plain", "µs a pass", "spread", "max error", "headline"]
HELP = (
    "Click a heading to sort, and a case for its notes and the command that runs it again. The command needs no "
    "config file. From a checkout, write scripts/texbench for texbench; for a plugin of your own, add --plugin-dir. "
    "A file of coordinates is looked for in the current folder."
)


def _figures(case: Case) -> list[str]:
    def figure(value: float | None, scale: float) -> str:
        return "" if value is None else number(value * scale)

    fast, slow = case.spread_ns
    error = case.numbers.get("max_error")
    headline = None if case.headline == "max_error" else case.numbers.get(case.headline)
    return [
        figure(case.lookups_per_second, 1e-9),
        figure(case.bytes_per_second, 1e-9),
        ""
        if case.fraction_of_ceiling is None
        else f"{'~' * ('ceiling_source' in case.resolved)}{case.fraction_of_ceiling:.0%}",
        "" if case.ratio_to_plain is None else factor(case.ratio_to_plain),
        figure(case.time_ns, 1e-3),
        f"{(slow - fast) / case.time_ns:.1%}" if case.time_ns else "",
        "" if error is None else error_text(error),
        "" if headline is None else f"{number(headline)} {case.headline}",
    ]


def _data(runs: Runs) -> dict[str, object]:
    """A row is its name, its command, its notes and its other cells, each as an index into `texts`."""
    texts: dict[str, int] = {}
    rows = []
    for run, result in zip(runs.names, runs.results, strict=True):
        entries: list[tuple[Case | Unmeasured, list[str], str, list[str]]] = [
            *((case, [""] * len(FIGURES), "failed", [case.reason]) for case in result.failed),
            *(
                (case, _figures(case), "warning" * bool(case.warnings), [case.resolved.get("how", ""), *case.warnings])
                for case in result.cases
            ),
            *((case, [""] * len(FIGURES), "skipped", [case.reason]) for case in result.skipped),
        ]
        for case, figures, status, notes in entries:
            cells = [case.name, rerun_command(result, case), "\n".join(filter(None, notes))]
            cells += [run] * (len(runs) > 1) + figures + [status]
            rows.append([texts.setdefault(cell, len(texts)) for cell in cells])
    # The runs of one case come next to each other.
    return {"texts": list(texts), "rows": sorted(rows, key=lambda row: row[0])}


def case_table(runs: Runs) -> Html:
    heads = ["case", *["run"] * (len(runs) > 1), *FIGURES, "status"]
    # With no angle bracket left, nothing in the data can end its element.
    data = json.dumps(_data(runs), separators=(",", ":")).replace("<", "\\u003c")
    head = tag("thead", tag("tr", *(tag("th", one) for one in heads)))
    return join(
        [
            tag("p", HELP),
            tag("noscript", tag("p", "This table needs JavaScript. texbench export --csv writes the same cases.")),
            tag(
                "input",
                type="search",
                placeholder="Filter by words, such as: rotate ldg",
                aria_label="Filter the cases",
            ),
            tag("output"),
            tag("div", tag("table", head, tag("tbody"), class_="cases"), class_="scroll"),
            tag("button", "Show more", id="more", type="button"),
            tag("script", Html(data), type="application/json", id="case-data"),
        ]
    )
