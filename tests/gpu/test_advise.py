"""`texbench advise` from end to end."""

import json
import shutil
import subprocess

import pytest

from support import NO_DEVICE, texbench


def advise(*arguments):
    done = texbench("advise", *arguments, "--json")
    if done.returncode == NO_DEVICE:
        pytest.skip("no GPU")
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


@pytest.mark.parametrize(
    "job",
    [
        "warp --set extent=641x479 --set format=unorm8x3 --set filter=bicubic",
        "backproject --set extent=99x99x3 --set angles=30",
        "raymarch --set extent=40x50x60 --set transfer=true",
        "particles --set particles=20000",
        "dct8x8 --set extent=333x222",
        "trace --set filter=linear",
    ],
)
def test_every_workload_gets_advice_and_code_that_compiles(tmp_path, job):
    status, advice = advise(*job.split(), "-o", tmp_path / "result.json")
    assert (status, advice["failed"]) == (0, [])
    contenders = advice["contenders"]
    assert {one["plain"] for one in contenders} == {False, True}
    assert [one["time_ns"] for one in contenders] == sorted(one["time_ns"] for one in contenders)
    assert len(json.loads((tmp_path / "result.json").read_text())["benchmarks"]) == len(contenders)
    if shutil.which("nvcc") is None:
        pytest.skip("no nvcc to compile the code with")
    (tmp_path / "setup.cu").write_text(advice["code"])
    subprocess.run(["nvcc", "-ptx", "setup.cu"], cwd=tmp_path, check=True)


def test_a_tight_error_rules_the_filter_out():
    status, advice = advise("warp", "--set", "extent=300x200", "--max-error", "1e-5")
    winner = next(one for one in advice["contenders"] if one["name"] == advice["winner"])
    assert status == 0
    assert winner["max_error"] <= 1e-5
    assert not advice["contenders"][-1]["accurate_enough"]
    status, advice = advise("warp", "--set", "extent=300x200", "--max-error", "1e-12")
    assert (status, advice["verdict"], advice["code"]) == (1, "none", None)
