"""Where the workflow's own files are, and where a run keeps its results."""

from pathlib import Path

from wordlab.files.owned import STATE_FOLDER

PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow inside the package; a checkout has it at the top.
WORKFLOW = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]

RESULTS = Path("results")
WORK = RESULTS / "work"
STATE = RESULTS / STATE_FOLDER
SHOWN = STATE / "shown"  # a list of the published files, under the name of what they show
