"""The plots of error against speed, and of a ramp."""

import pytest
from made_up import case, plots_of, result, save, texts_of

from texbench import load
from texbench.draw import DRAWERS
from texbench.errors import best_trade_offs
from texbench.findings import findings_of
from texbench.plan import Kind


def measured(billions, error, metrics=None, **params):
    row = {"headline": "max_error", "metrics": {"max_error": 3 * error, "rms_error": error, **(metrics or {})}}
    params = {"format": "f32", "filter": "linear", "data": "ct", **params}
    return case("mine/image", rate=billions * 1e9, row=row, **params)


def ramp(starts, values, positions=1024):
    metrics = {"positions": positions, "step_starts": [*starts, 1], "step_values": [*values, values[-1]]}
    return case("mine/ramp", row={"lookups_per_second": None, "metrics": metrics}, format="f32", low=0, high=1)


def first_panel(plot):
    return DRAWERS[plot.kind](plot).axes[0]


@pytest.mark.parametrize(
    ("points", "best"),
    [
        ([(100, 1), (300, 9), (200, 4), (150, 5)], [(300, 9), (200, 4), (100, 1)]),
        ([(101, 9), (100, 1)], [(100, 1)]),  # hardly faster
        ([(200, 1.01), (100, 1)], [(200, 1.01)]),  # hardly more accurate
        ([(100, 1)], [(100, 1)]),
    ],
)
def test_a_best_trade_off_is_clearly_faster_or_clearly_more_accurate(tmp_path, points, best):
    (plot,) = plots_of(tmp_path, [measured(*point, layout=index) for index, point in enumerate(points)])
    assert [(one.lookups_per_second / 1e9, one.numbers["rms_error"]) for one in best_trade_offs(plot.cases)] == best


def test_formats_and_filters_share_a_panel_but_data_and_channels_do_not(tmp_path):
    alike = [measured(1, 1), measured(1, 1, format="f16"), measured(1, 1, filter="point")]
    (plot,) = plots_of(tmp_path, [*alike, measured(1, 1, data="noisy"), measured(1, 1, format="f16x4")])
    assert (plot.kind, [len(panel.cases) for panel in plot.panels]) == (Kind.TRADE_OFFS, [3, 1, 1])
    assert "4 channels" in texts_of(plot)


def test_the_best_are_named_and_a_point_read_pays_for_not_interpolating(tmp_path):
    cases = [
        measured(900, 1e-5, {"rms_error_from_linear": 200}, filter="point"),
        measured(500, 0.01, path="tex2d_gather", format="unorm16", filter="linear_software"),
        measured(499, 0.01, path="tex2d_gather", format="snorm16", filter="linear_software"),
        {**measured(400, 1, path="ldg"), "warnings": ["noisy"]},
    ]
    units = [
        {"name": "rms_error", "unit": unit, "only_if": {"data": [data]}} for data, unit in (("mr", "T"), ("ct", "HU"))
    ]
    (plot,) = plots_of(tmp_path, cases, about={"mine/image": {"metrics": units}})
    axes = first_panel(plot)
    assert {text.get_text(): text.xy for text in axes.texts} == {
        "tex2d f32 point": (900, 200),
        "tex2d_gather unorm16 linear_software\nand 1 other as good": (500, 0.01),
    }
    *_, ringed, warned = axes.lines
    assert (ringed.get_xydata().tolist(), warned.get_xydata().tolist()) == ([[900, 200], [500, 0.01]], [[400, 1]])
    assert (axes.get_yscale(), axes.get_ylabel()) == ("log", "RMS error in HU (lower is better)")


def test_a_short_staircase_is_drawn_whole_beside_the_straight_line(tmp_path):
    (plot,) = plots_of(tmp_path, [ramp([0, 0.5], [0, 1])])
    stairs, straight = first_panel(plot).lines
    assert (stairs.get_xydata().tolist(), stairs.get_drawstyle()) == ([[0, 0], [0.5, 1], [1, 1]], "steps-post")
    assert straight.get_xydata().tolist() == [[0, 0], [1, 1]]


def test_a_long_staircase_shows_its_first_steps_and_counts_all(tmp_path):
    steps = [step / 256 for step in range(256)]
    (plot,) = plots_of(tmp_path, [ramp(steps, steps)])
    assert first_panel(plot).get_xlim() == (0, 12 / 256)
    assert "256 steps in all" in texts_of(plot)


def test_the_spacing_of_the_reads_is_not_drawn_as_steps(tmp_path):
    (plot,) = plots_of(tmp_path, [ramp([0, 0.25, 0.5, 0.75], [0, 0.25, 0.5, 0.75], positions=4)])
    assert first_panel(plot).lines[0].get_linestyle() == "None"


@pytest.mark.parametrize(("headline", "count"), [("max_error", 0), ("", 1)])
def test_a_verdict_on_errors_is_no_finding_about_speed(tmp_path, headline, count):
    texture = {**measured(2, 9), "headline": headline, "ratio_to_plain": 0.1}
    plain = {**measured(1, 1, path="ldg"), "headline": headline, "ratio_to_plain": 1}
    verdict = {"contenders": plain["contenders"], "against_plain": {"verdict": "win", "leaders": [plain["name"]]}}
    assert len(findings_of(load(save(tmp_path, result([texture, plain], verdicts=[verdict]))))) == count
