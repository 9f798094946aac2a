"""What must hold of trace/replay on either device."""

import numpy as np
import pytest

from harness import assert_all_verified, entry, run

RANDOM = np.random.default_rng(5)
PLAIN = {"global", "ldg"}
PATHS = {
    "index": PLAIN | {"tex1dfetch", "tex1d", "surf1d"},
    "line": PLAIN | {"tex1d", "surf1d"},
    "image": PLAIN | {"tex2d", "tex2d_pitch", "tex2d_gather", "surf2d"},
    "volume": PLAIN | {"tex3d", "tex2d_layered", "surf3d"},
    "image_layers": PLAIN | {"tex2d_layered", "tex3d", "tex2d", "surf2d_layered"},
}
EVERY_PATH = sorted(set().union(*PATHS.values()))
FILTERS = ["point", "linear", "linear_software"]
MODES = ["clamp", "border", "wrap", "mirror"]
EXTENTS = {"index": "1001", "line": "101", "image": "67x35", "volume": "19x13x9", "image_layers": "19x13x3"}


def scattered(space, rows):
    """Rows that just need the space's extent, and reach below 0 where they may."""
    sides = np.array(EXTENTS[space].split("x"), float)
    points = RANDOM.uniform(-2, sides, (rows, len(sides)))
    points[-1] = sides - 0.25
    if space in ("index", "image_layers"):
        points[:, -1] = np.floor(points[:, -1]) % sides[-1]
    if space == "image_layers":
        return np.rec.fromarrays(points.T, names="x,y,layer")
    return points


class ReplaysTraces:
    device = None
    rows = None  # no whole number of blocks

    @pytest.fixture
    def replay(self, tmp_path):
        def attempt(points, *options, **params):
            np.save(tmp_path / "mine.npy", points)
            result = run(tmp_path, self.device, [entry("trace/replay", file="mine.npy", **params)], *options)
            assert result["failed"] == []
            return result

        return attempt

    @pytest.mark.parametrize("space", PATHS)
    def test_a_trace_runs_on_every_path_that_suits_it(self, replay, space):
        layouts = ["row_major", "tiled", "morton", "hilbert"]
        result = replay(scattered(space, self.rows), path=EVERY_PATH, filter=FILTERS, layout=layouts)
        assert_all_verified(result)
        assert {row["params"]["path"] for row in result["benchmarks"]} == PATHS[space]
        for skip in result["skipped"]:
            assert skip["cause"] != "unsupported" or (space, skip["params"]["layout"]) == ("volume", "hilbert"), skip
            assert ("doesn't suit" in skip["reason"]) == (skip["params"]["path"] not in PATHS[space]), skip
        for row in result["benchmarks"]:
            params, metrics = row["params"], row["metrics"]
            assert (row["resolved"]["space"], row["resolved"]["extent"]) == (space, EXTENTS[space])
            assert row["lookups_per_pass"] == self.rows
            # The texture unit's weights have 8 bits, which are exact for the halves that whole numbers need.
            coarse = params["filter"] == "linear" and params["path"] not in PLAIN and space != "index"
            assert (1e-4 if coarse else 0) <= metrics["max_error"] < (2e-2 if coarse else 1e-5), row["name"]
            assert metrics["rms_error"] <= metrics["max_error"]

    @pytest.mark.parametrize("space", ["line", "image", "volume"])
    def test_every_address_mode_with_normalized_coordinates(self, replay, space):
        texture = {"line": "tex1d", "image": "tex2d", "volume": "tex3d"}[space]
        result = replay(
            RANDOM.uniform(-1, 2, (self.rows, EXTENTS[space].count("x") + 1)),
            path=["ldg", texture],
            filter="linear",
            address=MODES,
            normalized=True,
            extent=EXTENTS[space],
        )
        assert len(result["benchmarks"]) == 8
        for row in result["benchmarks"]:
            assert row["metrics"]["max_error"] < (1e-4 if row["params"]["path"] == "ldg" else 2e-2), row["name"]

    @pytest.mark.parametrize("verify", ["auto", "bounded"])
    def test_formats(self, replay, verify):
        formats = ["unorm8", "unorm16", "f16", "unorm8x4", "f32x2", "f16x4", "f32x4"]
        points = scattered("image", self.rows)
        result = replay(points, "--verify", verify, path=["ldg", "tex2d"], format=formats, filter="linear")
        assert len(result["benchmarks"]) == 14
        assert all(row["metrics"]["max_error"] < 1e-2 for row in result["benchmarks"])

    def test_the_error_of_blended_integers_is_a_share_of_their_range(self, replay):
        paths = ["global", "ldg", "tex2d", "tex2d_gather", "surf2d"]
        formats = ["u8", "s16x2", "u32", "s32x4"]
        result = replay(scattered("image", self.rows), path=paths, format=formats, filter="linear_software")
        assert len(result["benchmarks"]) == len(paths) * len(formats)
        assert all(0 < row["metrics"]["max_error"] < 1e-5 for row in result["benchmarks"])

    def test_one_row_is_one_lookup(self, replay):
        result = replay([[2.5, 3.5]], path=["ldg", "tex2d"], filter=FILTERS[:2], cache=["warm", "cold"])
        assert [row["lookups_per_pass"] for row in result["benchmarks"]] == [1] * 8

    def test_repeated_coordinates_are_each_read(self, replay):
        result = replay(
            np.full((self.rows, 2), 2.5), path=["ldg", "tex2d"], format=["f32", "f32x4"], filter=FILTERS[:2]
        )
        assert [row["lookups_per_pass"] for row in result["benchmarks"]] == [self.rows] * 8

    def test_far_coordinates_read_the_edge(self, replay):
        points = [[1.25, 2.5], [-1e30, 3], [1e300, -2e7], [3, 9e6]]
        cases = {"path": ["ldg", "tex2d"], "filter": FILTERS, "extent": "8x8"}
        result = replay(points, address=["clamp", "border"], **cases)
        assert len(result["benchmarks"]) == 12
        for row in result["benchmarks"]:
            assert row["metrics"]["out_of_range_share"] == 0.75
            assert row["metrics"]["max_error"] < 1e-2
            assert any("most rows lie outside" in warning for warning in row["warnings"])

    def test_an_index_out_of_range_needs_an_address_mode(self, replay):
        result = replay([4, 9, -1, 2], path=["ldg", "tex1dfetch"])
        assert result["benchmarks"][0]["metrics"]["out_of_range_share"] == 0.25
        assert "row 3, with -1, is out of range" in result["skipped"][0]["reason"]

    @pytest.mark.parametrize(
        ("params", "cause", "reason"),
        [
            ({"address": "wrap+clamp"}, "unsupported", "set writes=true"),
            ({"address": "border", "border_color": 0.5}, "unsupported", "set writes=true"),
            ({"address": "wrap+clamp+wrap"}, "meaningless", "has edges along 2 axes"),
            ({"address": "border", "border_color": "1+0"}, "meaningless", "one for each channel"),
        ],
    )
    def test_edges_that_reads_alone_lack_are_named(self, replay, params, cause, reason):
        (skip,) = replay([[1.5, 2.5], [9.5, 4.5]], **params)["skipped"]
        assert skip["cause"] == cause
        assert reason in skip["reason"]

    def test_the_same_mode_for_each_axis_is_that_mode(self, replay):
        result = replay([[-3.2, 2.5], [9.5, 7.1]], address=["border", "border+border"], extent="8x4", filter="linear")
        assert [row["metrics"]["touched_bytes"] for row in result["benchmarks"]] == [0, 0]

    def test_indices_beyond_a_floats_digits_stay_apart(self, replay):
        result = replay([2**24, 2**24 + 31, 2**24 + 32], path=["ldg", "tex1dfetch"], format="unorm8")
        assert [row["metrics"]["touched_bytes"] for row in result["benchmarks"]] == [64, 64]
