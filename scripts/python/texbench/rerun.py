"""The command that runs one case again."""

import json
import shlex

from texbench.results import Case, Result, Unmeasured


def rerun_command(result: Result, case: Case | Unmeasured) -> str:
    """The command carries a config of its own, since the reader of a report seldom has the one that was run.

    JSON escapes everything but printable ASCII, so text from the file cannot act on the terminal or the shell.
    """
    entry = {"name": case.row.get("benchmark", case.benchmark), "params": case.params}
    config = json.dumps({"benchmarks": [entry]}, separators=(",", ":"))
    words = ["texbench", "run", "/dev/stdin", "--device", "gpu" if result.device.is_gpu else "cpu"]
    words += ["--seed", str(result.seed)] * (result.seed != 1) + ["--once"] * result.once
    return f"printf %s {shlex.quote(config)} | {shlex.join(words)}"
