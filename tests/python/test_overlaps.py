"""Nothing in a plot hides anything else."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest
from geometry import faults_of
from made_up import case, plots_of, result, save, texts_of, workload
from matplotlib.figure import Figure
from test_errors import measured

from texbench import load
from texbench.choices import races_of
from texbench.draw import DRAWERS
from texbench.plan import Kind, plan_plots
from texbench.runs import Runs
from texbench.scatter import MARK_POINTS
from texbench.speedups import draw_speedups


def drawing(plot):
    return partial(DRAWERS[plot.kind], plot)


def marks_in(axes):
    return [
        tuple(line.get_xydata()[0]) for line in axes.lines if line.get_markersize() == MARK_POINTS and line.zorder == 3
    ]


def closest_marks_in_points(axes):
    places = axes.transData.transform(marks_in(axes)) * 72 / axes.figure.dpi
    return min((np.hypot(*(one - other)) for one, other in combinations(places, 2)), default=np.inf)


def test_the_check_finds_each_kind_of_fault():
    def draw():
        figure = Figure()
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
        axes.text(0.1, 0.1, "across")
        axes.text(0.12, 0.07, "upright", rotation=90)
        axes.text(0.97, 0.5, "outside")
        axes.text(0.5, 0.5, "1e-08")
        axes.plot(0.51, 0.51, "o")
        axes.bar(0.3, 0.8, 0.1)
        axes.hlines(0.81, 0.25, 0.35, zorder=1)
        axes.text(0.3, 0.8, "800")
        return figure

    assert faults_of(draw) == [
        "cut off: outside",
        "unplain: 1e-08",
        "800 overlaps a band",
        "across overlaps upright",
        "1e-08 overlaps a mark",
    ]


def test_no_plot_of_the_shipped_results_has_a_fault():
    """Of two GPUs, since those are the more crowded."""
    for plot in plan_plots(load("h100"), load("h200")):
        if plot.kind in (Kind.TRADE_OFFS, Kind.JOB_ERRORS):
            assert min(map(closest_marks_in_points, drawing(plot)().axes)) > MARK_POINTS, plot.name
        assert faults_of(drawing(plot)) == [], plot.name


@pytest.mark.parametrize("is_narrow", [False, True])
def test_the_opening_plot_has_no_fault(is_narrow):
    results = [load("h100"), load("h200")]
    assert faults_of(partial(draw_speedups, Runs(results), 1, races_of(results), is_narrow=is_narrow)) == []


def test_marks_that_coincide_stand_aside_with_a_line_to_their_value(tmp_path):
    cases = [measured(900, 1e-7), measured(300, 1e-5, path="ldg"), *(measured(500, 1e-3, layout=i) for i in range(8))]
    (plot,) = plots_of(tmp_path, cases)
    axes = drawing(plot)().axes[0]
    (ties,) = (one.get_segments() for one in axes.collections if one.get_label() == "ties")
    assert [tuple(start) for start, _ in ties] == [(500, 1e-3)] * 7
    assert axes.collections[-1].get_offsets().tolist() == [[500, 1e-3]] * 7
    assert set(marks_in(axes)) == {(900, 1e-7), (300, 1e-5), (500, 1e-3), *(tuple(end) for _, end in ties)}
    assert closest_marks_in_points(axes) > MARK_POINTS
    assert "true value" in " ".join(texts_of(plot))


def test_a_best_mark_keeps_its_place_and_its_name_finds_room(tmp_path):
    cases = [measured(500, 1.02, path="ldg"), measured(500, 1), measured(530, 1.1, path="tex3d"), measured(9, 1e-8)]
    (plot,) = plots_of(tmp_path, cases)
    assert (530, 1.1) in marks_in(drawing(plot)().axes[0])
    assert faults_of(drawing(plot)) == []


def test_error_against_speed_says_what_it_times(tmp_path):
    (plot,) = plots_of(tmp_path, [measured(1, 1)], about={"mine/image": {"title": "Filtering"}})
    assert "times memory accesses alone" in " ".join(texts_of(plot))


@pytest.mark.parametrize("share", [0.8, 0.96, 0.99, 1.05])
def test_a_bars_label_leaves_its_ceiling_in_sight(tmp_path, share):
    (plot,) = plots_of(tmp_path, [case(row={"fraction_of_ceiling": share, "times_ns": [1000.0]})])
    assert faults_of(drawing(plot)) == []


def test_lines_that_tie_stay_on_their_values_with_markers_of_different_sizes(tmp_path):
    (plot,) = plots_of(tmp_path, [case(path=path, angle=angle) for path in ("tex2d", "tex3d") for angle in (0, 1, 2)])
    lower, upper = drawing(plot)().axes[0].lines
    assert list(lower.get_ydata()) == list(upper.get_ydata()) == [100] * 3
    assert lower.get_markersize() >= upper.get_markersize() + 2


def test_many_contenders_of_one_point_are_ranked_and_not_piled_on_a_line(tmp_path):
    cases = [*(case(angle=angle) for angle in (0, 45, 90)), *(case(angle=90, block=block) for block in range(9))]
    lines, ranking = plots_of(tmp_path, cases)
    assert [(plot.kind, len(plot.cases)) for plot in (lines, ranking)] == [(Kind.LINES, 3), (Kind.RANKING, 10)]


def test_a_long_name_of_a_ranked_bar_is_whole(tmp_path):
    how = "the texture unit's filter on a layered array whose texels also hold the next slice, and a table in registers"
    ranking, _ = plan_plots(load(save(tmp_path, workload(how=how))))
    assert how in " ".join(texts_of(ranking))
    assert faults_of(drawing(ranking)) == []


def test_a_setting_of_only_one_contender_is_in_its_label_and_not_in_the_heading(tmp_path):
    (plot,) = plan_plots(load(save(tmp_path, result([case(), case(table="shared")]))))
    assert plot.settings == ""
    assert "tex2d table=shared" in texts_of(plot)
