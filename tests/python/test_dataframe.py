"""A result as a pandas DataFrame."""

import subprocess
import sys

import pytest
from made_up import case, result, save

from texbench import InputError, load_dataframe


def test_each_case_of_each_file_is_a_typed_row(tmp_path):
    row = {"metrics": {"max_error": 0.5, "steps": [1, 2]}, "resolved": {"block": "8x8"}, "warnings": ["noisy"]}
    first = result([case(angle=22.5, seamless=True, row=row), case(path="ldg", rate=5e9, name="clash")])
    second = result(
        [], kind="cpu", skipped=[{**case(angle=90, row={"lookups_per_second": None}), "reason": "too large"}]
    )
    a, b = save(tmp_path, first, "a.json"), save(tmp_path, second, "b.json")
    frame = load_dataframe(a, str(b))
    assert frame[["result", "device_kind", "status", "path"]].to_numpy().tolist() == [
        [str(a), "gpu", "measured", "tex2d"],
        [str(a), "gpu", "measured", "ldg"],
        [str(b), "cpu", "skipped", "tex2d"],
    ]
    assert (frame.angle.sum(), frame.lookups_per_second.sum()) == (112.5, 105e9)
    one, plain, skipped = frame.to_dict("records")
    assert (one["metrics.max_error"], one["metrics.steps"], one["resolved.block"]) == (0.5, [1, 2], "8x8")
    assert (one["seamless"], one["warnings"], one["plain"]) == (True, ["noisy"], False)
    assert (plain["name"], plain["params.name"], plain["plain"]) == ("mine/walk/name=clash/path=ldg", "clash", True)
    assert skipped["reason"] == "too large"
    assert frame.time_ns.isna().tolist() == [False, False, True]


def test_an_empty_result_has_the_usual_columns_and_a_bad_one_is_explained(tmp_path):
    assert load_dataframe(save(tmp_path, result([]))).ratio_to_plain.empty
    with pytest.raises(InputError, match="is a config"):
        load_dataframe(save(tmp_path, {"benchmarks": []}))


def test_only_the_dataframe_needs_pandas(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="needs pandas"):
        load_dataframe(save(tmp_path, result([])))
    probe = "import sys, texbench.__main__; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-B", "-c", probe], check=False).returncode == 0
