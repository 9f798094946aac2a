"""The whole workloads, at sizes small enough for every output to be recomputed on the CPU."""

import os

import pytest

from harness import assert_all_verified, entry, run

FILTERS = ["point", "linear", "linear_software", "cubic", "cubic_software", "bspline", "bspline_software"]
ADDRESSES = ["clamp", "border", "wrap", "mirror"]
PIXELS = [scalar + channels for scalar in ("f32", "unorm8", "unorm16", "f16") for channels in ("", "x2", "x3", "x4")]
PLAIN = ["global", "ldg"]
SPLIT = {"split": [False, True]}
WARP = SPLIT | {"path": ["ldg", "tex2d", "tex2d_pitch", "tex2d_gather"], "staging": ["none", "shared", "tma"]}
BILINEAR = WARP | {"filter": ["linear", "linear_software"]}
WARP3D = SPLIT | {"path": ["ldg", "tex3d"], "staging": ["none", "shared"], "filter": FILTERS[1:3] + FILTERS[5:]}
BACKPROJECT = {
    "geometry": ["parallel", "cone", "free_cone"],
    "path": ["ldg", "tex2d", "tex2d_gather", "tex2d_layered"],
    "format": ["f32", "f32x2", "f32x4", "f16x2", "f16x4"],
    "filter": ["linear", "linear_software"],
    "staging": ["none", "shared"],
    "split": [False, True],
}
RAYMARCH = {
    "path": ["ldg", "tex3d", "tex2d_layered"],
    "filter": ["linear", "linear_software"],
    "packing": ["none", "pairs", "quads", "cubes", "mixed"],
    "transfer": [False, True],
    "split": [False, True],
}
PARTICLES = {
    "path": [*PLAIN, "tex1dfetch"],
    "table": ["tex1d", "tex1dfetch", *PLAIN, "shared"],
    "split": [False, True],
}
DCT = {"path": [*PLAIN, "tex2d", "tex2d_pitch", "tex2d_gather"], "filter": ["point", "linear"]}


def firsts(workload, *jobs):
    """Only the first variant of each kernel."""
    return [entry(f"workloads/{workload}", search=0, **job) for job in jobs]


AWKWARD = {
    "warp": firsts(
        "warp",
        BILINEAR | {"format": PIXELS, "extent": "67x45", "angle": -125},
        BILINEAR | {"format": ["f32", "unorm8", "unorm8x3", "f16x2"], "extent": "176x150", "address": ADDRESSES},
        WARP | {"filter": FILTERS, "format": ["unorm8x3", "f32"], "extent": "144x131", "address": ["clamp", "mirror"]},
        WARP
        | {
            "filter": FILTERS[:4],
            "format": "unorm16x2",
            "extent": "201x77",
            "address": "border",
            "border_color": "1+0.3",
        },
        BILINEAR | {"format": ["f32", "f16"], "extent": "96x50", "address": "border", "border_color": -1000},
        WARP | {"filter": FILTERS[:4], "format": ["f32", "unorm8x3"], "extent": "1x1", "output": "5x3"},
        BILINEAR
        | {
            "format": ["f32", "unorm8x3"],
            "extent": "176x150",
            "address": ["wrap+clamp", "border+mirror"],
            "border_color": 0.5,
        },
        BILINEAR | {"extent": "92x33", "transform": "scale", "zoom": [0.07, 2.3]},
        BILINEAR
        | {
            "format": ["unorm8", "f32x3", "nv12"],
            "extent": "352x138",
            "address": ["clamp", "wrap"],
            "transform": ["remap", "perspective", "affine", "shift"],
        },
        WARP
        | {
            "filter": ["area", "area_software"],
            "mipmap": [False, True],
            "format": ["unorm8x3", "f32"],
            "transform": "resize",
            "extent": "320x201",
            "output": ["80x67", "51x90"],
        },
        WARP | {"filter": FILTERS[:4], "extent": "65536x3", "output": "70x5", "angle": 90},
        {
            "path": PLAIN,
            "layout": ["row_major", "tiled", "morton", "hilbert"],
            "filter": ["point", "linear", "cubic"],
            "format": ["f32", "unorm8x3"],
            "extent": "131x64",
        },
    ),
    "warp3d": firsts(
        "warp3d",
        WARP3D | {"format": ["unorm8", "unorm16", "snorm16", "f16", "f32"], "extent": "37x19x21"},
        WARP3D
        | {
            "address": [*ADDRESSES, "mirror+border+wrap"],
            "gradient": [False, True],
            "transform": "remap",
            "extent": "45x33x18",
        },
        WARP3D
        | {"format": "snorm16", "address": "border", "border_color": -0.25, "extent": "1x1x1", "output": "3x4x5"},
        WARP3D | {"matrix": "0 9 0 -20  7 0 0 1  0 0 -3 40", "extent": "50x50x50", "gradient": True},
        {"path": PLAIN, "layout": ["tiled", "morton"], "filter": ["linear", "bspline"], "extent": "35x16x19"},
    ),
    "backproject": firsts(
        "backproject",
        BACKPROJECT | {"extent": "37x19x21", "angles": 6},
        BACKPROJECT | {"extent": "1x1", "angles": 1},
        # More angles than a launch takes, and more rows or layers than a texture has.
        BACKPROJECT | {"extent": "2x1x21", "angles": 4202, "filter": "linear", "format": ["f32", "f16x4"]},
        {
            "geometry": BACKPROJECT["geometry"],
            "path": "global",
            "staging": ["none", "shared"],
            "extent": "150x131x161",
            "angles": 19,
        },
    ),
    "raymarch": firsts(
        "raymarch",
        RAYMARCH | {"extent": "21x13x9", "format": ["f32", "f16", "unorm8", "unorm16"]},
        RAYMARCH | {"extent": "70x5x6", "azimuth": [0, -135], "elevation": 90, "table": "tex1d", "format": "unorm8"},
        RAYMARCH | {"extent": "2x2x2", "output": "3x3", "steps": 3},
        {"path": PLAIN, "layout": ["row_major", "tiled", "morton"], "format": ["f32", "unorm8"], "extent": "35x16x19"},
    ),
    "particles": firsts(
        "particles",
        PARTICLES | {"particles": 1, "neighbours": 1},
        PARTICLES | {"particles": 3001, "neighbours": 37, "arithmetic": 5, "sorted": False},
    ),
    "dct8x8": firsts("dct8x8", DCT | {"format": ["f32", "unorm8"], "extent": ["1x1", "131x77"]}),
}

# Every variant that a search tries is checked.
SEARCHED = [
    entry("workloads/warp", **WARP, format=["unorm8", "unorm8x3", "f32"], extent=["400x301", "333x222"], angle=-50),
    entry("workloads/warp", path="ldg", format=["unorm8", "unorm8x3"], extent="900x70", transform="shift"),
    entry("workloads/warp3d", **SPLIT, path=["ldg", "tex3d"], staging=["none", "shared"], extent="45x33x18"),
    entry(
        "workloads/backproject",
        **SPLIT,
        geometry=BACKPROJECT["geometry"],
        path=["ldg", "tex2d"],
        staging="shared",
        format=["f32", "f16x4"],
        extent="135x70x37",
        angles=38,
    ),
    entry(
        "workloads/raymarch", path=["ldg", "tex2d_layered"], packing=["none", "pairs"], transfer=True, extent="41x33x29"
    ),
    entry("workloads/particles", path="ldg", table="shared", particles=5003, neighbours=21),
    entry("workloads/dct8x8", path=["ldg", "tex2d_gather"], extent="331x77"),
]


@pytest.mark.parametrize("workload", AWKWARD)
def test_every_contender_is_right_at_awkward_sizes(tmp_path, workload):
    result = run(tmp_path, "gpu", AWKWARD[workload], "--once")
    assert_all_verified(result)
    assert {row["plain"] for row in result["benchmarks"]} == {False, True}
    assert {row["cause"] for row in result["skipped"]} <= {"meaningless", "hardware"}
    for row in result["benchmarks"]:
        metrics = row["metrics"]
        assert 0 <= metrics["rms_error"] <= metrics["max_error"] < (0.5 if row["params"].get("mipmap") else 0.02)
        assert (metrics["setup_ns"] > 0) == (metrics["extra_bytes"] > 0)


def test_a_search_tries_several_variants_and_names_the_one_that_it_kept(tmp_path):
    result = run(tmp_path, "gpu", SEARCHED)
    assert_all_verified(result)
    for row in result["benchmarks"]:
        assert row["metrics"]["variants_tried"] > 1, row["name"]
        assert row["resolved"]["variant"]
        assert 0 < row["fraction_of_ceiling"] < 1


def test_a_given_block_is_used_and_lanes_along_a_ray_composite_in_order(tmp_path):
    rays = RAYMARCH | {"filter": "linear", "packing": "none", "search": 0.02}
    blocks = ["1x8x16", "4x8x8", "32x2x4", "2x3x5"]
    cases = [
        entry("workloads/raymarch", **rays, extent="150x9x7", azimuth=3, elevation=1, block=blocks),
        entry("workloads/warp", path=["ldg", "tex2d"], extent="67x45", block=["7x5", "1024"]),
        entry("workloads/particles", particles=301, table="shared", block=["1", "33"]),
    ]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert result["skipped"] == []
    assert all(row["resolved"]["block"] == str(row["params"]["block"]) for row in result["benchmarks"])


def test_the_filter_costs_accuracy_and_a_copy_and_loads_cost_neither(tmp_path):
    cases = [entry("workloads/warp", path=["tex2d", "ldg"], extent="640x480", cache=["warm", "cold"])]
    for row in run(tmp_path, "gpu", cases)["benchmarks"]:
        plain = row["params"]["path"] == "ldg"
        assert row["metrics"]["max_error"] < 1e-6 if plain else row["metrics"]["max_error"] > 1e-3
        assert row["metrics"]["extra_bytes"] == (0 if plain else 640 * 480 * 4)


def test_a_pitched_texture_needs_a_copy_only_if_its_rows_are_no_legal_pitch(tmp_path):
    result = run(tmp_path, "gpu", [entry("workloads/warp", path="tex2d_pitch", extent=["40x9", "41x9"])], "--once")
    assert [row["metrics"]["extra_bytes"] for row in result["benchmarks"]] == [0, 41 * 9 * 4]


@pytest.mark.skipif(bool(os.environ.get("TEXBENCH_SANITIZED")), reason="too long under a sanitizer")
def test_a_job_too_long_for_one_launch_is_split_rightly(tmp_path):
    cases = [
        entry("workloads/raymarch", extent="1100x1100x1100", format="unorm8"),
        entry("workloads/particles", particles=1_100_000, neighbours=256, arithmetic=1024),
        entry("workloads/backproject", extent="2001x2001x17", angles=448, format="f16x4"),
        entry("workloads/backproject", extent="500x500x301", angles=300, geometry="cone", format="f16x2"),
    ]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert all(row["cause"] == "memory" for row in result["skipped"])
