"""Each figure of the README is that of the job and the contender that it names, in the shipped results."""

import functools
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()
PROSE = " ".join(README.split())
GPUS = ("h100", "h200")


@functools.cache
def result(gpu):
    return json.loads((ROOT / f"results/{gpu}.json").read_text())


def jobs(benchmark, gpus=GPUS, **params):
    """The contenders of each job that has these parameters."""
    found = {}
    for gpu in gpus:
        for row in result(gpu)["benchmarks"]:
            words = row["contenders"].split("/")
            if row["benchmark"] == benchmark and all(f"{key}={value}" in words for key, value in params.items()):
                found.setdefault((gpu, row["contenders"]), []).append(row)
    assert found, (benchmark, params)
    return list(found.values())


def rate(row):
    return row["lookups_per_second"]


def best(rows, **params):
    return max((row for row in rows if params.items() <= row["params"].items()), key=rate)


def test_the_tables_are_those_of_the_results():
    subprocess.run([sys.executable, ROOT / "scripts/figures.py", "--check"], check=True)


def ratios(label):
    """Of the texture's rate over that of loads, on each GPU."""
    line = next(line for line in README.splitlines() if line.startswith(f"| {label} |"))
    rates = [float(cell.replace(",", "")) for cell in line.split(" | ")[1:5]]
    return [rates[0] / rates[1], rates[2] / rates[3]]


def test_the_summary_of_who_wins_agrees_with_the_table():
    assert "For rotating a large f32 image and for parallel-beam CT, plain loads into shared memory match or" in PROSE
    for label in ("the same, f32", "parallel-beam CT, f32"):
        assert max(ratios(label)) < 1.02, label
    assert "A texture alone wins for a small RGB frame, for oblique rays, and for the cone beam in half" in PROSE
    for label in (
        "rotating a 1080p RGB frame",
        "oblique rays through a volume, f32",
        "cone-beam CT, half precision allowed",
    ):
        assert min(ratios(label)) > 1.02, label


def test_where_a_split_wins_a_texture_alone_does_not():
    assert "For 8-bit rotation, the B-spline and the cone beams in f32, the winner is a *split*" in PROSE
    for job in (
        *jobs("workloads/warp", format="unorm8", extent="4096x4096"),
        *jobs("workloads/warp3d", filter="bspline"),
        *jobs("workloads/backproject", geometry="cone"),
        *jobs("workloads/backproject", geometry="free_cone"),
    ):
        rows = [row for row in job if not row["params"]["format"].startswith("f16")]
        unsplit = [row for row in rows if not row["params"].get("split")]
        assert best(rows)["params"]["split"]
        assert rate(best(unsplit)) < 1.02 * max(rate(row) for row in unsplit if row["plain"])


def test_the_filters_error():
    noisy = [
        row
        for space in ("line", "image", "volume")
        for rows in jobs(f"accuracy/{space}", data="noisy", filter="linear", format="f32")
        for row in rows
    ]
    assert f"costs up to {max(row['metrics']['max_error'] for row in noisy):.1%} of the data's range" in PROSE


def test_the_speed_of_filling_an_array():
    against_plain, against_memcpy = [], []
    for rows in jobs("upload/device"):
        plain = best((row for row in rows if row["params"].get("layout") == "row_major"), path="ldg")
        for path in {row["params"]["path"] for row in rows} - {"ldg", "tex2d_pitch"}:
            kernel = rate(best(rows, path=path, method="kernel"))
            against_plain.append(kernel / rate(plain))
            against_memcpy.append(kernel / rate(best(rows, path=path, method="memcpy")))
    assert f"within {1 - min(against_plain):.0%} of a plain copy's speed" in PROSE
    assert f"{min(against_memcpy):.1f} to {max(against_memcpy):.1f} times as fast as `cudaMemcpy3D`" in PROSE


def test_the_size_of_the_full_run():
    run = result("h100")
    seconds = run["context"]["texbench"]["wall_seconds"]
    assert f"`full`, with {len(run['benchmarks']):,} cases, {seconds:.0f} s on an H100" in PROSE
