"""`texbench advise KERNEL.cu` from end to end."""

import os

import pytest

import emitted
from harness import advise, texbench
from kernel_files import EXAMPLES, every_read, example

pytestmark = pytest.mark.skipif(bool(os.environ.get("TEXBENCH_SANITIZED")), reason="too long under a sanitizer")


def winner_of(advice):
    return next(one for one in advice["contenders"] if one["name"] == advice["winner"])


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gets_advice_and_a_program_that_does_as_advertised(tmp_path, name):
    advice = advise(*example(name), "--emit", tmp_path / "out", "-o", tmp_path / "result.json")
    assert {one["plain"] for one in advice["contenders"]} == {False, True}
    assert all(one["reads"] > 0 and one["touched_bytes"] > 0 for one in advice["textures"])
    assert "restructured around shared tiles" in advice["advice"]
    assert (tmp_path / f"out/source/{name}.cu").read_text() == example(name)[0].read_text()
    emitted.build(tmp_path / "out")
    assert emitted.last_line(tmp_path / "out")["max_error"] == pytest.approx(winner_of(advice)["max_error"], rel=0.01)
    assert texbench("compare", tmp_path / "result.json", tmp_path / "result.json").returncode == 0


def test_reads_are_counted_and_centres_are_not_blended(monkeypatch):
    monkeypatch.setenv("TEXBENCH_NVCC", "none")
    advice = advise(*example("stencil"), "--set", "image=ldg,ldg_f16", "--max-error", "1e-5")
    (image,) = advice["textures"]
    assert (image["reads"], image["touched_bytes"], image["at_centres"]) == (9 * 3840 * 2160, 4 * 3840 * 2160, True)
    assert image["out_of_range_share"] == pytest.approx(20 / (9 * 3840))
    by_way = {one["params"]["image"]: one for one in advice["contenders"]}
    assert by_way["ldg"]["assumes"] == ["that every read falls on a texel's centre"]
    assert (by_way["as_written"]["max_error"], by_way["ldg_f16"]["accurate_enough"]) == (0, False)


def test_every_kind_of_read_is_redirected_or_said_to_stay(tmp_path):
    advice = advise(*every_read(tmp_path), "--emit", tmp_path / "out", "--pick", "plain")
    stays = {one["name"]: one["stays"] for one in advice["textures"] if one["stays"]}
    assert list(stays) == ["blocks", "hidden", "sloped"], stays
    assert "assembly" in stays["hidden"]
    assert (advice["failed"], advice["skipped"]) == ([], [])
    assert advice["outputs"][1]["unwritten_share"] == pytest.approx(1 / 101)
    emitted.build(tmp_path / "out")
    assert emitted.last_line(tmp_path / "out")["max_error"] < 1e-5
