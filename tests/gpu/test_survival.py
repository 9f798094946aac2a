"""Runs on a GPU that outlive a trap, a faulty or slow kernel and a kill, and notice another process."""

import json
import os
import subprocess
from contextlib import contextmanager

import pytest

from harness import entry, only, program, run, skip_without_gpu, texbench

pytestmark = [
    pytest.mark.alone,
    pytest.mark.skipif(
        bool(os.environ.get("TEXBENCH_SANITIZED")), reason="a sanitizer would report the faults that these provoke"
    ),
]

STAGES = ["prepare", "run", "destroy"]
CALM = entry("mishaps/case", job=9)
ROTATE = entry("tex2d_locality/rotate", path=["ldg", "tex2d"], filter="linear", extent="1000x600")


def arguments(folder, name, entries):
    config = folder / f"{name}-config.json"
    config.write_text(json.dumps({"benchmarks": entries}))
    return ["run", config, "--plugin-dir", os.environ["TEXBENCH_TEST_PLUGINS"], "-o", folder / f"{name}.json"]


@contextmanager
def in_background(command, until):
    """A run on the GPU that has printed that word."""
    environment = {**os.environ, "MISHAPS_HOLD": "3"}
    command = [program(), *command, "--device", "gpu"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            said = b""
            while until not in said and (more := process.stderr.read1()):
                said += more
            if until not in said:
                skip_without_gpu(process.wait(), said.decode())
            assert until in said
            yield process
        finally:
            process.terminate()


def ways(rows):
    return [row["params"].get("way", row["params"].get("path")) for row in rows]


@pytest.fixture(scope="module")
def eventful(tmp_path_factory):
    """One run with every mishap that needs no option, and then ordinary cases."""
    cases = [
        entry("mishaps/case", way=[1, 2, 3], mishap="crash", stage="name_kernels"),
        entry("faults/store", slip=["does_not_compile", "narrow_argument", "missing_argument", "none"]),
        entry("mishaps/case", way=[1, 2, 3], mishap="trap", stage=STAGES),
        ROTATE,
    ]
    return run(tmp_path_factory.mktemp("eventful"), "gpu", cases)


def test_the_run_goes_on_after_every_mishap(eventful):
    context = eventful["context"]["texbench"]
    assert context["complete"]
    assert ways(only(eventful, ROTATE["name"])["benchmarks"]) == ["ldg", "tex2d"]
    assert not any("process" in warning for warning in context["warnings"])


@pytest.mark.parametrize("stage", STAGES)
def test_a_trap_fails_only_its_case(eventful, stage):
    result = only(eventful, "mishaps/case", mishap="trap", stage=stage)
    assert ways(result["failed"]) == [2]
    assert "trapped or faulted on the GPU" in result["failed"][0]["reason"]
    assert ways(result["benchmarks"]) == [1, 3]


def test_a_crash_while_kernels_are_named_fails_no_case(eventful):
    assert ways(only(eventful, "mishaps/case", stage="name_kernels")["benchmarks"]) == [1, 2, 3]


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ("does_not_compile", "its kernel does not compile: store.cuh(6): error"),
        ("narrow_argument", "takes arguments of [8, 8] bytes, but is launched with [4, 8]"),
        ("missing_argument", "takes arguments of [8, 8] bytes, but is launched with [8]"),
    ],
)
def test_a_slip_in_a_kernel_or_its_launch_fails_only_its_case(eventful, slip, reason):
    (failure,) = only(eventful, "faults/store", slip=slip)["failed"]
    assert reason in failure["reason"]
    assert "\n" not in failure["reason"]
    assert [row["params"]["slip"] for row in only(eventful, "faults/store")["benchmarks"]] == ["none"]


def test_a_kernel_that_outruns_the_limit_fails_only_its_case(tmp_path):
    cases = [entry("mishaps/case", way=[1, 2, 3], mishap="long_kernel")]
    result = run(tmp_path, "gpu", cases, "--time-limit", "1")
    assert ways(result["failed"]) == [2]
    assert "time limit of 1 s" in result["failed"][0]["reason"]
    assert ways(result["benchmarks"]) == [1, 3]


def test_another_process_is_flagged_even_while_idle(tmp_path):
    with in_background(arguments(tmp_path, "idle", [entry("mishaps/case", job=3)]), until=b"holding"):
        context = run(tmp_path, "gpu", [CALM])["context"]["texbench"]
    assert any("Another process had the GPU open" in warning for warning in context["warnings"])


def test_another_process_that_takes_time_is_flagged(tmp_path):
    busy = [entry("mishaps/case", job=1, way=2, mishap="print"), entry("mishaps/case", way=2, mishap="long_kernel")]
    with in_background(arguments(tmp_path, "busy", busy), until=b"chatter"):
        context = run(tmp_path, "gpu", [CALM])["context"]["texbench"]
    assert any("Another process used the GPU" in warning for warning in context["warnings"])


def test_a_stopped_run_keeps_its_rows_and_verdicts(tmp_path):
    command = arguments(tmp_path, "stopped", [ROTATE, entry("mishaps/case", job=3)])
    with in_background(command, until=b"holding"):
        pass
    before = json.loads((tmp_path / "stopped.json").read_text())
    assert texbench(*command, "--resume", "--device", "cpu").returncode == 2
    assert texbench(*command, "--resume", "--device", "gpu").returncode == 0
    after = json.loads((tmp_path / "stopped.json").read_text())
    assert [result["context"]["texbench"]["complete"] for result in (before, after)] == [False, True]
    assert after["benchmarks"][:-1] == before["benchmarks"]
    assert after["verdicts"] == before["verdicts"] != []


def test_each_gpu_gets_a_file(tmp_path):
    done = texbench(*arguments(tmp_path, "node", [CALM]), "--device", "all")
    skip_without_gpu(done.returncode, done.stderr)
    assert done.returncode == 0, done.stderr
    files = list(tmp_path.glob("node-gpu*.json"))
    assert len(files) == sum(line.startswith("GPU ") for line in done.stdout.splitlines()) > 0
    for file in files:
        context = json.loads(file.read_text())["context"]["texbench"]
        assert context["device"]["kind"] == "gpu"
        assert context["conditions"]["checkups"] >= 2
