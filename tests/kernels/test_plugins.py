"""What becomes of a plugin's mistakes in its kernels, as far as that shows without a GPU."""

import json
import os

import pytest

from harness import assert_all_verified, entry, only, run, texbench

SOUND = entry("faults/store")


@pytest.fixture
def compile_cases(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXBENCH_CACHE", str(tmp_path / "cache"))

    def compile_them(*cases):
        config = tmp_path / "config.json"
        config.write_text(json.dumps({"benchmarks": cases}))
        return texbench("compile", config, "--arch", "sm_90", "--plugin-dir", os.environ["TEXBENCH_TEST_PLUGINS"])

    return compile_them


def assert_cached(done):
    assert done.returncode == 0, done.stderr
    assert ": 0 compiled" in done.stdout


def test_a_kernel_that_does_not_compile_is_named_with_its_first_error(compile_cases):
    done = compile_cases(entry("faults/store", slip=["does_not_compile", "none"]))
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    assert "store_kernel<char*>: store.cuh(6): error" in message.replace("char *", "char*")
    assert "1 failed" in done.stdout
    assert_cached(compile_cases(SOUND))
    assert compile_cases(entry("faults/store", slip="does_not_compile")).returncode == 1


def test_a_plugin_that_dies_while_naming_kernels_costs_no_other_case_its_own(compile_cases):
    deaths = ["crash", "abort", "kill", "exit", "throw", "throw_number"]
    done = compile_cases(entry("mishaps/case", way=2, mishap=deaths, stage="name_kernels"), SOUND)
    assert done.returncode == 1, done.stderr
    assert [death for death in deaths if f"mishap={death}/" not in done.stderr] == []
    assert_cached(compile_cases(SOUND))
    # They did die before they had named theirs.
    assert ": 1 compiled" in compile_cases(entry("mishaps/case")).stdout


def test_a_list_of_one_address_mode_runs_that_mode(tmp_path):
    cases = [entry(f"faults/only_{mode}", path=["ldg", "tex2d"]) for mode in ("border", "clamp")]
    result = run(tmp_path, "cpu", cases)
    border, clamp = only(result, "faults/only_border"), only(result, "faults/only_clamp")
    assert_all_verified(border)
    assert [row["metrics"]["out_of_range_share"] for row in border["benchmarks"]] == [0.25, 0.25]
    assert [failure["reason"].startswith("wrong checksum") for failure in clamp["failed"]] == [True, True]
