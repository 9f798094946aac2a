"""The shipped kernels and the runner's checks, on a GPU."""

import json

import pytest

from harness import CatchesFaults, assert_all_verified, entry, only, run, skip_without_gpu, texbench

PLAIN = ["global", "ldg"]
FILTERS = ["point", "linear", "linear_software"]
SOFTWARE = ["point", "linear_software"]
SCALARS = ["unorm8", "snorm8", "unorm16", "snorm16", "f16", "f32", "u8", "u16", "u32", "s8", "s16", "s32"]
FORMATS = [scalar + channels for scalar in SCALARS for channels in ("", "x2", "x4")]
EACH_SIZE = ["s8", "f16", "snorm8x4", "f32x2", "u32x4"]
LINES = ["surf1d", "surf1d_layered"]
LAYERS = ["surf2d_layered", "surf_cubemap", "surf_cubemap_layered"]
SURFACES = ["surf2d", "surf3d", *LAYERS]
LAYOUTS = ["row_major", "tiled", "morton"]
IMAGE = {"path": [*PLAIN, "tex2d", "tex2d_pitch", "tex2d_gather"], "layout": [*LAYOUTS, "hilbert"], "filter": FILTERS}
VOLUME = {"path": ["ldg", "tex3d", "tex2d_layered"], "layout": LAYOUTS, "filter": FILTERS, "extent": "33x17x16"}
MODES = ["clamp", "border", "wrap", "mirror"]

# Odd sizes, partial blocks and reads past the edges, which the shipped configs mostly avoid.
AWKWARD = {
    "tex1dfetch": [
        entry(f"tex1dfetch/{name}", path=[*PLAIN, "tex1dfetch"], format=["unorm8", "f32x4"], footprint="50000B")
        for name in ("stream", "strided", "misaligned", "gather", "table")
    ],
    "tex2d_locality": [
        entry("tex2d_locality/rotate", **IMAGE, extent=["1x1", "64x129"]),
        entry("tex2d_locality/visit", **IMAGE, extent="131x77", order="hilbert", format="unorm8x4", block="96"),
        entry("tex2d_locality/stencil", **IMAGE, extent="67x3", format="f32x4", radius=3, block="7x5"),
    ],
    "tex3d": [entry(f"tex3d/{name}", **VOLUME) for name in ("sweep", "rays", "slices", "stencil", "scattered")],
    "layered": [
        entry(
            "layered/images",
            path=["ldg", "tex2d_layered", "tex3d", "tex2d", "surf2d_layered"],
            filter=FILTERS,
            storage=["atlas", "separate"],
            layer_per="thread",
            extent="37x11x5",
        ),
        entry(
            "layered/lines",
            path=["ldg", "tex1d_layered", "tex1d", "tex2d", "surf1d_layered"],
            filter=FILTERS,
            extent="101x3",
        ),
    ],
    "cubemap": [
        entry(
            f"cubemap/{name}",
            path=["ldg", "cubemap_layered", "tex2d_layered"],
            filter=FILTERS[:2],
            layers=2,
            seamless=[False, True],
            extent="13x13",
        )
        for name in ("views", "reflection", "seams", "random")
    ],
    "formats": [
        entry(
            "formats/address",
            path=["ldg", "tex2d", "tex2d_pitch", "surf2d"],
            filter=FILTERS,
            address=MODES,
            normalized=[False, True],
            margin=2,
            extent="19x7",
        ),
        entry("formats/gather", path=["ldg", "tex2d", "tex2d_gather"], format=["unorm8", "f16x4"], extent="19x7"),
        entry("formats/mip_level", path=["ldg", "tex2d"], filter=FILTERS[:2], level=[0, 2.25, 16], extent="100x37"),
        entry("formats/mip_gradient", path=["ldg", "tex2d"], filter=FILTERS[:2], minification=3, extent="100x37"),
    ],
    "surface": [
        entry(
            "surface/read_2d", path=[*PLAIN, "surf2d"], format=FORMATS, address="border", overhang=0.5, extent="37x19"
        ),
        entry("surface/read_1d", path=["ldg", "surf1d"], format="snorm16x2", filter=SOFTWARE, extent="1001"),
        entry("surface/read_1d_layered", path=["ldg", "surf1d_layered"], format="f16", filter=SOFTWARE, extent="101x3"),
        entry("surface/read_2d_layered", path=["ldg", *LAYERS], format="unorm8x2", filter=SOFTWARE, extent="13x13x6"),
        entry("surface/read_3d", path=["ldg", "surf3d"], format="unorm16x4", filter=SOFTWARE, extent="33x17x5"),
    ],
}

# Benchmarks that check their own output, whatever `--verify` says. None of these cases may be skipped.
WRITES = {"footprint": "100000B", "block": "12x5"}
PLACES = [*PLAIN, "tex2d", "tex2d_pitch", "tex2d_layered", "tex3d"]
SELF_CHECKED = {
    "surface": [
        *(
            entry(f"surface/{name}", path=[*PLAIN, *SURFACES], format=EACH_SIZE, **WRITES)
            for name in ("write", "copy", "transpose", "update")
        ),
        *(
            entry(f"surface/{name}", path=LINES, format=["u8", "f32"], footprint="15000B", block="60")
            for name in ("write", "copy", "update")
        ),
        entry("surface/copy", path=[*PLAIN, "surf2d"], format=FORMATS, footprint="50000B"),
        entry("surface/copy", path=["surf2d", "surf3d"], boundary=["clamp", "zero"], **WRITES),
    ],
    "latency": [
        entry("latency/dependent", path=["ldg", "tex2d_gather", "cubemap", "surf3d"], footprint="50000B"),
        entry("latency/dependent", path=["tex1d", "tex3d"], filter="linear", footprint="1KiB"),
    ],
    "upload": [
        entry("upload/device", path=PLACES, format=FORMATS, extent="131x37"),
        entry("upload/device", path=PLAIN, layout="hilbert", format=EACH_SIZE, extent="131x77"),
        entry("upload/device", path=["ldg", "tex3d"], extent="33x17x5", block=["1", "7x5", "3x3x3", "1024"]),
        entry("upload/host", path=["global", "tex2d"], format=EACH_SIZE, extent="131x37"),
        entry("upload/allocate", path=["global", "tex2d"], format=EACH_SIZE, extent="131x37"),
    ],
}


@pytest.mark.alone
class TestFaults(CatchesFaults):
    device = "gpu"


def run_once(tmp_path_factory, by_plugin, *options):
    """Untuned, so that a sanitizer gets through them too, and in one run, since starting takes longer than they do."""
    cases = [case for own in by_plugin.values() for case in own]
    return run(tmp_path_factory.mktemp("once"), "gpu", cases, "--once", *options)


@pytest.fixture(scope="module", params=["auto", "bounded"])
def awkward(request, tmp_path_factory):
    # A cold case makes one pass.
    return run_once(tmp_path_factory, AWKWARD, "--verify", request.param, "--set", "cache=cold")


@pytest.fixture(scope="module")
def self_checked(tmp_path_factory):
    return run_once(tmp_path_factory, SELF_CHECKED)


@pytest.mark.parametrize("plugin", AWKWARD)
def test_awkward_sizes_are_read_rightly(awkward, plugin):
    result = only(awkward, f"{plugin}/")
    assert_all_verified(result)
    assert {row["benchmark"] for row in result["benchmarks"]} == {case["name"] for case in AWKWARD[plugin]}


def test_a_surface_is_read_in_every_format_beside_plain_loads(awkward):
    assert only(awkward, "surface/")["skipped"] == []
    for path in (*PLAIN, "surf2d"):
        rows = only(awkward, "surface/read_2d", path=path, address="border")["benchmarks"]
        assert sorted(row["params"]["format"] for row in rows) == sorted(FORMATS)


@pytest.mark.parametrize("plugin", SELF_CHECKED)
def test_awkward_sizes_pass_the_plugins_own_check(self_checked, plugin):
    result = only(self_checked, f"{plugin}/")
    assert_all_verified(result)
    assert result["skipped"] == []
    assert {row["benchmark"] for row in result["benchmarks"]} == {case["name"] for case in SELF_CHECKED[plugin]}


def test_a_row_has_what_the_contract_promises(tmp_path):
    result = run(
        tmp_path, "gpu", [entry("tex2d_locality/rotate", filter="linear", extent="1000x600", cache=["warm", "cold"])]
    )
    assert result["context"]["texbench"]["device"]["kind"] == "gpu"
    for row in result["benchmarks"]:
        assert len(row["times_ns"]) == 9
        assert row["lookups_per_pass"] == 600_000
        assert row["resolved"]["block"] != "auto"
        assert row["lookups_per_clock_per_sm"] > 0
    assert len(result["benchmarks"]) == 2


def test_what_does_not_fit_is_skipped_with_the_figures(tmp_path):
    cases = [entry("tex3d/sweep", extent=["1792x58800x1", "16384x16384x4096"])]
    over_limit, over_memory = run(tmp_path, "gpu", cases)["skipped"]
    assert "height 58800 is over the limit" in over_limit["reason"]
    assert "needs 4194304 MiB" in over_memory["reason"]
    assert "MiB are free" in over_memory["reason"]


def test_a_cubemap_filled_with_face_numbers_gives_them_back(tmp_path):
    axes = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]]
    request = {
        "path": "cubemap",
        "format": "f32",
        "filter": "linear",
        "address": "clamp",
        "normalized": True,
        "extent": [4, 4, 6],
        "texels": [face for face in range(6) for _ in range(16)],
        "coords": axes,
    }
    (tmp_path / "faces.json").write_text(json.dumps(request))
    done = texbench("sample", tmp_path / "faces.json", "--device", 0)
    skip_without_gpu(done.returncode, done.stderr)
    assert json.loads(done.stdout)["values"] == [0, 1, 2, 3, 4, 5]
