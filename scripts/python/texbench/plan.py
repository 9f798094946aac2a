"""Chooses the plots of results from their swept parameters and their metrics, so that a new plugin needs no code here.

Each sweep becomes a panel, and the sweeps of one parameter make a plot.
"""

from collections.abc import Hashable

from texbench.plot import Kind, Panel, Plot
from texbench.quantity import quantity_of
from texbench.results import Case, Result, described
from texbench.runs import Runs
from texbench.series import constant_readings, series_of, shared, without
from texbench.sweeps import choose_sweeps, chunks, grouped, is_numeric, job_less
from texbench.text import parse_number, settings, shorten

MOST_PANELS = 12
MOST_RANKINGS = 4
MOST_RANKED = 40
MOST_BAR_GROUPS = 5
MOST_BAR_SERIES = 8
MOST_BARS = 76
# A picture of one case has no legend, so its title has to say how it reads.
ONE_CASE_EACH = (Kind.CACHE_SIZES, Kind.NEIGHBOURS, Kind.STAIRCASES)
# These have no look left over for the run, so runs get panels next to each other.
ONE_RUN_EACH = (*ONE_CASE_EACH, Kind.TRADE_OFFS, Kind.JOB_ERRORS)


def _contender_count(cases: list[Case]) -> int:
    return len(set(series_of(cases).values()))


def _kind_of(key: str, cases: list[Case]) -> Kind:
    if key and is_numeric(key, cases):
        return Kind.LINES
    crowded = len({job_less(case) for case in cases}) > MOST_BAR_GROUPS or len(cases) > MOST_BARS
    return Kind.HEAT if crowded or _contender_count(cases) > MOST_BAR_SERIES else Kind.BARS


def _subject_of(case: Case) -> str:
    """A plugin's peak rates are one table, split into benchmarks only because paths differ in shape."""
    return case.plugin if case.about.peak_rate else case.benchmark


def _title(case: Case, kind: Kind, shown: str) -> str:
    name = shorten((case.about.plugin_description or case.plugin) if case.about.peak_rate else case.title, 120)
    if kind in ONE_CASE_EACH:
        return name
    if kind in (Kind.TRADE_OFFS, Kind.JOB_ERRORS):
        return f"{name}: error against speed"
    return f"{name}: {shown}{', best first' if kind is Kind.RANKING else ''}"


def _panels(runs: Runs, kind: Kind, title: str, cases: list[Case]) -> list[Panel]:
    if kind not in ONE_RUN_EACH or len(runs) == 1:
        return [Panel(title, cases)]
    # Runs that would give the very same picture share it.
    alike = grouped(cases, (lambda case: repr(case.lists)) if kind in ONE_CASE_EACH else runs.index)
    panels = []
    for members in alike.values():
        names = ", ".join(dict.fromkeys(map(runs.name, members)))
        shown = [max(members, key=lambda case: len(case.warnings))] if kind in ONE_CASE_EACH else members
        panels.append(Panel(f"{names}: {title}" if title else names, shown))
    return panels


def _plots(runs: Runs, subject: str, kind: Kind, key: str, groups: list[list[Case]]) -> list[Plot]:
    if not groups:
        return []
    most_panels = max(len(_panels(runs, kind, "", group)) for group in groups)
    pages = chunks(groups, MOST_RANKINGS if kind is Kind.RANKING else MOST_PANELS // most_panels)
    plots = []
    for index, page in enumerate(pages, 1):
        cases = [case for group in page for case in group]
        named = [
            shared(case.job | case.reading if kind in ONE_CASE_EACH else case.job for case in group) for group in page
        ]
        common = shared(named)
        about = described(cases).about
        in_bytes = about.peak_rate or about.times_setup or (key == "footprint" and kind is Kind.LINES)
        quantity = quantity_of(cases, in_bytes)
        along = "cache level" if key == "footprint" and kind is not Kind.LINES else key
        name = f"{subject} by {along}" if key else subject + " errors" * (kind is Kind.JOB_ERRORS)
        shown = f"{quantity.name} by {along}" if key else quantity.name
        is_contest = runs.results[0].device.is_gpu and len({case.is_plain for case in cases}) == 2
        if is_contest and kind is Kind.LINES and about.param(key).unit == "degrees":
            shown = f"textures against plain loads, at each {key}"
        title = _title(described(cases), kind, shown)
        if len(pages) > 1:
            title, name = f"{title} ({index} of {len(pages)})", f"{name} {index}"
        panels = [
            panel
            for params, group in zip(named, page, strict=True)
            for panel in _panels(runs, kind, settings(without(params, common)), group)
        ]
        fixed = settings(common | constant_readings(cases))
        plots.append(Plot(runs, subject, name, title, fixed, kind, key, quantity, panels))
    return plots


def _special_kind(case: Case) -> Kind | None:
    if case.has_error or case.is_whole_job or case.columns:
        return Kind.RANKING
    if case.lookups_per_second and case.numbers.get("rms_error", 0) > 0 and "format" in case.job:
        return Kind.TRADE_OFFS
    is_ramp = all(parse_number(case.job.get(key, "")) is not None for key in ("low", "high"))
    if is_ramp and 1 < len(case.lists.get("step_starts", [])) == len(case.lists.get("step_values", [])):
        return Kind.STAIRCASES
    footprints = case.lists.get("footprints_bytes", [])
    if (
        footprints
        and all(one > 0 for one in footprints)
        and len(footprints) == len(case.lists.get("latencies_cycles", []))
    ):
        return Kind.CACHE_SIZES
    arrival, width = case.lists.get("arrival"), int(case.numbers.get("map_width", 0))
    return Kind.NEIGHBOURS if arrival and width > 0 and len(arrival) % width == 0 else None


def _trade_off_job(case: Case) -> Hashable:
    """The format and the filter are what is traded, but more channels are another job."""
    return case.job["format"].partition("x")[2], *sorted(without(case.job, ("format", "filter")).items())


def _leaders(cases: list[Case]) -> list[Case]:
    """The contenders that are the best of their path in some job. Lines for all would be a thicket."""
    looks, cost = series_of(cases), quantity_of(cases, False).cost
    rivals = grouped(cases, lambda case: (job_less(case), looks[case].path))
    leaders = {looks[min(members, key=cost)] for members in rivals.values()}
    return [case for case in cases if looks[case] in leaders]


def _has_trade_off(cases: list[Case]) -> bool:
    errors = [case.numbers.get("max_error", 0) for case in cases]
    return all(case.has_error for case in cases) and max(errors) > 2 * min(errors) >= 0


def _ranked_plots(runs: Runs, subject: str, cases: list[Case]) -> list[Plot]:
    jobs = list(grouped(cases, job_less).values())
    plots = []
    dials = [(key, _leaders(members)) for key, members in choose_sweeps(cases)[0] if is_numeric(key, members)]
    for key, alike in grouped(dials, lambda dial: dial[0]).items():
        plots += _plots(runs, subject, Kind.LINES, key, [members for _, members in alike])
    plots += _plots(runs, subject, Kind.RANKING, "", jobs)
    return plots + _plots(runs, subject, Kind.JOB_ERRORS, "", list(filter(_has_trade_off, jobs)))


def _unswept_plots(runs: Runs, subject: str, cases: list[Case]) -> list[Plot]:
    jobs = list(grouped(cases, job_less).values())
    if len(jobs) <= MOST_RANKINGS and MOST_BAR_SERIES < max(map(_contender_count, jobs)) <= MOST_RANKED:
        return _plots(runs, subject, Kind.RANKING, "", jobs)
    groups = [[case for job in chunk for case in job] for chunk in chunks(jobs, 4)]
    kind = Kind.HEAT if any(_kind_of("", group) is Kind.HEAT for group in groups) else Kind.BARS
    return _plots(runs, subject, kind, "", groups)


def _thinned(key: str, cases: list[Case]) -> tuple[list[Case], list[Case]]:
    """The cases to draw, and those to rank instead: among many lines, contenders of a single point look all alike."""
    if not is_numeric(key, cases) or _contender_count(cases) <= MOST_BAR_SERIES:
        return cases, []
    looks = series_of(cases)
    lone = {
        series
        for series, members in grouped(cases, looks.__getitem__).items()
        if len({case.job[key] for case in members}) == 1
    }
    kept = [case for case in cases if looks[case] not in lone]
    return (kept, [case for case in cases if looks[case] in lone]) if kept else (cases, [])


def _subject_plots(runs: Runs, subject: str, cases: list[Case]) -> list[Plot]:
    by_kind = grouped(cases, _special_kind)
    plots = []
    for kind, members in by_kind.items():
        if kind is Kind.RANKING:
            plots += _ranked_plots(runs, subject, members)
        elif kind is not None:
            groups = grouped(members, _trade_off_job if kind is Kind.TRADE_OFFS else lambda case: case.name)
            plots += _plots(runs, subject, kind, "", list(groups.values()))

    ordinary = by_kind.get(None, [])
    if ordinary and all(case.about.peak_rate and "format" in case.job for case in ordinary):
        tables = grouped(ordinary, lambda case: job_less(case, "format"))
        return plots + _plots(runs, subject, Kind.HEAT, "format", list(tables.values()))

    sweeps, rest = choose_sweeps(ordinary)
    thinned = [_thinned(*sweep) for sweep in sweeps]
    sweeps = [(key, kept) for (key, _), (kept, _) in zip(sweeps, thinned, strict=True)]
    crowded = {job_less(case) for _, left_out in thinned for case in left_out}
    by_axis = grouped(sweeps, lambda sweep: (sweep[0], is_numeric(*sweep)))
    for (key, _), alike in by_axis.items():
        # If one panel is too crowded for bars, all become heat maps, and stay in one plot.
        kinds = [_kind_of(*sweep) for sweep in alike]
        kind = Kind.HEAT if Kind.HEAT in kinds else kinds[0]
        plots += _plots(runs, subject, kind, key, [members for _, members in alike])
    jobs = grouped((case for case in ordinary if job_less(case) in crowded), job_less)
    plots += _plots(runs, subject, Kind.RANKING, "", list(jobs.values()))
    return plots + (_unswept_plots(runs, subject, rest) if rest else [])


def plan_plots(*results: Result) -> list[Plot]:
    """Every measured case is in one of them at least, or has a twin there that would look the same."""
    plots = []
    for runs in Runs(results).overlays():
        subjects = grouped(runs.cases, _subject_of)
        plots += [plot for subject, cases in subjects.items() for plot in _subject_plots(runs, subject, cases)]
    return plots
