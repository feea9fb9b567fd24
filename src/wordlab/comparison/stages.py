"""The file and revision of a run's comparison of groups or corpora."""

from wordlab.files.stage import Stage

COMPARISON_FILE = "comparison.json"

COMPARE = Stage("compare", revision=2, files=(COMPARISON_FILE,))
