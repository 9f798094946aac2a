"""Several results in one plot, and the plots of whole workloads."""

import pytest
from made_up import case, hostile, one_of_each_kind, plots_of, result, save, texts_of, workload
from matplotlib.colors import to_hex

from texbench import draw
from texbench.draw import DRAWERS, render, render_all
from texbench.plan import Kind, plan_plots
from texbench.results import load_all
from texbench.series import PATH_LOOKS
from texbench.svg import lean


@pytest.fixture
def plots(tmp_path):
    return lambda *contents: plan_plots(*load_all([save(tmp_path, one, f"{i}.json") for i, one in enumerate(contents)]))


def two_chips(key, values):
    return [
        result([case(rate=(index + 1) * speed, **{key: value}) for index, value in enumerate(values)], name=name)
        for name, speed in (("Old", 1e9), ("New", 10e9))
    ]


def first_panel(plot):
    return DRAWERS[plot.kind](plot).axes[0]


def test_lines_of_two_gpus_keep_the_paths_colour_and_differ_in_their_markers(plots):
    (plot,) = plots(*two_chips("angle", [0, 45, 90]))
    old, new = first_panel(plot).lines
    assert (list(old.get_ydata()), list(new.get_ydata())) == ([1, 2, 3], [10, 20, 30])
    assert old.get_color() == new.get_color() == old.get_markerfacecolor() != new.get_markerfacecolor()
    assert {"Old", "New"} <= set(texts_of(plot))


def test_bars_and_rows_of_two_gpus_are_neighbours(plots):
    (bars,) = plots(*two_chips("axis", "xyz"))
    drawn = sorted(first_panel(bars).patches, key=lambda bar: bar.get_x())
    assert [bar.get_height() for bar in drawn] == [1, 10, 2, 20, 3, 30]
    assert drawn[0].get_facecolor() == drawn[1].get_edgecolor() != drawn[1].get_facecolor()

    axes = first_panel(*plots(*two_chips("order", "abcdefg")))
    assert [label.get_text() for label in axes.get_yticklabels()] == ["tex2d · Old", "tex2d · New"]
    assert axes.collections[0].get_array().tolist() == [list(range(1, 8)), list(range(10, 80, 10))]


def test_pictures_that_two_gpus_share_are_drawn_once(plots):
    sizes, neighbours = one_of_each_kind()[-2:]
    other = {**neighbours, "metrics": {"arrival": [2, 0, 0], "map_width": 3}}
    same, different = plots(result([sizes, neighbours], name="Old"), result([sizes, other], name="New"))
    assert [[panel.title for panel in plot.panels] for plot in (same, different)] == [["Old, New"], ["Old", "New"]]


def test_a_jobs_errors_have_one_axis_of_speed_on_both_gpus(plots):
    faster = workload()
    faster["benchmarks"][2]["lookups_per_second"] *= 2
    _, errors = plots(workload(), faster)
    assert len({axes.get_xlim() for axes in DRAWERS[errors.kind](errors).axes}) == 1


def test_the_name_of_one_gpus_cache_does_not_cross_the_line_of_anothers(plots):
    old, new = two_chips("footprint", ["1MiB", "8MiB", "64MiB"])
    new["context"]["texbench"]["device"]["l2_bytes"] = 5 << 20
    ends = {text.get_text(): text.xy[0] for text in first_panel(*plots(old, new)).texts}
    assert ends == {"Old L2 4 MiB": 4 << 20, "New L2 5 MiB": 4 << 20}


def test_a_cpu_is_never_drawn_beside_a_gpu_and_no_plot_has_more_than_three(plots):
    gpus = [result([case()], name=name) for name in "ABCDE"]
    planned = plots(gpus[0], result([case()], kind="cpu", name="CPU"), *gpus[1:])
    assert [plot.runs.names for plot in planned] == [["A", "B"], ["C", "D", "E"], ["CPU"]]
    assert {"C", "D", "E"} <= set(texts_of(planned[1]))


def test_runs_of_different_revisions_say_so(plots):
    (plot,) = plots(result([case()]), result([case(row={"revision": 2})]))
    assert "different revisions" in " ".join(texts_of(plot))


def test_a_workload_is_ranked_with_its_costs_and_its_errors_are_set_against_its_speed(plots):
    ranking, errors = plots(workload())
    bars = sorted(first_panel(ranking).patches, key=lambda bar: bar.get_y())
    assert [bar.get_width() for bar in bars] == [200, 100, 50]
    assert to_hex(bars[0].get_facecolor()) == PATH_LOOKS["tex1d"][0]
    assert {"a filtered table", "200 (2.00×)", "0.20%", "5.00 µs", "4 KiB"} <= set(texts_of(ranking))
    assert errors.kind is Kind.JOB_ERRORS
    assert "exact" in texts_of(errors)
    assert [text.get_text() for text in first_panel(errors).texts] == [
        "ldg table=tex1d",
        "ldg table=ldg",
        "tex2d table=ldg",
    ]


def test_a_declared_column_makes_a_ranking_and_stands_beside_the_bars(tmp_path):
    metrics = [
        {"name": "held_bytes", "title": "memory held", "column": True},
        {"name": "spill", "unit": "words", "help": "Spills leave the registers.", "column": True},
        {"name": "hidden", "title": "not a column"},
    ]
    row = {"metrics": {"held_bytes": 2048, "spill": 3, "hidden": 7}}
    (plot,) = plots_of(tmp_path, [case(row=row)], about={"mine/walk": {"metrics": metrics}})
    texts = texts_of(plot)
    assert {"memory held", "2 KiB", "spill", "3.00 words"} <= set(texts)
    assert "Spills leave the registers." in " ".join(texts)
    assert "not a column" not in texts


def test_an_unknown_plugin_with_many_contenders_and_no_sweep_is_ranked(tmp_path):
    (plot,) = plots_of(tmp_path, [case(block=block) for block in range(12)])
    assert plot.kind is Kind.RANKING


def test_set_up_is_in_bytes_and_a_headline_in_nanoseconds_gets_a_fitting_unit(tmp_path):
    row = {"headline": "allocate_ns", "metrics": {"allocate_ns": 2.5e6}}
    copy, allocate = plots_of(
        tmp_path, [case("mine/copy"), case("mine/allocate", row=row)], about={"mine/copy": {"times_setup": True}}
    )
    assert [(plot.quantity.unit, plot.quantity.value(plot.cases[0])) for plot in (copy, allocate)] == [
        ("GB/s", 400),
        ("ms", 2.5),
    ]


def test_shrinking_an_svg_changes_no_text(plots):
    plot = plots(hostile())[0]
    svg = render(plot, ["svg"])["svg"]
    assert len(lean(svg)) < 0.8 * len(svg)
    assert texts_of(plot, lean(svg)) == texts_of(plot, svg)


def test_several_cores_draw_what_one_does(tmp_path, monkeypatch):
    planned = plots_of(tmp_path, [case(), case("mine/other")])
    alone = render_all(planned, ["svg"])
    monkeypatch.setattr(draw, "FEWEST_PLOTS_A_WORKER", 1)
    assert render_all(planned, ["svg"]) == alone
