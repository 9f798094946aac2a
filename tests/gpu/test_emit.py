"""What `advise --emit` hands over is what was timed."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import emitted
from harness import skip_without_gpu, texbench

pytestmark = pytest.mark.skipif(bool(os.environ.get("TEXBENCH_SANITIZED")), reason="too long under a sanitizer")


def emit(folder, job, *options):
    done = texbench("advise", *emitted.words_for(job, 0.01), "--emit", folder, "--json", *options)
    skip_without_gpu(done.returncode, done.stderr)
    assert done.returncode == 0, done.stderr
    advice = json.loads(done.stdout)
    return folder, next(one for one in advice["contenders"] if one["name"] == advice["winner"])


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The folder and the winner of each job."""
    found = {name: emit(tmp_path_factory.mktemp("emitted"), job) for name, job in emitted.JOBS.items()}
    with ThreadPoolExecutor() as pool:
        list(pool.map(emitted.build, [folder for folder, _ in found.values()]))
    return found


@pytest.mark.alone
@pytest.mark.parametrize("name", emitted.JOBS)
def test_the_program_has_the_advertised_error_and_time(programs, name):
    folder, winner = programs[name]
    runs = []
    # A time depends a little on where the allocator puts the data.
    while len(runs) < 4 and not any(run["time_ns"] == pytest.approx(winner["time_ns"], rel=0.03) for run in runs):
        runs.append(emitted.last_line(folder))
    assert runs[-1]["max_error"] == pytest.approx(winner["max_error"], rel=0.5)
    assert runs[-1]["time_ns"] == pytest.approx(winner["time_ns"], rel=0.03)


@pytest.mark.alone
@pytest.mark.parametrize("name", emitted.JOBS)
def test_the_kernel_compiles_alone(programs, name):
    emitted.compile_alone(programs[name][0] / "kernel.cuh", "sm_90")


def test_the_program_notices_a_wrong_kernel(tmp_path):
    folder, _ = emit(tmp_path / "wrong", "warp extent=300x200 path=tex2d filter=linear mipmap=false", "--pick", "tex2d")
    kernel = (folder / "kernel.cuh").read_text()
    (folder / "kernel.cuh").write_text(re.sub(r"(tex2D<Value>\(from, x)", r"\1 + 0.1F", kernel))
    emitted.build(folder)
    with pytest.raises(AssertionError, match="numbers are wrong"):
        emitted.last_line(folder)
