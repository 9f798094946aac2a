"""Several results seen together: their short names, and which of them may share a plot."""

import re
from collections.abc import Sequence

from texbench.results import Case, Result
from texbench.sweeps import chunks, grouped
from texbench.text import shorten, unique

# More cannot be told apart within one colour.
MOST_OVERLAID = 3


def short_names(results: Sequence[Result]) -> list[str]:
    """The first of these that tells all apart: the model, the device's whole name, the file's name."""
    whole = [re.sub(r"^NVIDIA (GeForce )?", "", result.device.name) for result in results]
    models = [re.sub(r"(?<=.)[ -](\d+GB|SXM|PCIe)\b.*", "", name) for name in whole]
    labels = [result.label if result.device.is_gpu else f"CPU {result.label}" for result in results]
    for names in (models, whole):
        short = [shorten(name, 24) for name in names]
        if len(set(short)) == len(short):
            return short
    return unique(shorten(label, 24) for label in labels)


class Runs:
    def __init__(self, results: Sequence[Result], names: Sequence[str] | None = None) -> None:
        self.results = list(results)
        self.names = list(names or short_names(results))
        self._indices = {case: index for index, result in enumerate(results) for case in result.cases}

    def __len__(self) -> int:
        return len(self.results)

    @property
    def cases(self) -> list[Case]:
        return list(self._indices)

    def index(self, case: Case) -> int:
        return self._indices[case]

    def name(self, case: Case) -> str:
        return self.names[self.index(case)]

    def full_name(self, index: int) -> str:
        device = self.results[index].device.name
        is_alone = sum(result.device.name == device for result in self.results) == 1
        return (
            device
            if is_alone and (len(self) == 1 or self.names[index] in device)
            else f"{device} ({self.names[index]})"
        )

    def only(self, indices: Sequence[int]) -> "Runs":
        return Runs([self.results[index] for index in indices], [self.names[index] for index in indices])

    def overlays(self) -> list["Runs"]:
        """A run on the CPU, or one with --once, is never drawn beside a GPU's measurements."""
        alike = grouped(range(len(self)), lambda index: (self.results[index].device.is_gpu, self.results[index].once))
        return [self.only(chunk) for indices in alike.values() for chunk in chunks(indices, MOST_OVERLAID)]
