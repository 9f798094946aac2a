"""Puts harness.py within reach of every folder of tests, and keeps them all out of the user's cache of kernels."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
pytest.register_assert_rewrite("emitted", "harness", "readers")


def pytest_configure(config):
    scratch = tempfile.TemporaryDirectory(prefix="texbench-kernels-")
    config.add_cleanup(scratch.cleanup)
    os.environ["TEXBENCH_CACHE"] = os.environ.get("TEXBENCH_TEST_CACHE") or scratch.name
