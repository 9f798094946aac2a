"""Runs the GPU tests of an unpacked bundle. Needs Python 3.10 and pytest, and no network."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tally import count_tests, summary

TESTS = Path(__file__).resolve().parent.parent
PYTEST_OPTIONS = ["-rs", "-p", "no:cacheprovider", "--durations=15"]
# Tests provoke API errors on purpose, and some of the processes that they start never touch the GPU.
SANITIZER_OPTIONS = ["--error-exitcode=1", "--target-processes=all", "--require-cuda-init=no", "--report-api-errors=no"]
NO_TESTS = 5  # pytest's exit status


def pytest_parts() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The commands that may share the GPU, one for each file, and the one that must have it alone."""
    pytest = [sys.executable, "-B", "-m", "pytest", *PYTEST_OPTIONS, "-m"]
    files = sorted(TESTS.glob("gpu/test_*.py"))
    shared = {file.name: [*pytest, "not alone", str(file)] for file in files}
    return shared, {"alone": [*pytest, "alone", str(TESTS / "gpu")]}


def run(command: list[str], environment: dict[str, str]) -> tuple[Counter[str], float]:
    """Returns the count of its tests, and its seconds."""
    start = time.monotonic()
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, errors="replace", check=False)
    if done.returncode == NO_TESTS and "deselected" in done.stdout:
        return Counter(), 0
    print(done.stdout, end="", flush=True)
    return count_tests(done.stdout, "passed" if done.returncode == 0 else "failed"), time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(prog="run-gpu-tests", description=__doc__)
    parser.add_argument("--sanitize", action="store_true", help="run under compute-sanitizer's memcheck")
    parser.add_argument(
        "--jobs",
        type=int,
        choices=range(1, 17),
        metavar="N",
        default=min(8, max(1, len(os.sched_getaffinity(0)) // 2)),
        help="how many parts share the GPU at a time, 1 to 16; give 1 if it has under 40 GiB (default: %(default)s)",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a program in tests/bin, or pytest (default: all)")
    arguments = parser.parse_args()

    programs = {program.name: [str(program)] for program in sorted(TESTS.glob("bin/*"))}
    choices = [*programs, *(["pytest"] if (TESTS / "gpu").is_dir() else [])]
    names = arguments.names or choices
    if unknown := set(names) - set(choices):
        parser.error(f"no test is named {', '.join(sorted(unknown))}. Choose from: {', '.join(choices)}")
    if "pytest" in names and importlib.util.find_spec("pytest") is None:
        parser.error(f"{sys.executable} has no pytest. Install it, or name only programs from {TESTS / 'bin'}")
    if arguments.sanitize and shutil.which("compute-sanitizer") is None:
        parser.error("compute-sanitizer is not on PATH. It is in the bin folder of the CUDA Toolkit")

    prefix = ["compute-sanitizer", *SANITIZER_OPTIONS] if arguments.sanitize else []
    environment = os.environ | {
        "TEXBENCH": str(TESTS.parent / "bin" / "texbench"),
        "TEXBENCH_TEST_PLUGINS": str(TESTS / "plugins"),
        "TEXBENCH_SANITIZED": "1" if arguments.sanitize else "",
    }
    shared, alone = pytest_parts() if "pytest" in names else ({}, {})
    shared |= {name: command for name, command in programs.items() if name in names}
    outcomes: dict[str, tuple[Counter[str], float]] = {}
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        cache = os.environ.get("TEXBENCH_TEST_CACHE") or scratch
        environment |= {"TEXBENCH_CACHE": cache, "TEXBENCH_TEST_CACHE": cache}
        for parts in (shared, alone):
            with ThreadPoolExecutor(arguments.jobs) as pool:
                runs = {name: pool.submit(run, prefix + command, environment) for name, command in parts.items()}
            outcomes |= {name: one.result() for name, one in runs.items()}
    for name, (count, seconds) in outcomes.items():
        if count:
            print(f"{seconds:7.1f} s  {name}")
    print(f"{time.monotonic() - start:7.1f} s  in all")
    counts = sum((count for count, _ in outcomes.values()), Counter[str]())
    print(summary(counts))
    if counts["failed"]:
        return 1
    return 0 if counts["passed"] else 3


if __name__ == "__main__":
    sys.exit(main())
