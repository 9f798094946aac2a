"""Where textures win against plain loads: in sentences, then in tables with a column for each run."""

from collections.abc import Callable, Sequence

from texbench import sentences
from texbench.findings import OUTCOMES, Finding, Job, counts, extreme, findings_of, jobs_of
from texbench.markup import Html, folded, join, plugin_anchor, table, tag
from texbench.results import Case, described
from texbench.runs import Runs
from texbench.series import constant_readings, reading_label, shared, without
from texbench.sweeps import grouped
from texbench.text import counted, error_text, factor, listed, settings

PerRun = Sequence[Sequence[Finding]]

METHOD = (
    "Each job sets its best plain load against its best contender that uses a texture or surface, if only for some "
    "of its reads. The verdicts are the result's own, and the counts depend on which jobs the config asks for. In "
    "tables, above 1× the texture is faster, and ! marks a warning. For textures: "
)
UNDECLARED = (
    "The result does not say what some of its benchmarks time. Those that report an error count as whole workloads "
    "here, and the rest as access patterns. The command texbench report asks the plugins at hand."
)
PATTERN_TOPICS = [
    ("With a linear filter", "filter", "linear"),
    ("With point reads", "filter", "point"),
    *((f"With the data in {name}", "footprint", level) for level, name in sentences.LEVELS.items()),
]


def _only(per_run: PerRun, wanted: Callable[[Finding], bool]) -> PerRun:
    return [list(filter(wanted, findings)) for findings in per_run]


def _by_benchmark(per_run: PerRun) -> dict[str, PerRun]:
    groups = [grouped(findings, lambda one: one.texture.benchmark) for findings in per_run]
    return {name: [group.get(name, []) for group in groups] for group in groups for name in group}


def benchmark_link(cases: Sequence[Case]) -> Html:
    """To the plots of their benchmark."""
    case = described(cases)
    return tag("a", case.title, href=f"#{plugin_anchor(case.plugin)}")


def _textures(per_run: PerRun) -> list[Case]:
    return [finding.texture for findings in per_run for finding in findings]


def _tally(findings: Sequence[Finding]) -> Html:
    parts = [
        tag("span", str(count), class_=outcome, style=f"flex:{count}", title=f"{outcome}: {count}")
        for outcome, count in zip(OUTCOMES, counts(findings), strict=True)
        if count
    ]
    return tag("div", *parts, class_="tally")


def _of_run(runs: Runs, run: int, findings: Sequence[Finding]) -> Html:
    return tag("div", *[tag("i", runs.names[run])] * (len(runs) > 1), _tally(findings), class_="of-run")


def _topic(runs: Runs, title: str, texts: Sequence[str], per_run: PerRun = ()) -> Html:
    """A title, and what each run says under it, below a bar of its findings if there are any."""
    cells = [
        tag("div", _of_run(runs, run, per_run[run] if per_run else []), text) for run, text in enumerate(texts) if text
    ]
    return join([tag("dt", title), tag("dd", *cells)]) if cells else Html()


def _ratio(finding: Finding) -> str:
    return factor(finding.ratio) + " !" * finding.has_warning


def _job_cell(finding: Finding | None, constant: dict[str, str]) -> Html:
    if finding is None:
        return Html()
    sides = []
    for case in (finding.texture, finding.plain):
        error = f" (error {error_text(case.numbers['max_error'])})" if case.has_error else ""
        sides.append((case.resolved.get("how") or reading_label(case, constant)) + error)
    storage = f", storing {finding.unlike_storage}" * bool(finding.unlike_storage)
    outcome = tag("span", finding.outcome, class_=f"key {finding.outcome}")
    return join(
        [tag("b", _ratio(finding)), " ", outcome, finding.reason, tag("small", " against ".join(sides), storage)]
    )


def _job_table(runs: Runs, jobs: Sequence[Job]) -> Html:
    rows = []
    for benchmark, alike in grouped(jobs, lambda job: job.case.benchmark).items():
        constant = constant_readings([case for job in alike for one in job.found for case in (one.texture, one.plain)])
        for job in alike:
            subject = join([benchmark, " ", tag("small", settings(job.case.job))])
            rows.append([subject, *(_job_cell(finding, constant) for finding in job.findings)])
    return table(["job", *(f"texture against plain load on {name}" for name in runs.names)], rows, "sortable jobs")


def _extreme_cell(runs: Runs, per_run: PerRun, outcome: str) -> Html:
    """Over all runs."""
    everywhere = [finding for findings in per_run for finding in findings]
    finding = extreme(everywhere, outcome)
    if finding is None:
        return Html()
    job = settings(without(finding.texture.job, shared(one.texture.job for one in everywhere)))
    where = f" on {runs.name(finding.texture)}" * (len(runs) > 1)
    reading = reading_label(finding.texture, constant_readings(_textures(per_run)))
    storage = f", storing {finding.unlike_storage}" * bool(finding.unlike_storage)
    return join([tag("b", _ratio(finding)), " ", reading, storage, where, tag("small", job)])


def _benchmark_table(runs: Runs, per_run: PerRun) -> Html:
    rows = [
        [
            join([benchmark_link(_textures(alike)), tag("small", benchmark)]),
            join(_of_run(runs, run, findings) for run, findings in enumerate(alike) if findings),
            _extreme_cell(runs, alike, "win"),
            _extreme_cell(runs, alike, "loss"),
        ]
        for benchmark, alike in _by_benchmark(per_run).items()
    ]
    return table(["benchmark", "jobs", "largest win", "largest loss"], rows, "findings")


def _part(title: str, topics: Sequence[Html], *rest: Html) -> Html:
    return join([tag("h3", title), tag("dl", *topics), *rest]) if any(topics) else Html()


def _replays(runs: Runs, per_run: PerRun) -> Html:
    parts = (sentences.contest, sentences.storage, sentences.largest_win, sentences.price_of_winning)
    topics = [
        _topic(
            runs,
            benchmark_link(_textures(alike)),
            ["".join(part(findings) for part in parts) for findings in alike],
            alike,
        )
        for alike in _by_benchmark(per_run).values()
    ]
    topics.append(_topic(runs, "Set-up", list(map(sentences.setup, per_run))))
    jobs = jobs_of(per_run)
    return _part(
        "Replayed coordinates",
        topics,
        folded(f"{counted(len(jobs), 'job')}, with winners and errors", _job_table(runs, jobs)),
    )


def _setups(runs: Runs) -> Html:
    topics = []
    for cases in grouped((case for case in runs.cases if case.about.times_setup), lambda case: case.benchmark).values():
        by_run = grouped(cases, runs.index)
        topics.append(
            _topic(runs, benchmark_link(cases), [sentences.filling(by_run.get(run, [])) for run in range(len(runs))])
        )
    return _part("Before the first read", topics)


def _patterns(runs: Runs, patterns: PerRun) -> Html:
    topics = []
    for title, key, value in PATTERN_TOPICS:
        chosen = [[one for one in findings if one.texture.job.get(key) == value] for findings in patterns]
        topics.append(_topic(runs, title, list(map(sentences.contest, chosen)), chosen))
    if not any(topics):
        topics.append(_topic(runs, "All jobs", list(map(sentences.contest, patterns)), patterns))
    topics.append(_topic(runs, "Peak bandwidth", list(map(sentences.bandwidth, runs.results))))
    topics.append(_topic(runs, "Latency", list(map(sentences.latency, runs.results))))
    return _part("Access patterns", topics)


def between_html(runs: Runs) -> Html:
    """The whole jobs whose winner differs, and a click away, the rest."""
    jobs = jobs_of(list(map(findings_of, runs.results)))
    whole, reads = ([job for job in jobs if job.case.is_whole_job == wanted] for wanted in (True, False))
    parts = []
    if whole:
        differing = [job for job in whole if job.differs]
        parts += [tag("h3", "Jobs whose winner differs"), tag("p", sentences.agreement(whole))]
        parts += [_job_table(runs, differing)] * bool(differing)
    topics = [
        join([tag("dt", f"{name} against {runs.names[0]}"), tag("dd", f"Its speed is {text}")])
        for name, result in zip(runs.names[1:], runs.results[1:], strict=True)
        if (text := sentences.relative_speed(result, runs.results[0]))
    ]
    topics += [join([tag("dt", "The winner of reads alone"), tag("dd", sentences.agreement(reads))])] * bool(reads)
    revisions = grouped(runs.cases, lambda case: case.benchmark)
    if changed := [name for name, cases in revisions.items() if len({case.revision for case in cases}) > 1]:
        note = f"The runs have different revisions of {listed(changed)}, which did different work."
        topics.append(join([tag("dt", "Not compared"), tag("dd", note)]))
    tables = []
    for summary, chosen in (
        ("where the winner is reversed", [job for job in reads if job.is_reversed]),
        ("with a tie in only some runs", [job for job in reads if job.differs and not job.is_reversed]),
    ):
        if chosen:
            tables.append(folded(f"{counted(len(chosen), 'job')} {summary}", _job_table(runs, chosen)))
    return join([*parts, _part("Over all cases", topics, *tables)])


def findings_html(runs: Runs) -> Html:
    if not runs.results:
        return Html()
    per_run = list(map(findings_of, runs.results))
    reads = _only(per_run, lambda one: not one.texture.is_whole_job)
    replays = _only(reads, lambda one: one.texture.about.takes_files)
    patterns = _only(reads, lambda one: not one.texture.about.takes_files)
    parts = [
        _replays(runs, replays),
        _setups(runs),
        _patterns(runs, patterns),
    ]
    undeclared = [tag("p", UNDECLARED, class_="method")] * any(not case.about.is_known for case in _textures(per_run))
    if not any(reads):
        none = "No access pattern compares the speed of a plain load with that of another path."
        return join([tag("p", none), *undeclared, *parts])
    keys = (tag("span", outcome, class_=f"key {outcome}") for outcome in OUTCOMES)
    jobs = jobs_of(patterns)
    return join(
        [
            tag("p", METHOD, *keys, class_="method"),
            *undeclared,
            *parts,
            tag("h3", "By benchmark"),
            _benchmark_table(runs, reads),
            *[folded(f"{counted(len(jobs), 'access pattern')}, one by one", _job_table(runs, jobs))] * bool(jobs),
        ]
    )
