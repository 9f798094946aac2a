"""`python -m texbench`, as the program runs it."""

import json
import subprocess
import sys

import pytest
from made_up import case, result, save

from texbench.__main__ import main


def run(command, *files, output):
    return main([command, *map(str, files), "-o", str(output)])


def test_plot_writes_a_png_and_an_svg_and_says_so(tmp_path):
    file = save(tmp_path, result([case(angle=angle) for angle in (0, 45, 90)]))
    out = tmp_path / "my plots/new"
    done = subprocess.run(
        [sys.executable, "-B", "-m", "texbench", "plot", file, "-o", out], capture_output=True, text=True, check=True
    )
    assert done.stdout == ""
    assert done.stderr.endswith(f"Wrote 1 plot, as PNG and SVG, to {out}\n")
    assert (out / "mine-walk-by-angle.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (out / "mine-walk-by-angle.svg").read_text()


def test_file_names_are_plain_and_never_clash(tmp_path):
    first = save(tmp_path, result([case("../a/b"), case("a/../b")]), "one.json")
    second = save(tmp_path, result([case("a/b")], kind="cpu"), "t w\x1bo.json")
    assert run("plot", first, second, "--format=svg", output=tmp_path / "out") == 0
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == [
        "one-a-b-2.svg",
        "one-a-b.svg",
        "t-w-o-a-b.svg",
    ]


def test_messages_hold_no_control_character(tmp_path, capsys):
    assert run("report", tmp_path / "\x1b[2J\x9b.json", output=tmp_path / "r.html") == 2
    assert run("report", save(tmp_path, result([])), output=tmp_path / "\x1b[2J\x9b.html") == 0
    assert all(line.isprintable() for line in capsys.readouterr().err.split("\n"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (b"", "cut off"),
        (b"\x89PNG\xff", "not JSON"),
        (json.dumps(result([case()])).encode()[:-40], "cut off or is not JSON at line 1"),
        ({"benchmarks": [{"name": "mine/walk"}]}, "is a config, not a result"),
        ({"context": {}, "benchmarks": []}, "not a texbench result"),
        ([1], "not a texbench result"),
        (result("another shape", run={"schema": 2}), "has schema 2, and this texbench reads up to 1"),
        (result([case(row={"real_time": "fast"})]), "benchmarks[0].real_time is not valid"),
        (result([case(), case(rate=float("nan"))]), "benchmarks[1].lookups_per_second is not valid"),
        ({key: value for key, value in result([case()]).items() if key != "verdicts"}, "damaged: verdicts is missing"),
        (result([{key: value for key, value in case().items() if key != "contenders"}]), "contenders is missing"),
        (result([], about={"a/b": {"params": [{"name": 1}]}}), "benchmarks.a/b.params[0].name is not valid"),
        (result([7]), "benchmarks[0] is not an object"),
        (result([], failed=[{"name": "x"}]), "failed[0].reason is missing"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(tmp_path, capsys, content, message):
    bad = tmp_path / "bad.json"
    if content is not None:
        bad.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    for command in ("plot", "report"):
        assert run(command, save(tmp_path, result([case()])), bad, output=tmp_path / "out") == 2
        error = capsys.readouterr().err
        assert message in error
        assert "bad.json" in error
        assert not (tmp_path / "out").exists()


def test_a_shipped_result_is_drawn_by_name_over_an_earlier_report(tmp_path):
    page = tmp_path / "report.html"
    page.write_text("earlier")
    assert run("report", "h100-quick", output=page) == 0
    assert "H100" in page.read_text()


def test_a_bad_output_is_explained(tmp_path, capsys):
    file = save(tmp_path, result([case()]))
    other = save(tmp_path, {}, "other")
    for command, output, message in [
        ("report", file, "would overwrite a result"),
        ("report", save(tmp_path, {}, "unread.json"), "would overwrite a result"),
        ("report", tmp_path, "is a folder"),
        ("plot", other, "is a file"),
        ("report", other / "r.html", "cannot write"),
    ]:
        assert run(command, file, output=output) == 2
        assert message in capsys.readouterr().err
    assert json.loads(file.read_text()) == result([case()])


def test_a_run_that_measured_nothing_has_a_report_but_no_plots(tmp_path, capsys):
    file = save(tmp_path, result([], skipped=[{"name": "mine/big", "reason": "over the limit"}]))
    assert run("plot", file, output=tmp_path / "out") == 2
    assert "no measured case" in capsys.readouterr().err
    assert run("report", file, output=tmp_path / "r.html") == 0
    assert "over the limit" in (tmp_path / "r.html").read_text()
