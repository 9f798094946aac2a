"""The report: one HTML page that holds all it needs."""

import base64
import hashlib
import re
from collections.abc import Callable, Sequence
from importlib import resources

from texbench import wording
from texbench.case_table import case_table
from texbench.draw import LEAN_SVG, render_all
from texbench.findings_page import findings_html
from texbench.markup import Html, folded, join, plugin_anchor, svg_figure, tag
from texbench.opening import opening_html
from texbench.plan import plan_plots
from texbench.plot import Kind, Plot
from texbench.results import Case, Result, Unmeasured, described
from texbench.runs import Runs
from texbench.sweeps import grouped
from texbench.text import counted, listed, size

Section = tuple[str, str, Html]

# The table of all cases has the rest.
MOST_LISTED = 50


def _asset(name: str) -> Html:
    return Html(resources.files("texbench").joinpath(name).read_text(encoding="utf-8"))


def _device(runs: Runs, run: int) -> Html:
    result = runs.results[run]
    device = result.device
    hardware = [
        (device.compute_capability, f"compute capability {device.compute_capability}"),
        (device.sm_count, f"{device.sm_count:g} SMs at {device.sm_clock_hz / 1e6:,.0f} MHz"),
        (device.l1_bytes, f"L1 {size(device.l1_bytes)}"),
        (device.l2_bytes, f"L2 {size(device.l2_bytes)}"),
        (device.memory_bytes, f"memory {size(device.memory_bytes)}"),
        (device.dram_bytes_per_second, f"{device.dram_bytes_per_second / 1e9:,.0f} GB/s at the pins"),
        (device.modes, ", ".join(device.modes)),
        (device.driver, f"driver {device.driver}"),
    ]
    facts = (
        f"{counted(len(result.cases), 'case')} measured, {len(result.skipped):,} skipped and {len(result.failed):,} "
        f"failed, in {result.wall_seconds:,.1f} s on {result.date[:10]}. "
        f"texbench {result.version} ({result.commit}), CUDA {result.toolkit}."
    )
    lines = [" · ".join(text for known, text in hardware if known), facts]
    return tag("div", tag("b", runs.full_name(run)), *(tag("small", line) for line in lines), class_="device")


def _notices(runs: Runs) -> Html:
    """What a reader must know before any figure."""
    items = []
    for name, result in zip(runs.names, runs.results, strict=True):
        notices = [
            (not result.device.is_gpu, f"{wording.CPU_NOTICE} The GPU kernels went unchecked."),
            (result.once, wording.ONCE_NOTICE),
            (not result.complete, "The run is incomplete: cases are missing, and the findings count only the rest."),
            (result.failed, tag("a", f"{counted(len(result.failed), 'case')} failed.", href="#failures")),
            *((True, warning) for warning in result.warnings),
        ]
        items += [tag("p", f"{name}: " * (len(runs) > 1), text) for applies, text in notices if applies]
    return tag("div", *items, class_="notice", role="alert") if items else Html()


def _figure(plot: Plot, svg: bytes) -> Html:
    alt = f"{plot.title}, on {listed([plot.runs.names[run] for run in plot.shown_runs])}"
    return svg_figure(svg, alt, is_small=len(plot.panels) == 1 and plot.kind is not Kind.RANKING)


def _precedence(case: Case) -> int:
    """Peak rates come first, as the scale for the rest, and access patterns last."""
    return [case.about.peak_rate, case.is_whole_job, case.about.takes_files, case.about.times_setup, True].index(True)


def _glossary(cases: Sequence[Case]) -> Html:
    """A plugin in its own words."""
    entries = []
    for alike in grouped(cases, lambda case: case.benchmark).values():
        case = described(alike)
        used = {key for one in alike for key in one.params}
        params = [
            tag("li", tag("code", param.name), f": {param.help}")
            for param in case.about.params
            if param.help and param.name in used
        ]
        if case.about.description or params:
            entries += [tag("p", tag("code", case.benchmark), f": {case.about.description}"), tag("ul", *params)]
    return folded("The benchmarks and their parameters", *entries) if entries else Html()


def _plot_sections(results: Sequence[Result]) -> list[Section]:
    plots = plan_plots(*results)
    figures = [
        (plot, _figure(plot, images[LEAN_SVG]))
        for plot, images in zip(plots, render_all(plots, [LEAN_SVG]), strict=True)
    ]
    by_topic = grouped(figures, lambda pair: pair[0].kind in (Kind.TRADE_OFFS, Kind.JOB_ERRORS))
    by_plugin = grouped(by_topic.get(False, []), lambda pair: pair[0].plugin)
    cases = grouped((case for result in results for case in result.cases), lambda case: case.plugin)
    sections = [
        (plugin_anchor(plugin), plugin, join([_glossary(cases[plugin]), *(figure for _, figure in by_plugin[plugin])]))
        for plugin in sorted(by_plugin, key=lambda plugin: min(map(_precedence, cases[plugin])))
    ]
    if errors := sorted(by_topic.get(True, []), key=lambda pair: pair[0].kind is Kind.TRADE_OFFS):
        sections.append(("errors", "Error against speed", join(figure for _, figure in errors)))
    return sections


def _by_reason(rows: Sequence[Unmeasured]) -> Html:
    """Reasons that differ only in their figures are one entry."""
    entries = []
    for alike in grouped(rows, lambda row: re.sub(r"\b\d[\d.,x]*", "", row.reason)).values():
        same = len({row.reason for row in alike}) == 1
        items = [tag("li", tag("code", row.name), "" if same else f": {row.reason}") for row in alike[:MOST_LISTED]]
        if len(alike) > MOST_LISTED:
            items.append(tag("li", f"{len(alike) - MOST_LISTED:,} more, under ", tag("a", "All cases", href="#cases")))
        summary = f"{counted(len(alike), 'case')}{':' if same else ', such as:'} {alike[0].reason}"
        entries.append(folded(summary, tag("ul", *items)))
    return join(entries)


def _warnings(result: Result) -> Html:
    of_cases = [Unmeasured(case.name, warning) for case in result.cases for warning in case.warnings]
    return join([*(tag("p", f"The whole run: {warning}") for warning in result.warnings), _by_reason(of_cases)])


def _each(runs: Runs, part: Callable[[Result], Html]) -> Html:
    parts = [(name, html) for name, html in zip(runs.names, map(part, runs.results), strict=True) if html]
    return join(join([*[tag("h3", name)] * (len(runs) > 1), html]) for name, html in parts) or tag("p", "None.")


def _excuses(runs: Runs) -> Html:
    return join(
        tag(
            "p",
            f"{name}: " * (len(runs) > 1),
            f"A run {'with --once' if result.device.is_gpu else 'on the CPU'} gives no verdict.",
        )
        for name, result in zip(runs.names, runs.results, strict=True)
        if result.once or not result.device.is_gpu
    )


def _section(section: Section, gloss: str, *, is_open: bool) -> Html:
    anchor, name, content = section
    summary = tag("summary", tag("h2", name), *[tag("small", gloss)] * bool(gloss))
    details = tag("details", summary, content, **({"open": ""} if is_open else {}))
    return tag("section", details, id=anchor)


def _policy(script: str) -> str:
    """The browser then fetches nothing, and runs no script but ours."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"


def report_page(results: Sequence[Result]) -> str:
    runs = Runs(results)
    judged = runs.only([run for run, result in enumerate(results) if result.device.is_gpu and not result.once])
    opening = opening_html(judged) if judged.results else Html()
    plots = _plot_sections(results)
    sections = [
        *[("jobs", "What to use" if len(judged) == 1 else "How much faster", opening)] * bool(opening),
        ("findings", "Reads alone: where textures win", join([findings_html(judged), _excuses(runs)])),
        *plots,
        ("warnings", "Warnings", _each(runs, _warnings)),
        ("skips", "Skips", _each(runs, lambda result: _by_reason(result.skipped))),
        ("failures", "Failures", _each(runs, lambda result: _by_reason(result.failed))),
        ("cases", "All cases", case_table(runs)),
    ]
    # With no whole jobs and one plugin, as in a run of a user's own, there is nothing to tuck away.
    shown = {sections[0][0], *(anchor for anchor, _, _ in plots if len(plots) == 1 and not opening)}
    glosses = {
        plugin_anchor(plugin): described(cases).about.plugin_description
        for plugin, cases in grouped(runs.cases, lambda case: case.plugin).items()
    }
    title = "texbench: " + listed(list(dict.fromkeys(result.device.name for result in results)))
    script = _asset("page.js")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_policy(script)),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),
        tag("title", title),
        tag("style", _asset("page.css")),
    )
    body = tag(
        "body",
        tag("h1", title),
        _notices(runs),
        tag("div", *(_device(runs, run) for run in range(len(runs))), class_="devices"),
        tag("nav", *(tag("a", name, href=f"#{anchor}") for anchor, name, _ in sections)),
        *(_section(section, glosses.get(section[0], ""), is_open=section[0] in shown) for section in sections),
        tag("script", script),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"
