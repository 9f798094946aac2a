"""texbench from Python: see docs/python.md. The program measures and judges; this package asks it, and draws."""

from texbench.about import About
from texbench.advice import Advice, Contender, advise
from texbench.comparison import Change, Comparison, compare
from texbench.dataframe import load_dataframe
from texbench.exceptions import DeviceError, Error, InputError
from texbench.fitting import Fit, fit
from texbench.own_kernel import advise_kernel
from texbench.results import Case, Result, load
from texbench.running import run
from texbench.sampling import Samples, sample

__all__ = [
    "About",
    "Advice",
    "Case",
    "Change",
    "Comparison",
    "Contender",
    "DeviceError",
    "Error",
    "Fit",
    "InputError",
    "Result",
    "Samples",
    "advise",
    "advise_kernel",
    "compare",
    "fit",
    "load",
    "load_dataframe",
    "run",
    "sample",
]
