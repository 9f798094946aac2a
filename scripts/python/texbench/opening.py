"""What the report opens with: what to use for each whole job, or how several GPUs differ on them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from texbench import sentences
from texbench.choices import Choice, Race, ceiling_ratios, choices_of, leading_choices, races_of, usual_settings
from texbench.draw import LEAN_SVG, images_of
from texbench.findings_page import benchmark_link, between_html
from texbench.markup import Html, folded, join, svg_figure, table, tag
from texbench.results import Case
from texbench.runs import Runs
from texbench.series import reading_label
from texbench.speedups import draw_speedups
from texbench.sweeps import grouped
from texbench.text import duration, error_text, factor, settings

Row = TypeVar("Row")

JOBS_A_SCREEN = 12

CHOICE_HEADS = [
    "job",
    "for data that is read often, use",
    "faster by",
    "error",
    "it assumes",
    "for data that is read once, use",
]
CHOICE_KEY = (
    "A row names the settings in which its job differs from its heading. “Faster by” sets the best texture against "
    "the best plain loads. The error is the largest, as a share of the data's range."
)
LEADING_KEY = "Each kind of job is shown at its most usual settings, and where the other side wins most clearly."
CHOICE_METHOD = (
    "For data that is read once, the time to make a contender's own copy counts too, and the factor is against the "
    "choice for data that is read often. These are the best of the contenders that this run measured; texbench advise "
    "tries all of them, at your size."
)
RACE_METHOD = (
    "Each job is timed by its fastest contender on each GPU. “Per SM per clock” is the speed after dividing out the "
    "number of SMs and the clock that was measured. A job that is bound by one ceiling gains its factor."
)


def _unusual(case: Case, usual: dict[str, str]) -> str:
    own = {key: value for key, value in case.job.items() if usual.get(key) != value}
    return ", ".join(f"{key}={value}" for key, value in own.items() if key in usual or value != "auto")


def _by_benchmark(
    items: Sequence[Row], case_of: Callable[[Row], Case], cells: Callable[[Row], list[str]]
) -> list[list[str]]:
    """A heading for each benchmark, with the settings that most of its jobs have, and then a row for each job."""
    rows: list[list[str]] = []
    for alike in grouped(items, lambda item: case_of(item).benchmark).values():
        cases = list(map(case_of, alike))
        usual = usual_settings(cases)
        rows.append([join([benchmark_link(cases), " ", tag("i", settings(usual))])])
        named = [(_unusual(case, usual), item) for item, case in zip(alike, cases, strict=True)]
        # The job that the heading describes in full comes right below it.
        rows += [[name or "as above", *cells(item)] for name, item in sorted(named, key=lambda pair: bool(pair[0]))]
    return rows


def _how(case: Case) -> Html:
    kind = tag("span", "loads" if case.is_plain else "texture", class_="key " + ("loss" if case.is_plain else "win"))
    return join([kind, case.resolved.get("how") or reading_label(case, {}), " !" * bool(case.warnings)])


def _advantage(choice: Choice) -> str:
    finding = choice.finding
    if finding is None:
        return ""
    ratio = factor(max(finding.ratio, 1 / finding.ratio))
    return tag("b", ratio) if finding.outcome in ("win", "loss") else f"{finding.outcome}: {ratio}"


def _assumptions(case: Case) -> str:
    stored = case.resolved.get("stored_format", "")
    is_half = stored.startswith("f16") and not case.job.get("format", "").startswith("f16")
    stated = case.resolved.get("assumes", "")
    return "; ".join(filter(None, ["half precision" * (is_half and "half" not in stated), stated]))


def _choice_cells(choice: Choice) -> list[str]:
    error = choice.often.numbers.get("max_error")
    once = (
        "the same"
        if choice.once is choice.often
        else join([_how(choice.once), f": {factor(choice.gain_once)} as fast"])
    )
    return [
        _how(choice.often),
        _advantage(choice),
        "" if error is None else error_text(error),
        _assumptions(choice.often),
        once,
    ]


def _choice_table(choices: Sequence[Choice]) -> Html:
    return table(CHOICE_HEADS, _by_benchmark(choices, lambda choice: choice.often, _choice_cells), "choices")


def _choices(runs: Runs, run: int) -> Html:
    choices = choices_of(runs.results[run])
    if not choices:
        return Html()
    lead = tag("p", sentences.choices(choices), class_="lead")
    method = tag("p", f"{CHOICE_KEY} {CHOICE_METHOD}", class_="method")
    if len(runs) > 1 or len(choices) <= JOBS_A_SCREEN:
        return join([lead, _choice_table(choices), method])
    leading = [tag("p", LEADING_KEY, class_="method"), _choice_table(leading_choices(choices))]
    return join([*leading, folded(f"All {len(choices)} jobs", join([lead, _choice_table(choices)])), method])


def _race_cells(runs: Runs, race: Race) -> list[str]:
    cells = [duration(case.time_ns) + " !" * bool(case.warnings) for case in race.fastest]
    for run in range(1, len(runs)):
        per_clock = race.per_sm_per_clock(run, runs.results)
        cells += [tag("b", factor(race.speedup(run))), factor(per_clock) if per_clock else ""]
    return cells


def _speedups(runs: Runs, run: int, races: Sequence[Race]) -> Html:
    wide, narrow = (
        images_of(partial(draw_speedups, runs, run, races, is_narrow=is_narrow), [LEAN_SVG])[LEAN_SVG]
        for is_narrow in (False, True)
    )
    return svg_figure(wide, f"The speed of {runs.names[run]} against {runs.names[0]}, job by job", narrow=narrow)


def _races(runs: Runs) -> Html:
    races = races_of(runs.results)
    if not races:
        return Html()
    others = range(1, len(runs))
    leads = [tag("p", sentences.races(races, run, runs.names), class_="lead") for run in others]
    figures = [_speedups(runs, run, races) for run in others]
    heads = ["job", *(f"a pass on {name}" for name in runs.names)]
    heads += [head for name in runs.names[1:] for head in (f"speed of {name}", "per SM per clock")]
    ceilings = [ceiling_ratios(runs.results[run], runs.results[0]) for run in others]
    rows = [
        [name, *[""] * len(runs), *(cell for ratios in ceilings for cell in (factor(ratios[name]), ""))]
        for name in ceilings[0]
        if all(name in ratios for ratios in ceilings)
    ]
    rows = [["Ceilings"], *rows] if rows else []
    rows += _by_benchmark(races, lambda race: race.fastest[0], partial(_race_cells, runs))
    return join([*leads, *figures, table(heads, rows, "races"), tag("p", RACE_METHOD, class_="method")])


def opening_html(runs: Runs) -> Html:
    """Empty for one run without whole jobs."""
    if len(runs) == 1:
        return _choices(runs, 0)
    choices = [(name, _choices(runs, run)) for run, name in enumerate(runs.names)]
    each = [folded(f"What to use on {name}", html) for name, html in choices if html]
    return join([_races(runs), between_html(runs), *each])
