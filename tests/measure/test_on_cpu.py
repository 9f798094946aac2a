"""The shipped plugins and the runner's checks, through the CPU sampler."""

import json
from pathlib import Path

import pytest

from harness import CatchesFaults, assert_all_verified, entry, run, texbench
from readers import MIPMAPS

CONFIGS = Path(__file__).parents[2] / "configs"
PLUGINS = sorted(path.parent.name for path in (CONFIGS.parent / "plugins").glob("*/plugin.c*"))


class TestFaults(CatchesFaults):
    device = "cpu"


def names(config):
    done = texbench("run", config, "--dry-run")
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines())


def benchmarks_of(cases):
    return {"/".join(name.split("/")[:2]) for name in cases}


def test_the_plugins_configs_have_every_benchmark_and_full_has_all_but_the_other_kinds_of_mipmap():
    full = names("full")
    every = set().union(*map(names, PLUGINS))
    assert full == {name for name in every if not name.startswith(("formats/mip_level_", "formats/mip_gradient_"))}
    assert len(full) >= 2000
    listed = {word for word in texbench("list").stdout.split() if word.split("/")[0] in PLUGINS and "/" in word}
    assert benchmarks_of(every) == listed


@pytest.mark.parametrize("plugin", ["workloads", "upload", "compressed"])
def test_kernels_of_a_plugins_own_are_skipped_on_the_cpu(tmp_path, plugin):
    result = run(tmp_path, "cpu", plugin)
    assert result["benchmarks"] == result["failed"] == []
    assert {skip["reason"] for skip in result["skipped"]} == {"this benchmark has kernels of its own, and needs a GPU"}


@pytest.mark.parametrize(
    "plugin", sorted(set(PLUGINS) - {"latency", "accuracy", "workloads", "upload", "trace", "compressed"})
)
def test_every_pattern_runs_and_touches_its_footprint(tmp_path, plugin):
    benchmarks = {entry["name"] for entry in json.loads((CONFIGS / f"{plugin}.json").read_text())["benchmarks"]}
    small = {"cubemap/seams": {"extent": "8x8"}, "formats/slanted": {}}
    for kind, _, extents in MIPMAPS:
        small |= {f"formats/mip_{by}{kind}": {"extent": extents[0]} for by in ("level", "gradient")}
    result = run(
        tmp_path, "cpu", [entry(name, **small.get(name, {"footprint": "8KiB"})) for name in sorted(benchmarks)]
    )
    assert_all_verified(result)
    assert all("needs a GPU" in skip["reason"] for skip in result["skipped"]), result["skipped"]


@pytest.mark.parametrize(
    "case",
    [
        entry("formats/image", path=["ldg", "tex2d_gather"], format=["snorm8x2", "f16"], filter="linear_software"),
        entry("formats/volume", path="ldg", format=["unorm16", "s8x4"]),
        entry("formats/address", path=["ldg", "surf2d"], address=["border", "mirror"], filter="linear_software"),
        entry("formats/address", path="ldg", address="wrap", normalized=True, filter=["point", "linear"]),
        entry("formats/gather", path=["ldg", "tex2d"]),
        entry("tex3d/rays", path=["ldg", "tex2d_layered"], filter="linear"),
        entry("layered/images", path=["ldg", "tex3d", "tex2d"], filter="linear"),
    ],
    ids=lambda case: case["name"],
)
def test_the_model_of_a_software_read_is_within_the_samplers_bound(tmp_path, case):
    result = run(tmp_path, "cpu", [case], "--verify", "bounded", "--set", "footprint=l1")
    assert_all_verified(result)
    assert result["skipped"] == []


@pytest.mark.parametrize("order", ["rows", "columns", "tiles", "morton", "hilbert"])
def test_an_order_visits_each_texel_of_an_odd_image_once(tmp_path, order):
    (row,) = run(tmp_path, "cpu", [entry("tex2d_locality/visit", order=order, extent="88x56", format="f32x4")])[
        "benchmarks"
    ]
    assert row["lookups_per_pass"] == 88 * 56
    assert row["metrics"]["touched_bytes"] == 88 * 56 * 16
    assert row["metrics"]["out_of_range_share"] == 0


def test_the_share_out_of_range_is_reported(tmp_path):
    (row,) = run(tmp_path, "cpu", [entry("formats/address", extent="32x32", margin=0.5)])["benchmarks"]
    assert row["metrics"]["out_of_range_share"] == 0.75


@pytest.mark.parametrize(
    ("case", "rule", "cause"),
    [
        (entry("tex1dfetch/stream", filter="linear"), "cannot be filtered", "meaningless"),
        (entry("formats/image", format="u16", filter="linear"), "integer formats", "hardware"),
        (entry("formats/gather", path="tex2d", format="u16", filter="linear"), "unfiltered", "meaningless"),
        (entry("formats/address", address="wrap"), "normalized coordinates", "hardware"),
        (entry("formats/address", path="surf2d", filter="linear"), "no filter", "hardware"),
        (entry("cubemap/views", layers=2), "six faces", "meaningless"),
        (entry("tex2d_locality/rotate", block="64x32"), "limit of 1024", "hardware"),
    ],
)
def test_what_cannot_be_done_is_skipped_with_its_rule_and_cause(tmp_path, case, rule, cause):
    result = run(tmp_path, "cpu", [case])
    assert result["benchmarks"] == result["failed"] == []
    assert rule in result["skipped"][0]["reason"]
    assert result["skipped"][0]["cause"] == cause
