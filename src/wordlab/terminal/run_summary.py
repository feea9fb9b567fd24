"""What a run says as it starts and ends. The Snakefile imports this, so it is light."""

import os
import shlex
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wordlab.files.atomic import read_json
from wordlab.terminal.columns import aligned, figure, printable

CLOSING_FILE = ".wordlab/closing.json"  # written with the report, and published with it
_WIDTH = 100


def text_used(baseline: Mapping[str, Any] | None, samples: Sequence[Mapping[str, Any]]) -> str:
    """How much of the text the baseline and the others use, and under which token rule."""
    if not baseline:
        return f"The models use {_share(samples)}."
    own, every = _share([baseline]), _share(samples)
    return f"The baseline uses {own}." + f" The experiments use {every}." * (own != every)


def estimate(seconds: float, largest_mb: int, disk_bytes: float) -> str:
    time = f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"
    return (
        f"Estimate: about {f'{seconds:.0f} s' if seconds < 120 else time}, "
        f"{size(largest_mb * 10**6)} of memory for the largest job, and {size(disk_bytes)} of disk."
    )


def size(count: float) -> str:
    return f"{count / 10**9:,.1f} GB" if count >= 10**9 else f"{count / 10**6:.0f} MB"


def closing(results: Path, on_starter: bool, checkout: Path) -> str:
    blocks = [f"\n{summary_table(results / 'summary.csv')}"]
    if on_starter:
        blocks.append(
            "This is the starter corpus, about a hundred Wikipedia articles.\n"
            "Next, give it your own file or folder (or corpus=text8, or corpus=course):\n"
            f"  {next_command('--config corpus=PATH', checkout)}"
        )
    blocks.append(f"The results are in {results.resolve()}: open report.html first.")
    return "\n\n".join(blocks)


def next_command(arguments: str, checkout: Path) -> str:
    """One that works in this folder, though `wordlab` may not be on the user's PATH."""
    if "MAKELEVEL" in os.environ and Path.cwd() == checkout.resolve():
        return f'make run ARGS="{arguments}"'
    own = Path(sys.executable).with_name("wordlab")
    on_path = shutil.which("wordlab") == str(own)
    program = "wordlab" if on_path else f"{shlex.quote(sys.executable)} -m wordlab"
    return f"{program} run {arguments}"


def summary_table(summary_file: Path) -> str:
    """What was trained on, each variant's score on the leading exam, and the findings."""
    closing = read_json(summary_file.parent / CLOSING_FILE)
    rows = [closing["columns"]]
    for row in closing["rows"]:
        rows.append([cell if isinstance(cell, str) else figure(cell) for cell in row])
    table = [*_wrapped([closing["heading"]]), aligned(rows, text_columns=2)]
    blocks = [_wrapped(closing["before"]), table, _wrapped(closing["after"], "- ")]
    return "\n\n".join("\n".join(lines) for lines in blocks)


def _share(samples: Sequence[Mapping[str, Any]]) -> str:
    ratios = [settings["ratio"] for settings in samples]
    ends = dict.fromkeys(f"{100 * ratio:g}%" for ratio in (min(ratios), max(ratios)))
    rules = sorted({settings["tokens"] for settings in samples})
    return f"{' to '.join(ends)} of the articles, under tokens: {' or '.join(rules)}"


def _wrapped(sentences: list[str], bullet: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(_WIDTH, bullet, " " * len(bullet), break_on_hyphens=False)
    # A terminal's encoding may lack the minus sign.
    plain = (printable(text).replace("\N{MINUS SIGN}", "-") for text in sentences)
    return [line for text in plain for line in wrapper.wrap(text)]
