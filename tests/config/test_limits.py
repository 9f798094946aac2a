"""Configs past the limits are refused in little memory, which shows that nothing was expanded."""

import os
import subprocess

import pytest

MIB = 1 << 20
NEARLY_A_MILLION = '{"from": 0, "to": 99.9, "step": 0.0001}'


def entry(params):
    return '{"name": "kinds/every", "params": {' + params + "}}"


def config(*entries):
    return '{"benchmarks": [' + ", ".join(entries) + "]}"


TOO_MUCH = {
    "bytes": (lambda: config(entry("")) + " " * (16 * MIB), "c.json is over the limit of 16 MiB"),
    "depth": (lambda: "[" + "1," * 500_000 + "\n" + "[" * 64, "line 2, column 64: nested deeper than the limit of 64"),
    "one range": (lambda: config(entry('"angle": {"from": 0, "to": 1, "step": 1e-6}')), "params.angle: more values"),
    "many ranges": (lambda: config(entry(f'"angle": [{", ".join([NEARLY_A_MILLION] * 999)}]')), "angle: more values"),
    "many entries": (lambda: config(*[entry(f'"angle": {NEARLY_A_MILLION}')] * 999), "benchmarks[1]: this takes"),
    "lists": (
        lambda: config(
            entry(", ".join(f'"{key}": {list(range(1, 1001))}' for key in ["stride", "footprint", "angle"]))
        ),
        "benchmarks[0]: this takes the config over the limit of a million cases",
    ),
}


def run_with_peak(kinds, text):
    """Gives the status, the output and the peak memory in bytes."""
    command = [kinds.program, "run", kinds.save(text), "--dry-run"]
    with subprocess.Popen(command, cwd=kinds.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), output, usage.ru_maxrss * 1024


@pytest.mark.parametrize("way", TOO_MUCH)
def test_past_a_limit(kinds, way):
    make, message = TOO_MUCH[way]
    status, output, peak_bytes = run_with_peak(kinds, make())
    assert status == 2
    assert message in output
    assert peak_bytes < 200 * MIB


def test_ranges_that_no_case_takes_are_not_expanded(kinds):
    idle = entry('"tile": {"from": 1, "to": 900000, "step": 1}')
    status, output, peak_bytes = run_with_peak(kinds, config(*[idle] * 50))
    assert status == 0
    assert output.count("ignored by every case") == 50
    assert peak_bytes < 200 * MIB


def test_sixty_four_levels_are_read(kinds):
    assert "benchmarks[0]: expected an object" in kinds.refusal(config("[" * 62 + "]" * 62))
