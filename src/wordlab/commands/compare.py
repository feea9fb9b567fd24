"""`wordlab compare`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from wordlab.commands import VECTORS_HELP, AddCommand, positive

if TYPE_CHECKING:
    from wordlab.comparison.changes import Comparison


def add_commands(command: AddCommand) -> None:
    compare = command("compare", "list the words that two corpora use most differently", _compare)
    compare.add_argument("a", type=Path, metavar="A", help=VECTORS_HELP)
    compare.add_argument("b", type=Path, metavar="B", help="another, of any dimensions")
    compare.add_argument(
        "-n", "--count", type=positive, default=30, metavar="N", help="words to list (30)"
    )
    compare.add_argument("--json", action="store_true", help="print the comparison as JSON")


def _compare(options: argparse.Namespace) -> None:
    from dataclasses import asdict

    from wordlab.comparison.changes import NO_FREQUENCIES, compare_sources

    comparison = compare_sources(options.a, options.b, options.count)
    if not comparison.by_frequency:
        print(f"wordlab: {NO_FREQUENCIES}", file=sys.stderr)
    if options.json:
        print(json.dumps(asdict(comparison), indent=2))
    else:
        print(_table(comparison, options.a, options.b))


def _table(comparison: Comparison, a: Path, b: Path) -> str:
    from wordlab.terminal.columns import aligned, figure, printable

    rows = [["word", "change", "nearest words"]]
    for one in comparison.words:
        change = f"{figure(one.change, 1):>5}" + "*" * one.changed
        rows += [[one.word, change, f"A: {', '.join(one.neighbours_a)}"]]
        rows += [["", "", f"B: {', '.join(one.neighbours_b)}"]]
    return (
        f"A: {printable(str(a))}\nB: {printable(str(b))}\n"
        f"{comparison.shared:,} shared words, at a median distance of "
        f"{comparison.median_distance:.2f}. Marked * as changed: {comparison.changed:,}.\n\n"
        + aligned(rows, text_columns=3)
    )
