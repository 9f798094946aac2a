"""Which cases `compare` joins, what it sums up, and how it prints."""

import json
import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import program
from invented import FIXTURES, case, compared, output, refusal, result, row, saved, with_metric

CPU = {"kind": "cpu", "name": "CPU (Toy)", "sm_count": 0}


def names(rows):
    return [one["name"] for one in rows]


def test_joins_on_parameters_and_lists_the_rest():
    renamed = row(n=2.0, more={"name": "another name"})
    documents = result(row(n=1), row(n=2)), result(row(n=3), renamed, skipped=[case(n=4)])
    found = compared(*documents)
    assert [one["params"] for one in found["cases"]] == [{"n": 2}]
    assert names(found["only_in_a"]) == ["toy/read/n=1"]
    assert names(found["only_in_b"]) == ["toy/read/n=3", "toy/read/n=4"]
    assert "toy/read/n=4  (skipped)" in output("compare", *saved(*documents))


def test_a_later_parameter_joins_at_its_declared_default():
    Path("plugins").mkdir()
    shutil.copy(program().parent / "tests" / "commands" / "libfixture.so", "plugins")
    old = result(row(100, "fixture/idle", ending="skip"))
    new = result(*(row(100 * count, "fixture/idle", ending="skip", count=count) for count in (2, 1)))
    for a, b, rest in ((old, new, "only_in_b"), (new, old, "only_in_a")):
        found = compared(a, b, "--plugin-dir", "plugins")
        assert [one["verdict"] for one in found["cases"]] == ["same"]
        assert [one["params"]["count"] for one in found[rest]] == [2]
    assert compared(old, new)["cases"] == []


def test_shipped_plugins_give_their_defaults():
    new = json.loads((FIXTURES / "result.json").read_text())
    old = json.loads(json.dumps(new))
    for one in old["benchmarks"]:
        del one["params"]["cache"]
    new["benchmarks"][0]["params"]["cache"] = "cold"
    found = compared(old, new)
    assert (len(found["cases"]), len(found["only_in_a"]), len(found["only_in_b"])) == (98, 1, 1)


@pytest.mark.parametrize(
    ("context", "joined"), [({}, 1), ({"set": ["depth=4"]}, 0), ({"config": {"defaults": {"Depth": 4}}}, 0)]
)
def test_without_the_plugin_a_value_that_nobody_asked_for_is_the_default(context, joined):
    assert len(compared(result(row(n=1)), result(row(n=1, depth=4), **context))["cases"]) == joined


def test_geometric_means_by_plugin_and_level_keep_metrics_apart():
    def run(l1, dram, other, error):
        speeds = row(l1, footprint="l1"), row(dram, footprint="dram"), row(other, "more/read", footprint="1MiB")
        return result(*speeds, with_metric(error, benchmark="toy/error"))

    found = compared(run(100, 100, 100, 1), run(50, 12.5, 200, 10))
    means = {(one["plugin"], one["metric"], one["level"]): one["ratio"] for one in found["means"]}
    assert means["toy", None, "all"] == pytest.approx(4)
    assert means["toy", None, "dram"] == pytest.approx(8)
    assert means["more", None, "other"] == pytest.approx(0.5)
    assert means["toy", "error", "all"] == pytest.approx(0.1)
    assert means[None, None, "all"] == pytest.approx(2)
    assert found["largest_gains"] == ["toy/read/footprint=dram", "toy/read/footprint=l1"]
    assert found["largest_losses"] == ["toy/error", "more/read/footprint=1MiB"]


def test_texture_against_plain_marks_where_the_winner_differs():
    def run(*textures):
        times = [{"global": 300, "ldg": 100, "tex2d": time, "surf2d": 400} for time in textures]
        return [row(time, path=path, n=n) for n, group in enumerate(times) for path, time in group.items()]

    # The last row would win, but the other GPU has no such case.
    documents = result(*run(50, 50, 101.5)), result(*run(200, 25, 102.5), row(1, path="tex2d_pitch", n=0))
    found = compared(*documents)
    assert [(one["a"]["winner"], one["b"]["winner"], one["winner_differs"]) for one in found["groups"]] == [
        ("texture", "plain", True),
        ("texture", "texture", False),
        ("tie", "plain", False),
    ]
    assert found["groups"][0]["b"]["ratio"] == pytest.approx(0.5)
    assert found["groups"][0]["b"]["plain"] == "toy/read/n=0/path=ldg"
    assert "texture  2.000  plain  0.500  toy/read n=0\n" in output("compare", *saved(*documents))


def test_a_rows_own_word_on_being_plain_counts():
    run = result(row(50, path="ldg", layout=1, more={"plain": False}), row(path="ldg", layout=2, more={"plain": True}))
    assert compared(run, run)["groups"][0]["a"]["winner"] == "texture"


def test_shows_how_the_runs_differ():
    odd = {"complete": False, "planned_cases": 7, "shard": {"index": 1, "count": 2}, "warnings": ["The GPU was busy."]}
    documents = result(row()), result(row(), device={"sm_count": 20, "l2_bytes": 1 << 20}, **odd)
    assert compared(*documents)["differences"] == [
        {"key": "SMs", "a": "10", "b": "20"},
        {"key": "L2", "a": None, "b": "1 MiB"},
    ]
    text = output("compare", *saved(*documents))
    for fact in ("1 MiB", "after 1 case of 7", "shard 1/2", "B warns: The GPU was busy."):
        assert fact in text


def test_a_cpu_is_set_against_a_gpu_only_if_asked_and_then_labelled():
    documents = result(row(100)), result(row(900), device=CPU)
    assert "--allow-cpu" in refusal("compare", *saved(*documents))
    assert "CPU against GPU" in output("compare", *saved(*documents), "--allow-cpu")
    found = compared(*documents, "--allow-cpu")
    assert (found["b"]["kind"], found["cases"][0]["verdict"]) == ("cpu", "unclear")


def test_two_cpu_runs_give_no_verdict_on_textures():
    run = result(row(50, path="tex2d"), row(path="ldg"), device=CPU)
    found = compared(run, run)
    assert (found["counts"]["same"], found["groups"]) == (2, [])
    assert "CPU" in found["notes"][0]


def test_a_run_for_a_profiler_is_refused():
    assert "--once" in refusal("compare", *saved(result(row()), result(row(), once=True)))


def test_each_further_file_is_set_against_the_first():
    files = saved(result(row(100)), result(row(50)), result(row(400)))
    found = json.loads(output("compare", *files, "--json", "--fail-on-regression", status=1))["comparisons"]
    assert [one["cases"][0]["ratio"] for one in found] == pytest.approx([2, 0.25])
    text = output("compare", *files)
    assert text.index("0.250 times") < text.index("Cases")
    assert "two results" in refusal("compare", files[0])


def test_match_narrows_the_summary_too():
    documents = result(row(n=1), row(n=2)), result(row(n=1), row(200, n=2))
    assert compared(*documents, "--match", "n=1", "--fail-on-regression")["means"][0]["cases"] == 1
    assert "no case matches" in refusal("compare", *saved(*documents), "--match", "n=3")


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    with subprocess.Popen([program(), *arguments], stdout=theirs), os.fdopen(ours, "rb", buffering=0) as screen:
        os.close(theirs)
        text = b""
        try:
            while block := screen.read(4096):
                text += block
        except OSError:  # how Linux says that the other end has closed
            return text.decode()
    return text.decode()


def test_a_pipe_gets_every_case_and_a_terminal_keeps_the_summary_in_view():
    files = saved(*(result(row(first, n=0), *(row(n=n) for n in range(1, 300))) for first in (100, 50)))
    assert output("compare", *files).count("toy/read/n=") == 300
    assert output("compare", *files, "--cases", "changed").count("toy/read/n=") == 1
    assert output("compare", *files, "--cases", "none").count("toy/read/n=") == 0
    screen = on_a_terminal("compare", *files)
    assert (screen.count("toy/read/n="), "--cases all" in screen) == (1, True)
    assert screen.count("\n") < 40


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_text_from_files_cannot_steer_a_terminal(options):
    odd = "x\x1b[2J\x9b\r\x07"

    def run(time, **rest):
        speeds = [row(one, odd, path=path, **{odd: odd}) for path, one in (("ldg", 100), (odd, time))]
        metric = row(more={"headline": odd, "metrics": {odd: time}})
        return result(*speeds, metric, row(1, f"{odd}{time}"), device={"name": f"{odd}{time}"}, warnings=[odd], **rest)

    files = saved(run(50), run(200, failed=[case(odd, reason=odd)]))
    text = subprocess.check_output([program(), "compare", *files, *options]).decode()
    assert "[2J" in text
    assert text.replace("\n", "").isprintable()


def test_whole_jobs_lead_with_the_fastest_contender_on_each_gpu():
    def run(ldg, tex2d, *more, **device):
        rows = [row(ldg, "toy/job", path="ldg"), row(tex2d, "toy/job", path="tex2d"), row(50), *more]
        return result(*rows, device=device, benchmarks_about={"toy/job": {"whole_job": True}})

    a, b = run(400, 600), run(300, 200, row(1, "toy/job", path="only_here"), sm_count=40)
    (job,) = compared(a, b)["jobs"]
    assert (job["a"], job["b"]) == ("toy/job/path=ldg", "toy/job/path=tex2d")
    assert (job["ratio"], job["ratio_per_sm_per_clock"]) == pytest.approx((2, 0.5))
    text = output("compare", *saved(a, b))
    assert text.index("Whole jobs") < text.index("geometric mean")
