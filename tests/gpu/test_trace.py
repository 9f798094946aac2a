"""trace/replay on a GPU."""

import itertools

import numpy as np
import pytest

from harness import assert_all_verified, entry, run
from traces import FILTERS, PLAIN, RANDOM, ReplaysTraces


class TestReplay(ReplaysTraces):
    device = "gpu"
    rows = 20011

    def test_any_block(self, replay):
        points = RANDOM.uniform(0, 50, (self.rows, 2))
        result = replay(points, path=["ldg", "tex2d"], filter=FILTERS[:2], block=["1", "96", "1024"])
        assert len(result["benchmarks"]) == 12

    @pytest.mark.alone
    def test_a_long_traces_coordinates_come_from_memory_in_every_pass(self, replay):
        # 256 MiB of indices into a table that fits L1.
        (row,) = replay(np.tile(np.arange(256, dtype="u1"), 2**18))["benchmarks"]
        assert row["real_time"] > 0.8 * row["metrics"]["coordinates_ns"]


def test_data_of_awkward_shapes_reaches_every_form(tmp_path):
    def example(**params):
        return entry("trace/replay", filter="linear_software", cache="cold", block="256", **params)

    cases = [
        # Too long for a surface, so the runtime copies them.
        example(space="line", path="tex1d", extent="100000"),
        example(space="volume", path="tex3d", extent="3x2x16385"),
        # A layer's row is less than one of the filler's pieces, no whole number of them, and three.
        example(space="image_layers", path="tex2d", format="u8", extent=["3x5x7", "37x5x3", "48x5x1"]),
        example(space="image_layers", path=["global", "surf2d_layered"], layout="hilbert", extent="67x5x3"),
        example(space="volume", path="global", layout="morton", format="snorm16x2", address="mirror", extent="19x3x17"),
    ]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert (len(result["benchmarks"]), result["skipped"]) == (8, [])


def test_a_kernel_that_writes_takes_a_mode_for_each_axis_and_a_border_color(tmp_path):
    def around(name, sides, paths, address):
        np.save(tmp_path / name, RANDOM.uniform(-1, 2, (5003, len(sides))) * sides)
        edges = {"address": address, "border_color": "0.25+1", "extent": "x".join(map(str, sides))}
        ways = {"path": ["ldg", *paths], "filter": FILTERS, "format": ["f32x2", "unorm8x2"]}
        return entry("trace/replay", file=name, writes=True, search=0, **edges, **ways)

    cases = [
        around("line.npy", [300], ["tex1d"], "border"),
        around("image.npy", [64, 21], ["tex2d", "tex2d_gather", "surf2d"], ["wrap+clamp", "clamp+border"]),
        around("volume.npy", [9, 20, 7], ["tex3d"], "mirror+border+wrap"),
    ]
    result = run(tmp_path, "gpu", cases, "--once")
    assert_all_verified(result)
    assert {row["params"]["path"] for row in result["skipped"]} == {"tex2d_gather", "surf2d"}
    assert len(result["benchmarks"]) == 60


def test_the_cheapest_reads_are_not_taken_for_merged_ones(tmp_path):
    files = []
    for columns, at in itertools.product([1, 2, 3], [1.25, -9]):
        files.append(f"all_{at}_in_{columns}.npy")
        np.save(tmp_path / files[-1], np.full((300000, columns), at))
    cases = {"format": ["f32", "f32x4"], "filter": FILTERS[:2], "address": ["clamp", "border"]}
    assert_all_verified(run(tmp_path, "gpu", [entry("trace/replay", file=files, **cases)]))


def test_every_shipped_case_reports_its_costs(tmp_path):
    result = run(tmp_path, "gpu", "trace")
    assert_all_verified(result)
    assert result["skipped"] == []
    for row in result["benchmarks"]:
        params, metrics, resolved = row["params"], row["metrics"], row["resolved"]
        plain = params["path"] in PLAIN and params["layout"] == "row_major"
        in_place = plain or params["path"] in ("tex1dfetch", "tex2d_pitch")
        assert (metrics["setup_ns"] == 0) == (metrics["extra_bytes"] == 0) == in_place, row["name"]
        assert metrics["coordinates_ns"] > 0
        assert (resolved["stored_format"], resolved["stored_extent"]) == (params["format"], resolved["extent"])
        assert resolved["how"]


def test_a_short_trace_is_flagged(tmp_path):
    (tmp_path / "short.csv").write_text("x,y\n1.5,2.5\n")
    (row,) = run(tmp_path, "gpu", [entry("trace/replay", file="short.csv")])["benchmarks"]
    assert any("cannot fill this GPU" in warning for warning in row["warnings"])
