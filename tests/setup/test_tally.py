"""The closing line of scripts/test."""

import json
import subprocess
import sys

import pytest
from fake_machine import ROOT

GTEST_FAILURE = """[  FAILED  ] Curve.Hilbert (0 ms)
[  PASSED  ] 7 tests.
[  FAILED  ] 2 tests, listed below:
[  FAILED  ] Curve.Hilbert
"""


@pytest.mark.parametrize(
    ("result", "stdout", "counts"),
    [
        ("FAIL", GTEST_FAILURE, (7, 2, 0)),
        ("FAIL", "[  PASSED  ] 4 tests.\nERROR SUMMARY: 1 error\n", (4, 1, 0)),
        ("OK", "[  PASSED  ] 0 tests.\n[  SKIPPED ] 5 tests, listed below:\n", (0, 0, 5)),
        ("OK", "===== 12 passed, 3 skipped, 1 warning in 61.20s (0:01:01) =====\n", (12, 0, 3)),
        ("FAIL", "[  PASSED  ] 9 tests.\n1 failed, 2 passed, 2 errors in 0.31s\n", (2, 3, 0)),
        ("OK", "", (1, 0, 0)),
        ("SKIP", "no GPU\n", (0, 0, 1)),
        ("TIMEOUT", None, (0, 1, 0)),
    ],
)
def test_counts(tmp_path, result, stdout, counts):
    log = tmp_path / "testlog.json"
    log.write_text(json.dumps({"result": result, "stdout": stdout}) + "\n")
    command = [sys.executable, ROOT / "scripts/lib/tally.py", log]
    tally = subprocess.run(command, capture_output=True, text=True, check=False)
    assert tally.stdout == "{} passed, {} failed, {} skipped\n".format(*counts)
    assert tally.returncode == (1 if counts[1] else 0)
