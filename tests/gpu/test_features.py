"""Compressed images, anisotropy, the carve-out, measured ceilings and `texbench check`."""

import getpass
import json
import socket

import pytest

from harness import assert_all_verified, entry, run, skip_without_gpu, texbench

ENCODINGS = ["srgb8x4", "bc1", "bc1_srgb", "bc2", "bc3", "bc4", "bc5", "bc6h", "bc7"]
TWO_PATHS = ["tex2d", "ldg"]


def test_every_encoding_reads_as_its_decoded_image(tmp_path):
    contenders = {"path": TWO_PATHS, "decoded": [False, True], "search": 0}
    cases = [entry("compressed/image", format=ENCODINGS, filter=["point", "linear"], footprint="256KiB", **contenders)]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert {row["params"]["format"] for row in result["skipped"]} == {"bc6h", "bc7"}
    bc1 = [row for row in result["benchmarks"] if row["params"]["format"] == "bc1"]
    assert {row["metrics"]["stored_bytes"] for row in bc1} == {32 << 10, 256 << 10}


def test_a_slanted_plane_is_read_at_the_level_that_its_anisotropy_allows(tmp_path):
    cases = [entry("formats/slanted", path=TWO_PATHS, max_anisotropy=[1, 2, 3, 5, 8, 15, 16], search=0)]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert len(result["benchmarks"]) == 14


def test_a_slanted_plane_is_read_at_the_level_that_its_bias_and_clamps_give(tmp_path):
    choices = [{"level_bias": [-1.5, 2]}, {"min_level": [2.5, 8]}, {"max_level": 1, "level_bias": 1}]
    cases = [entry("formats/slanted", path=TWO_PATHS, max_anisotropy=[1, 16], search=0, **one) for one in choices]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert len(result["benchmarks"]) == 20


def test_any_carveout_gives_the_same_reads(tmp_path):
    cases = [entry("tex1dfetch/stream", path=["tex1dfetch", "ldg"], footprint="l1", shared_carveout=["auto", 0, 100])]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert len(result["benchmarks"]) == 6


@pytest.mark.alone
def test_measured_ceilings_are_labelled(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXBENCH_CEILINGS", "measured")
    (row,) = run(tmp_path, "gpu", [entry("tex1dfetch/stream", footprint="l1")])["benchmarks"]
    assert row["resolved"]["ceiling_source"] == "measured"
    assert row["fraction_of_ceiling"] > 0


@pytest.mark.alone
def test_check_passes_and_its_file_says_nothing_of_the_owner(tmp_path):
    file = tmp_path / "check.json"
    done = texbench("check", "-o", file)
    skip_without_gpu(done.returncode, done.stderr)
    assert done.returncode == 0, done.stdout + done.stderr
    found = json.loads(file.read_text())
    assert len(found["cases"]) == len(json.loads(texbench("list", "--json").stdout)["benchmarks"])
    assert all(score["lookups"] > 0 for score in found["sampler"].values())
    assert found["calibration"]["measured"]["tex2d linear"][0] > 0
    for private in (tmp_path.parent.name, f'"{socket.gethostname()}"', f"/{getpass.getuser()}/"):
        assert private not in file.read_text()


@pytest.mark.parametrize(("words", "message"), [(["--device", "cpu"], "for one GPU"), ([], "--force")])
def test_check_refuses_before_it_measures(tmp_path, words, message):
    file = tmp_path / "check.json"
    file.write_text("mine")
    done = texbench("check", "-o", file, *words)
    assert (done.returncode, file.read_text()) == (2, "mine")
    assert message in done.stderr
