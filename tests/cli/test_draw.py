"""The hand-over to Python, against a stand-in for the package that draws."""

import json
import venv


def test_arguments_reach_the_package_and_shipped_results_are_found(installed, work):
    (work / "mine.json").write_text("{}")
    installed("plot", "mine.json", "card", "-o", "out")
    shipped = installed.path.parents[1] / "share/texbench/results/card.json"
    assert json.loads((work / "out").read_text()) == [
        "plot",
        str(work / "mine.json"),
        str(shipped),
        "-o",
        str(work / "out"),
    ]


def test_nothing_is_imported_from_the_current_folder(installed, work):
    for module in ("texbench", "json"):
        (work / f"{module}.py").write_text("raise SystemExit(9)")
    installed("report", "card", "-o", "r.html", env={"PYTHONPATH": "."})
    assert json.loads((work / "r.html").read_text())[0] == "report"


def test_a_missing_python_or_matplotlib_is_explained(installed, tmp_path):
    command = ["report", "card", "-o", "r.html"]
    assert "no-python cannot be run" in installed.refuses(*command, env={"TEXBENCH_PYTHON": "no-python"})
    venv.create(tmp_path / "bare", symlinks=True)
    assert "has no matplotlib" in installed.refuses(
        *command, env={"TEXBENCH_PYTHON": "../bare/bin/python", "PYTHONPATH": ""}
    )


def test_a_report_never_replaces_its_result(installed, work):
    (work / "r.json").write_text("{}")
    assert "would overwrite" in installed.refuses("report", "r.json", "-o", "r.json")
    assert "no such result file" in installed.refuses("report", "lost.json", "-o", "r.html")


def test_run_draws_beside_the_result(installed, work):
    installed("run", "shipped", "--device", "cpu", "-o", "r.json", "--report")
    assert json.loads((work / "r.html").read_text()) == ["report", str(work / "r.json"), "-o", str(work / "r.html")]
    (work / "r.json").unlink()
    assert "r.html exists" in installed.refuses("run", "shipped", "--device", "cpu", "-o", "r.json", "--report")


def test_run_keeps_the_result_if_drawing_fails(installed, work):
    command = ["run", "shipped", "--device", "cpu", "--report", "-o"]
    assert "safe in a.json" in installed(*command, "a.json", status=2, env={"TEXBENCH_PYTHON": "no-python"}).stderr
    (installed.path.parents[1] / "share/texbench/python/texbench/__main__.py").write_text("raise RuntimeError")
    assert "safe in b.json" in installed(*command, "b.json", status=1).stderr
    for name in ("a.json", "b.json"):
        assert json.loads((work / name).read_text())["context"]["texbench"]["complete"]
