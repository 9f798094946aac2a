"""Files of format version 1 must always open, and Google Benchmark's compare.py must read what we write."""

import csv
import hashlib
import json
from pathlib import Path

from invented import FIXTURES, output

CONFIG = FIXTURES / "config.json"
RESULT = FIXTURES / "result.json"
ROWS = json.loads(RESULT.read_text())["benchmarks"]


def test_the_fixtures_are_untouched():
    digests = [hashlib.sha256(file.read_bytes()).hexdigest()[:16] for file in (CONFIG, RESULT)]
    assert digests == ["1cbd8c256694ed45", "f474e8c91dce8c68"]


def test_the_config_gives_the_cases_of_the_result():
    cases = [set(name.split("/")) for name in output("run", CONFIG, "--dry-run").splitlines()]
    assert len(cases) == len(ROWS)
    # A name may have gained a parameter since.
    assert all(any(set(row["name"].split("/")) <= parts for parts in cases) for row in ROWS)


def test_todays_run_joins_the_result_and_suits_google_benchmarks_script():
    output("run", CONFIG, "--device", "cpu", "--match", "stream.*=8KiB", "-o", "new.json")
    found = json.loads(output("compare", RESULT, "new.json", "--allow-cpu", "--json"))["comparisons"][0]
    assert (len(found["cases"]), found["only_in_b"]) == (2, [])

    new = json.loads(Path("new.json").read_text())
    assert new["context"]["json_schema_version"] == 1
    for index, row in enumerate(new["benchmarks"]):
        assert (row["run_name"], row["run_type"], row["time_unit"]) == (row["name"], "iteration", "ns")
        assert (row["family_index"], row["per_family_instance_index"], row["repetition_index"]) == (index, 0, 0)
        assert row["real_time"] == row["cpu_time"] > 0


def test_compare_reads_every_case():
    assert f"{len(ROWS)} same" in output("compare", RESULT, RESULT, "--fail-on-regression")


def test_export_keeps_every_rate():
    rows = csv.DictReader(output("export", RESULT, "--csv", "-").splitlines())
    assert [(row["name"], float(row["lookups_per_second"])) for row in rows] == [
        (row["name"], row["lookups_per_second"]) for row in ROWS
    ]


def test_merge_gives_the_file_back():
    output("merge", RESULT, "-o", "same.json")
    assert json.loads(Path("same.json").read_text()) == json.loads(RESULT.read_text())


def test_fit_finds_the_limits():
    question = ["--path", "tex3d", "--format", "f32", "--extent", "1792x58800x1"]
    assert "limit of 16384" in output("fit", *question, "--gpu", RESULT, status=1)


def test_report_lists_every_case():
    output("report", RESULT, "-o", "report.html")
    page = Path("report.html").read_text()
    assert [row["name"] for row in ROWS if row["name"] not in page] == []


def test_plot_draws_every_benchmark():
    output("plot", RESULT, "-o", "plots")
    files = " ".join(file.name for file in Path("plots").iterdir())
    assert all(row["benchmark"].split("/")[1] in files for row in ROWS)


def test_the_releases_full_run_opens_whole():
    """The fixture has the first job of nearly every benchmark."""
    file = FIXTURES / "full.json"
    rows = json.loads(file.read_text())["benchmarks"]
    assert output("export", file, "--csv", "-").count("\n") == 1 + len(rows)
    (comparison,) = json.loads(output("compare", file, "h100", "--json"))["comparisons"]
    assert len(comparison["cases"]) + len(comparison["only_in_a"]) == len(rows)
    assert len(comparison["cases"]) > 0.7 * len(rows)
