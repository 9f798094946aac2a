"""The job-array script under a real Slurm. tests/slurm/run starts these."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "scripts/slurm/texbench-array"
ALL = [(job, way) for job in range(1, 10) for way in (1, 2)]


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    """A config of nine groups, and a program that holds the job which the file `hold` names."""
    built = Path(os.environ["TEXBENCH"]).resolve()
    folder = tmp_path / "a folder"
    (folder / "plugins").mkdir(parents=True)
    monkeypatch.chdir(folder)
    shutil.copy(built.parent / "tests/plugins/libmishaps.so", "plugins")
    shutil.copy(built, "built")
    Path("hold").touch()
    Path("texbench").write_text('#!/bin/sh\nMISHAPS_HOLD=$(cat hold) MISHAPS_LOG=log exec ./built "$@"\n')
    Path("texbench").chmod(0o755)
    configure()


def configure(*more):
    entries = [{"job": list(range(1, 10)), "way": [1, 2]}, *more]
    Path("config.json").write_text(json.dumps({"benchmarks": [{"name": "mishaps/case", "params": e} for e in entries]}))


def submit(slurm, device=("--device", "cpu")):
    sbatch = ["sbatch", "--parsable", "--array=0-2", "--gres=none", "--output=task-%a.out"]
    environment = {"TEXBENCH": "./texbench", "CUDA_VISIBLE_DEVICES": ""}
    return slurm(*sbatch, SCRIPT, "config.json", "all.json", "--plugin-dir", "plugins", *device, env=environment)


def text_of(name):
    return Path(name).read_text() if Path(name).exists() else ""


def exit_statuses(slurm, job):
    slurm.drain()
    return sorted(map(int, re.findall(r"\bExitCode=(\d+)", slurm("scontrol", "show", "job", job))))


def cases(file, kind="benchmarks"):
    return [(row["params"]["job"], row["params"]["way"]) for row in json.loads(text_of(file))[kind]]


def assert_merged_once():
    assert json.loads(text_of("all.json"))["context"]["texbench"]["complete"]
    assert cases("all.json") == ALL
    assert sorted(tuple(map(int, line.split()[:2])) for line in text_of("log").splitlines()) == ALL


def test_the_cluster_listens_only_on_loopback(slurm):
    sockets = [line.split() for name in ("tcp", "tcp6") for line in text_of(f"/proc/net/{name}").splitlines()[1:]]
    listening = [local.split(":") for _, local, _, state, *_ in sockets if state == "0A"]
    addresses = [address for address, port in listening if int(port, 16) in slurm.ports]
    assert [address[-2:] for address in addresses] == ["7F", "7F"]


def test_shards_are_merged_even_if_a_case_crashes_and_a_second_array_repeats_nothing(slurm):
    configure({"job": 10, "way": 2, "mishap": "crash"})
    for _ in range(2):
        assert exit_statuses(slurm, submit(slurm)) == [0, 0, 1]
        assert_merged_once()
    assert cases("all.json", "failed") == [(10, 2)]
    assert [len(cases(f"all.shards/{index}-of-3.json")) for index in range(3)] == [6, 6, 6]


def test_a_task_resumes_after_preemption_and_near_its_time_limit(slurm):
    Path("hold").write_text("5")
    job = submit(slurm)
    slurm.wait_until(lambda: "holding" in text_of("task-1.out"))
    slurm.wait_until(lambda: len(slurm("squeue", "--noheader").splitlines()) == 1)
    Path("hold").write_text("8")
    slurm("sbatch", "--partition=urgent", "--cpus-per-task=3", "--output=/dev/null", "--wrap=true")
    slurm.wait_until(lambda: text_of("task-1.out").count("holding") == 2)
    assert "PREEMPTION" in text_of("task-1.out")
    assert cases("all.shards/1-of-3.json") == [(2, 1), (2, 2)]
    assert not Path("all.json").exists()

    # Slurm looks at time limits only twice a minute, so the signal that it would send is asked for.
    Path("hold").write_text("")
    slurm("scancel", "--batch", "--signal=USR1", f"{job}_1")
    assert exit_statuses(slurm, job) == [0, 0, 0]
    assert "near the time limit" in text_of("task-1.out")
    assert_merged_once()


def test_a_node_without_a_gpu_fails_instead_of_using_the_cpu(slurm):
    assert exit_statuses(slurm, submit(slurm, device=())) == [3, 3, 3]
    assert not list(Path("all.shards").iterdir())
    assert not Path("log").exists()


@pytest.mark.parametrize(
    ("arguments", "changes", "message"),
    [
        (["all.json"], {"TEXBENCH": str(ROOT / "scripts/texbench")}, "would build"),
        (["all.json"], {"TEXBENCH": "./missing"}, "cannot find"),
        (["all.json"], {"SLURM_ARRAY_TASK_ID": ""}, "sbatch --array"),
        (["all.json"], {"SLURM_ARRAY_TASK_MAX": "4"}, "no gaps"),
        (["all.json", "--device", "auto"], {}, "--device must be"),
        (["all.json", "--device"], {}, "--device must be"),
        (["all.json", "--force"], {}, "--force cannot"),
        (["config.json"], {}, "config.json exists"),
        ([], {}, "a result file"),
    ],
)
def test_a_bad_submission_is_refused(arguments, changes, message):
    array = {
        f"SLURM_ARRAY_TASK_{key}": value for key, value in {"ID": "0", "MIN": "0", "MAX": "1", "COUNT": "2"}.items()
    }
    environment = os.environ | array | {"TEXBENCH": "./texbench"} | changes
    done = subprocess.run(
        [SCRIPT, "config.json", *arguments], env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 2
    assert message in done.stderr
    assert not list(Path().glob("*.shards"))
