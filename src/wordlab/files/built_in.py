"""The starter, the built-in exams and the stop words, which hatch_build.py puts in the package."""

from pathlib import Path

BUILT_IN = Path(__file__).parents[1] / "data"
