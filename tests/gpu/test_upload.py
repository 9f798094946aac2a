"""Uploads and allocations of awkward sizes."""

from harness import assert_all_verified, entry, run

PLACES = ["ldg", "tex2d", "tex2d_pitch", "tex2d_layered", "tex3d"]
EXTENTS = ["1x1", "131x37", "64x9", "21x10x7"]


def test_uploads_arrive_whole(tmp_path):
    formats = ["unorm8", "f16", "f32", "f32x2", "f32x4"]
    cases = [
        entry("upload/host", path=PLACES, extent=EXTENTS, format="f16", memory=["pageable", "pinned"]),
        entry("upload/device", path=PLACES, extent=EXTENTS, format=formats, layout=["row_major", "tiled", "morton"]),
        entry("upload/device", path=PLACES, extent=EXTENTS, method="memcpy"),
        entry("upload/widen", path=PLACES, extent=EXTENTS, format=["unorm8x3", "f32x3"]),
        entry("upload/object", path=["tex1dfetch", *PLACES[1:], "surf2d"], extent="131x37"),
    ]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert all("has two dimensions" in row["reason"] for row in result["skipped"])


def test_an_allocation_holds_its_data_and_its_padding(tmp_path):
    result = run(tmp_path, "gpu", [entry("upload/allocate", path=PLACES, extent="1001x333")], "--once")
    assert_all_verified(result)
    padding = {row["params"]["path"]: row["metrics"]["padding_bytes"] for row in result["benchmarks"]}
    assert padding.pop("ldg") == 0
    assert len(padding) == 4
    assert all(extra > 0 for extra in padding.values())
