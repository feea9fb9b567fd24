"""The table at the end of a run. The Snakefile imports this, so it needs nothing heavy."""

import textwrap
from pathlib import Path

from wordlab.files.atomic import read_json
from wordlab.terminal.columns import aligned, figure, printable

CLOSING_FILE = ".wordlab/closing.json"  # written with the report, and published with it
_WIDTH = 100


def summary_table(summary_file: Path) -> str:
    """What was trained on, each variant's score on the leading exam, and the findings."""
    closing = read_json(summary_file.parent / CLOSING_FILE)
    rows = [closing["columns"]]
    for row in closing["rows"]:
        rows.append([cell if isinstance(cell, str) else figure(cell) for cell in row])
    table = [*_wrapped([closing["heading"]]), aligned(rows, text_columns=2)]
    blocks = [_wrapped(closing["before"]), table, _wrapped(closing["after"], "- ")]
    return "\n\n".join("\n".join(lines) for lines in blocks)


def _wrapped(sentences: list[str], bullet: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(_WIDTH, bullet, " " * len(bullet), break_on_hyphens=False)
    # A terminal's encoding may lack the minus sign.
    plain = (printable(text).replace("\N{MINUS SIGN}", "-") for text in sentences)
    return [line for text in plain for line in wrapper.wrap(text)]
