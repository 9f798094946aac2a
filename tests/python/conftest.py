"""Puts the package on the path, for these tests and for the commands that they start."""

import os
import sys
from pathlib import Path

PACKAGES = str(Path(__file__).resolve().parents[2] / "scripts/python")
sys.path.insert(0, PACKAGES)
os.environ["PYTHONPATH"] = PACKAGES
