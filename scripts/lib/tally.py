"""Counts single tests, where Meson counts a whole GoogleTest program or pytest folder as one."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

GTEST_TOTAL = re.compile(r"^\[ +(PASSED|FAILED|SKIPPED) +\] (\d+) tests?\b", re.MULTILINE)
PYTEST_TOTALS = re.compile(r"^=* ?(\d+ \w+(?:, \d+ \w+)*) in \d[\d.]*s\b", re.MULTILINE)
PYTEST_WORDS = {"passed": "passed", "failed": "failed", "error": "failed", "errors": "failed", "skipped": "skipped"}
MESON_RESULTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def count_tests(output: str, outcome: str) -> Counter[str]:
    """Counts what one program printed; `outcome` is how it ended: passed, failed or skipped."""
    counts: Counter[str] = Counter()
    if pytest_totals := PYTEST_TOTALS.findall(output):
        for number, word in map(str.split, pytest_totals[-1].split(", ")):
            if word in PYTEST_WORDS:
                counts[PYTEST_WORDS[word]] += int(number)
    else:
        counts.update({word.lower(): int(number) for word, number in GTEST_TOTAL.findall(output)})
    # A crash or a sanitizer's finding leaves no failure in the totals.
    if counts.total() == 0 or (outcome == "failed" and counts["failed"] == 0):
        counts[outcome] += 1
    return counts


def summary(counts: Counter[str]) -> str:
    return f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped"


def main(meson_log: Path) -> int:
    counts: Counter[str] = Counter()
    for test in map(json.loads, meson_log.read_text().splitlines()):
        counts += count_tests(test.get("stdout") or "", MESON_RESULTS.get(test["result"], "failed"))
    print(summary(counts))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
