"""What `texbench advise` says before it has measured anything."""

import json

import pytest

from harness import NO_DEVICE, texbench

WORKLOADS = [
    "warp",
    "warp3d",
    "backproject",
    "raymarch",
    "particles",
    "dct8x8",
    "trace",
    "Workloads/Warp",
    "tex3d/rays",
]


@pytest.mark.parametrize("workload", WORKLOADS)
def test_on_the_cpu_it_says_that_it_needs_a_gpu(tmp_path, workload):
    done = texbench("advise", workload, "--device", "cpu", "-o", tmp_path / "advice.json")
    assert (done.returncode, done.stdout) == (NO_DEVICE, "")
    assert "advise needs a GPU" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wrap"], 'Did you mean "warp"?'),
        (["warp", "--set", "angel=3"], 'Did you mean "angle"?'),
        (["warp", "--set", "angle=0,45"], "--set angle has several values"),
        (["warp", "--set", "zoom=2"], "transform is scale"),
        (["warp", "--max-error", "-1"], "--max-error"),
        (["warp", "--max-error", "small"], "such as 1e-4"),
        (["warp", "--max-memory", "1GB"], 'Did you mean "1GiB"?'),
        (["warp", "--arch", "sm_90"], "--arch is for --dry-run"),
        (["warp", "--dry-run", "--arch", "90"], "such as sm_90"),
        (["warp", "--dry-run", "--set", "angel=3"], 'Did you mean "angle"?'),
        (["warp", "--passes", "0"], "--passes"),
        (["warp", "--passes", "1.5"], "not a whole number"),
        (["warp", "--margin", "nan"], "--margin"),
        (["warp", "--device", "all"], "one GPU"),
        (["warp", "angle=3"], "--set KEY=VALUE"),
        (["missing.npy"], "missing.npy"),
    ],
)
def test_bad_input_is_named(arguments, message):
    done = texbench("advise", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_dry_run_compiles_and_prints_a_contender_a_line(tmp_path):
    job = ["advise", "dct8x8", "--dry-run", "--set", "path=ldg,tex2d_gather", "-o", tmp_path / "advice.json"]
    done = texbench(*job)
    assert done.returncode == 0, done.stderr
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [["plain", "ldg"], ["texture", "tex2d_gather"]]
    assert " 0 failed" in done.stderr
    assert list(tmp_path.iterdir()) == []
    again = texbench(*job, "--json")
    assert " 0 compiled" in again.stderr
    assert [one["plain"] for one in json.loads(again.stdout)["contenders"]] == [True, False]


def test_a_dry_run_doubts_a_file_as_a_real_one_would(tmp_path):
    (tmp_path / "small.csv").write_text("x,y\n" + "".join(f"0.{i},0.{99 - i}\n" for i in range(10, 90)))
    done = texbench("advise", tmp_path / "small.csv", "--dry-run", "--set", "path=tex2d")
    assert "warning: " in done.stderr
    assert "no coordinate is above 1" in done.stderr


def test_a_dry_run_without_a_contender_says_why():
    done = texbench("advise", "backproject", "--dry-run", "--set", "geometry=free_cone", "--set", "format=f32x4")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no two voxels share a lookup" in done.stderr


def test_a_file_is_a_trace_and_is_read_first(tmp_path):
    trace = tmp_path / "a,b.csv"
    trace.write_text("x,y\n1.5,2.5\n3.5,oops\n")
    done = texbench("advise", trace, "--device", "cpu")
    assert done.returncode == 2
    assert "oops" in done.stderr
    trace.write_text("x,y\n1.5,2.5\n")
    assert texbench("advise", trace, "--device", "cpu").returncode == NO_DEVICE
    assert "would overwrite the input" in texbench("advise", trace, "-o", trace, "--force").stderr


def test_each_axis_may_have_a_file(tmp_path):
    for name, rows in (("x.csv", "1.5\n2.5\n"), ("y+.csv", "3.5\n4.5\n"), ("short.csv", "3.5\n")):
        (tmp_path / name).write_text(rows)
    assert texbench("advise", tmp_path / "x.csv", tmp_path / "y+.csv", "--device", "cpu").returncode == NO_DEVICE
    assert texbench("advise", tmp_path / "x.csv", tmp_path / "short.csv", "--device", "cpu").returncode == 2
    two_jobs = texbench("advise", tmp_path / "x.csv", "--set", "convention=auto,index")
    assert "--set convention has several values" in two_jobs.stderr
