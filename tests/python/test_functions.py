"""The functions that call the program. A CPU that passes for a GPU serves `advise`."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import harness
import texbench

ROOT = Path(__file__).parents[2]
POINTS = np.random.default_rng(1).uniform(1, 30, (256, 2)).astype(np.float32)
TWO_WAYS = {"path": ["ldg", "tex2d"], "layout": "row_major"}


class OnGpu:
    """As CuPy's, it refuses to become a NumPy array unasked."""

    __cuda_array_interface__ = None

    def __init__(self, array):
        self.array = array

    def __array__(self, *_, **__):
        raise TypeError("Implicit conversion to a NumPy array is not allowed")

    def get(self):
        return self.array


class Tensor(OnGpu):
    """As PyTorch's, on a GPU and with a gradient."""

    dtype = "torch.float32"
    get = None

    def detach(self):
        return self

    def cpu(self):
        return self.array


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    """Temporary files go to a folder whose name would sweep, or part two files, if it were read carelessly."""
    for name in ("here", "tmp, a+b"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp, a+b"))
    yield tmp_path / "here"
    assert list((tmp_path / "tmp, a+b").iterdir()) == []


@pytest.fixture
def fake_gpu(monkeypatch):
    """This program finds no shipped plugins, so files of coordinates go to pretence.cpp."""
    built = harness.program().parent
    monkeypatch.setenv("TEXBENCH", str(built / "tests/worker/with_fake_gpus"))
    monkeypatch.setenv("TEXBENCH_PLUGIN_PATH", str(built / "tests/python"))
    monkeypatch.setenv("FAKE_GPUS", "<b>fake")


def replay(**params):
    return {"benchmarks": [{"name": "trace/replay", "params": TWO_WAYS | params}]}


@pytest.mark.filterwarnings("ignore:.*footprint")
def test_run_takes_a_name_and_settings_and_leaves_no_file(work):
    result = texbench.run("quick", device="cpu", match="rotate/angle=0/", extent=(24, 20), **TWO_WAYS)
    assert {(case.path, case.params["extent"]) for case in result.cases} == {("ldg", "24x20"), ("tex2d", "24x20")}
    assert len(texbench.load_dataframe(result)) == len(result.cases) + len(result.skipped)
    assert list(work.iterdir()) == []
    result.save("kept.json")
    assert texbench.load("kept.json").document == texbench.load(result.document).document
    with pytest.raises(texbench.InputError, match="exists"):
        result.save("kept.json")


@pytest.mark.filterwarnings("ignore:.*point filter")
def test_every_way_to_give_coordinates_measures_the_same(work):
    np.save("-a,b.npy", POINTS)
    x, y = POINTS.T
    ways = [
        POINTS,
        OnGpu(POINTS),
        Tensor(POINTS),
        (x, y),
        (pd.Series(x), pd.Series(y)),
        {"y": y, "x": x, "file": x},
        pd.DataFrame({"y": y, "x": x}),
    ]
    results = [texbench.run(replay(file=way), device="cpu") for way in [*ways, "-a,b.npy"]]
    results += [texbench.run(replay(), device="cpu", file=way) for way in (POINTS, (x, y), Path("-a,b.npy"))]
    results += [texbench.run(replay() | {"defaults": {"file": POINTS}}, device="cpu", match="")]
    assert len({case.resolved["file_hash"] for result in results for case in result.cases}) == 1
    assert texbench.compare(results[0], results[1].document).only_in_a == []


@pytest.mark.parametrize(
    ("key", "value", "text"),
    [
        ("matrix", np.array([[1, 0, 5], [0, 1, -2]]), "1+0+5+0+1+-2"),
        ("matrix", [[1, 0, 0.5], [0, 1, 0]], "1+0+0.5+0+1+0"),
        ("matrix", (1, 0, 0, 0, 1, 0), "1+0+0+0+1+0"),
        ("border_color", (1, 0, 0), "1+0+0"),
    ],
)
def test_a_matrix_or_a_color_is_one_value(key, value, text):
    params = {"transform": "affine", "address": "border", "format": "unorm8x3"}
    config = {"benchmarks": [{"name": "workloads/warp", "params": params}]}
    (case,) = texbench.run(config, device="cpu", **{key: value}).skipped
    assert f"{key}={text}/" in case.name


def test_a_saved_run_is_not_replaced_unasked_and_can_be_resumed():
    config = replay(file=POINTS)
    first = texbench.run(config, device="cpu", save="r.json")
    with pytest.raises(texbench.InputError, match="--force"):
        texbench.run(config, device="cpu", save="r.json")
    assert texbench.run(config, device="cpu", save="r.json", resume=True).document == first.document
    assert texbench.run(config, device="cpu", save="r.json", force=True).document != first.document


def test_no_shipped_parameter_is_taken_for_an_option():
    listing = json.loads(harness.texbench("list", "--json").stdout)
    names = {param["name"] for one in listing["benchmarks"] for param in one["params"]}
    assert "output" in names
    for function in (texbench.run, texbench.advise):
        options = [name for name, one in inspect.signature(function).parameters.items() if one.kind == one.KEYWORD_ONLY]
        assert names & set(options) == set()


def test_errors_have_the_programs_message():
    with pytest.raises(texbench.InputError, match=r'^qiuck: no such config file. Did you mean "quick"'):
        texbench.run("qiuck")
    with pytest.raises(texbench.InputError, match='Did you mean "angle"'):
        texbench.advise("warp", angel=3)
    with pytest.raises(texbench.DeviceError, match=r"^advise needs a GPU"):
        texbench.advise("warp", extent=(64, 48), output="32x32", max_error="0.1%", max_memory=0, device="cpu")
    with pytest.raises(texbench.InputError, match="not an array of numbers"):
        texbench.advise([[1, 2], [3]])
    with pytest.raises(texbench.InputError, match=r"(?s)is not a number.*tolist"):
        texbench.run("quick", angle=np.linspace(0, 90, 3))
    with pytest.raises(texbench.InputError, match="too long"):
        texbench.run(replay(), file=np.zeros((100_000, 2)).tolist())
    with pytest.raises(texbench.InputError, match=r"b\.csv|a\.csv"):
        texbench.advise(["a.csv", "b.csv"])
    with pytest.raises(texbench.InputError, match="Give a result"):
        texbench.compare("h100", None)
    with pytest.raises(texbench.InputError, match="Give numbers"):
        texbench.run(replay(extent={1, 2}))


def test_the_programs_warnings_are_pythons():
    with pytest.warns(UserWarning, match="--set layout"):
        texbench.run(replay(file=POINTS, path="tex2d"), device="cpu", layout="tiled")
    with pytest.warns(UserWarning, match="no coordinate is above 1"):
        texbench.run(replay(file=POINTS / 30, filter="linear"), device="cpu")


def test_a_missing_program_is_named(monkeypatch):
    monkeypatch.setenv("TEXBENCH", "/absent/texbench")
    with pytest.raises(texbench.Error, match="cannot run /absent/texbench"):
        texbench.compare("h100", "h200")


def test_advice_is_the_programs_and_shows_as_a_table(fake_gpu):
    advice = texbench.advise(OnGpu(POINTS[:, 0]), OnGpu(POINTS[:, 1]), max_memory=0, save="a.json", device=0)
    assert (advice.verdict, advice.winner.params["path"]) == ("plain", "ldg")
    assert advice.best_without_copy is advice.winner
    assert [one.small_enough for one in advice.contenders] == [True, False]
    assert {case.name for case in texbench.load("a.json").cases} == {one.name for one in advice.contenders}
    assert "> ldg" in repr(advice)
    assert "Read 256 rows" in repr(advice)
    page = advice._repr_html_()
    assert page.count("<tr>") == 3
    assert "&lt;b&gt;fake" in page


def test_no_advice_is_an_answer_too(fake_gpu):
    advice = texbench.advise(POINTS, max_error=1e-4, device=0)
    assert (advice.verdict, advice.winner, len(advice.contenders)) == ("none", None, 2)


def test_fit_is_true_or_has_reasons_and_remedies():
    card = texbench.load("h100-quick")
    assert texbench.fit("tex2d", "f32", np.array([8, 8]), gpu=card, address=["wrap", "clamp"], normalized=True)
    no = texbench.fit("tex2d_pitch", "f32", (100, 8), gpu="h100-quick", pitch=400, normalized=False)
    assert not no
    assert no.reasons == ["pitch 400 is not a multiple of 32 bytes"]
    assert "--pitch 416" in [remedy.options for remedy in no.remedies]
    assert no.facts["read mode"] == "cudaReadModeElementType"


def test_sample_takes_arrays_and_gives_one():
    image = np.array([[1, 2, np.nan], [-np.inf, 5, 6]], np.float32)
    coords = np.array([[x + 0.5, y + 0.5] for y in range(2) for x in range(3)])
    read = texbench.sample({"path": "tex2d"}, format="f32", texels=Tensor(image), coords=OnGpu(coords))
    np.testing.assert_array_equal(read, image.ravel(), strict=True)
    by_axis = texbench.sample(path="tex2d", format="f32", texels=image, coords=(coords[:2, 0], coords[:2, 1]))
    assert by_axis.values.tolist() == [1, 2]
    with pytest.raises(texbench.InputError, match="any order"):
        texbench.sample(path="tex2d", format="f32", texels=image, coords=pd.DataFrame({"y": [1], "x": [2]}))
    assert (
        texbench.sample(path="tex2d", format="bc4", extent="4x4", texels=b"\xff" + bytes(7), coords=[[0, 0]]).values
        == 1
    )
    request = {"path": "tex1dfetch", "format": "u32x2", "extent": 1, "texels": [2**32 - 1, 7], "coords": [0]}
    Path("-.json").write_text(json.dumps(request))
    assert texbench.sample("-.json").values.tolist() == [[2**32 - 1, 7]]
    with pytest.raises(texbench.InputError, match="the extent's height"):
        texbench.sample(path="tex2d", format="f32", extent=image.shape, texels=image, coords=coords)


def test_compare_takes_names_and_results():
    match = "tex2d_locality/rotate"
    comparison = texbench.compare(texbench.load("h100-quick"), "h100-quick", match=match)
    assert comparison.regressions == 0
    assert {(change.benchmark, change.ratio) for change in comparison.cases} == {(match, 1)}
    assert {mean.ratio for mean in comparison.means} == {1}


def test_reading_a_result_needs_no_numpy():
    script = "import sys; sys.modules['numpy'] = None; import texbench; print(texbench.load('h100-quick').device.name)"
    done = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True, check=False)
    assert "H100" in done.stdout, done.stderr


@pytest.mark.filterwarnings("ignore:no NVIDIA driver")
def test_the_examples_of_the_manual():
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.MULTILINE | re.DOTALL)
    needs_no_gpu = [block for block in blocks if "texbench.advise" not in block]
    assert len(needs_no_gpu) >= 3
    exec("import numpy as np, texbench\n" + "".join(needs_no_gpu), {})
