"""Where textures win, tie and lose. The verdicts and ratios are the file's; here they are only counted."""

from dataclasses import dataclass

from texbench import wording
from texbench.markup import Html, folded, join, table, tag
from texbench.plan import grouped
from texbench.results import Case, Result
from texbench.series import constant_readings, reading_label, shared, without
from texbench.text import counted, number, settings, slug

OUTCOMES = ("win", "tie", "unclear", "loss")


@dataclass(frozen=True)
class Finding:
    """A job's best texture or surface against its best plain load."""

    outcome: str
    reason: str
    texture: Case
    plain: Case

    @property
    def ratio(self) -> float:
        return self.texture.ratio_to_plain or 0


def findings_of(result: Result) -> list[Finding]:
    # A verdict on errors says nothing of which is faster.
    timed = (case for case in result.cases if case.ratio_to_plain and case.headline != "max_error")
    groups = grouped(timed, lambda case: case.contenders)
    findings = []
    for verdict in result.against_plain:
        ranked = sorted(groups.get(verdict.contenders, []), key=lambda case: -(case.ratio_to_plain or 0))
        texture = next((case for case in ranked if not case.is_plain), None)
        plain = next((case for case in ranked if case.is_plain), None)
        if texture is None or plain is None:
            continue
        outcome = "tie" if verdict.kind == "tie" else "unclear"
        if verdict.kind == "win":
            outcome = "loss" if any(case.is_plain and case.name in verdict.leaders for case in ranked) else "win"
        findings.append(Finding(outcome, verdict.reason, texture, plain))
    return findings


def _counts(findings: list[Finding]) -> list[int]:
    return [sum(finding.outcome == outcome for finding in findings) for outcome in OUTCOMES]


def _tally(findings: list[Finding]) -> Html:
    parts = [
        tag("span", str(count), class_=outcome, style=f"flex:{count}", title=f"{outcome}: {count}")
        for outcome, count in zip(OUTCOMES, _counts(findings), strict=True)
        if count
    ]
    return tag("div", *parts, class_="tally")


def _ratio(finding: Finding) -> str:
    return f"{number(finding.ratio)}×" + " !" * bool(finding.texture.warnings or finding.plain.warnings)


def _extreme(findings: list[Finding], outcome: str) -> Html:
    alike = [finding for finding in findings if finding.outcome == outcome]
    if not alike:
        return Html()
    finding = (max if outcome == "win" else min)(alike, key=lambda one: one.ratio)
    job = settings(without(finding.texture.job, shared(one.texture.job for one in findings)))
    return join([tag("b", _ratio(finding)), " ", finding.texture.path, tag("small", job)])


def _benchmark_row(benchmark: str, findings: list[Finding]) -> list[str]:
    plugin = findings[0].texture.plugin
    name = wording.SUBJECTS.get(benchmark) or wording.SUBJECTS.get(plugin, benchmark)
    subject = join([tag("a", name, href=f"#plugin-{slug(plugin)}"), tag("small", benchmark)])
    return [subject, _tally(findings), _extreme(findings, "win"), _extreme(findings, "loss")]


def _job_rows(findings: list[Finding]) -> list[list[str]]:
    constant = constant_readings([case for finding in findings for case in (finding.texture, finding.plain)])
    return [
        [
            finding.texture.benchmark,
            settings(finding.texture.job),
            reading_label(finding.texture, constant),
            reading_label(finding.plain, constant),
            _ratio(finding),
            finding.outcome + (f": {finding.reason}" if finding.reason else ""),
        ]
        for finding in findings
    ]


def findings_html(result: Result) -> Html:
    if not result.device.is_gpu:
        return tag("p", "A run on the CPU gives no verdict.")
    if result.once:
        return tag("p", "A run with --once gives no verdict.")
    findings = findings_of(result)
    if not findings:
        return tag("p", "No job compares the speed of a plain load (global or ldg) with that of another path.")
    wins, ties, unclear, losses = _counts(findings)
    lead = f"Of {counted(len(findings), 'job')}, a texture or surface wins {wins:,}, ties {ties:,} and loses {losses:,}"
    lead += f", with {unclear:,} unclear." if unclear else "."
    method = (
        "Each job sets its best texture or surface against its best plain load. Above 1× the texture is faster. "
        "The counts depend on which jobs the config asks for. ! marks a ratio of a case with a warning. "
    )
    by_benchmark = grouped(findings, lambda finding: finding.texture.benchmark)
    job_heads = ["benchmark", "job", "best texture or surface", "best plain load", "ratio", "verdict"]
    return join(
        [
            tag("p", lead, class_="lead"),
            tag("p", method, *(tag("span", outcome, class_=f"key {outcome}") for outcome in OUTCOMES)),
            table(
                ["benchmark", "jobs", "largest win", "largest loss"],
                (_benchmark_row(*item) for item in by_benchmark.items()),
                "findings",
            ),
            folded(
                "Every job",
                table(job_heads, (row for alike in by_benchmark.values() for row in _job_rows(alike)), "sortable"),
            ),
        ]
    )
