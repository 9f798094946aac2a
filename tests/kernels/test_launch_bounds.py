"""No kernel asks an SM for more threads than it has."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_kernel_that_wants_several_blocks_asks_how_many_fit():
    bounds = [
        found
        for folder in ("core", "plugins")
        for file in (ROOT / folder).rglob("*.cuh")
        for found in re.findall(r"__launch_bounds__\([^,()]+,\s*([^\n]*)", file.read_text())
    ]
    assert len(bounds) >= 4
    # A workload's `resident` comes from resident_blocks in its gpu.hpp.
    assert [
        one for one in bounds if not re.match(r"texbench::resident_blocks\(|resident\)|1\)|[\w:]+ \? 1 : 0\)", one)
    ] == []
