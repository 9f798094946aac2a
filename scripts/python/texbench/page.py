"""The report: one HTML page that holds all it needs."""

import base64
import re
from collections.abc import Callable, Sequence
from importlib import resources

from texbench import wording
from texbench.draw import render
from texbench.findings import findings_html
from texbench.markup import Html, folded, join, table, tag
from texbench.plan import Plot, grouped, plan_plots
from texbench.results import Case, Result, Unmeasured
from texbench.text import counted, number, size, slug


def _asset(name: str) -> Html:
    return Html(resources.files("texbench").joinpath(name).read_text(encoding="utf-8"))


def _run_name(result: Result) -> str:
    return f"{result.device.name} ({result.label})"


def _device(result: Result) -> Html:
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
    run = (
        f"{counted(len(result.cases), 'case')} measured, {len(result.skipped):,} skipped and {len(result.failed):,} "
        f"failed, in {result.wall_seconds:,.1f} s on {result.date[:10]}. "
        f"texbench {result.version} ({result.commit}), CUDA {result.toolkit}."
    )
    notices = [
        (not device.is_gpu, f"{wording.CPU_NOTICE} The GPU kernels went unchecked."),
        (result.once, wording.ONCE_NOTICE),
        (not result.complete, "The run was cut short, so cases are missing."),
        (result.failed, tag("a", f"{counted(len(result.failed), 'case')} failed.", href="#failures")),
    ]
    return tag(
        "div",
        tag("b", device.name),
        f" ({result.label})",
        tag("small", " · ".join(text for known, text in hardware if known)),
        tag("small", run),
        *(tag("p", text, class_="notice") for applies, text in notices if applies),
        class_="device",
    )


def _lean(svg: bytes) -> bytes:
    """Without the indentation and the names of groups, which nothing refers to."""
    return re.sub(rb'<g id="[^"]*">', b"<g>", re.sub(rb">\s+<", b"><", svg))


def _figure(plot: Plot, several: bool) -> Html:
    # As an image, each SVG keeps its identifiers and styles to itself.
    source = "data:image/svg+xml;base64," + base64.b64encode(_lean(render(plot, ["svg"])["svg"])).decode()
    image = tag("img", src=source, alt=f"{plot.title}, on {plot.result.device.name}")
    caption = [tag("figcaption", _run_name(plot.result))] * several
    return tag("figure", *caption, image, class_="scroll" + " single" * (len(plot.panels) == 1))


def _plugin_sections(results: Sequence[Result]) -> list[tuple[str, str, Html]]:
    """The same plot of different runs comes side by side."""
    by_plugin = grouped((plot for result in results for plot in plan_plots(result)), lambda plot: plot.plugin)
    sections = []
    for plugin in sorted(by_plugin, key=lambda plugin: plugin != "ceilings"):
        alike = grouped(by_plugin[plugin], lambda plot: plot.name).values()
        figures = join(_figure(plot, len(results) > 1) for plots in alike for plot in plots)
        sections.append((f"plugin-{slug(plugin)}", plugin, figures))
    return sections


def _by_reason(rows: Sequence[Unmeasured]) -> Html:
    """Reasons that differ only in their figures are one entry."""
    entries = []
    for alike in grouped(rows, lambda row: re.sub(r"\b\d[\d.,x]*", "", row.reason)).values():
        same = len({row.reason for row in alike}) == 1
        items = [tag("li", tag("code", row.name), "" if same else f": {row.reason}") for row in alike]
        summary = f"{counted(len(alike), 'case')}{':' if same else ', such as:'} {alike[0].reason}"
        entries.append(folded(summary, tag("ul", *items)))
    return join(entries) or tag("p", "None.")


def _warnings(result: Result) -> Html:
    return _by_reason([Unmeasured(case.name, warning) for case in result.cases for warning in case.warnings])


def _case_row(case: Case) -> list[str]:
    def figure(value: float | None, scale: float = 1, unit: str = "") -> str:
        return "" if value is None else number(value * scale) + unit

    fast, slow = case.spread_ns
    headline = case.numbers.get(case.headline)
    return [
        case.name,
        figure(case.lookups_per_second, 1e-9),
        figure(case.bytes_per_second, 1e-9),
        "" if case.fraction_of_ceiling is None else f"{case.fraction_of_ceiling:.0%}",
        figure(case.ratio_to_plain, unit="×"),
        figure(case.time_ns, 1e-3),
        f"{(slow - fast) / case.time_ns:.1%}" if case.time_ns else "",
        "" if headline is None else f"{number(headline)} {case.headline}",
        tag("abbr", "warning", title="\n".join(case.warnings)) if case.warnings else "",
    ]


def _cases(result: Result) -> Html:
    heads = ["case", "Glookup/s", "GB/s", "ceiling", "vs plain", "µs a pass", "spread", "headline", "notes"]
    return folded(
        f"{counted(len(result.cases), 'case')} on {result.device.name}",
        tag("input", type="search", placeholder="Filter by words, such as: rotate ldg", aria_label="Filter the cases"),
        tag("output"),
        table(heads, map(_case_row, result.cases), "sortable cases"),
    )


def report_page(results: Sequence[Result]) -> str:
    def each(part: Callable[[Result], Html]) -> Html:
        if len(results) == 1:
            return part(results[0])
        return join(join([tag("h3", _run_name(result)), part(result)]) for result in results)

    sections = [
        ("findings", "Findings", each(findings_html)),
        *_plugin_sections(results),
        ("warnings", "Warnings", each(_warnings)),
        ("skips", "Skips", each(lambda result: _by_reason(result.skipped))),
        ("failures", "Failures", each(lambda result: _by_reason(result.failed))),
        ("cases", "All cases", each(_cases)),
    ]
    title = "texbench: " + ", ".join(dict.fromkeys(result.device.name for result in results))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", _asset("page.css")),
    )
    body = tag(
        "body",
        tag("h1", title),
        *map(_device, results),
        tag("nav", *(tag("a", name, href=f"#{anchor}") for anchor, name, _ in sections)),
        *(tag("section", tag("h2", name), content, id=anchor) for anchor, name, content in sections),
        tag("script", _asset("page.js")),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"
