"""What all files of questions share: their names, their lines and their limits."""

import re
from collections.abc import Generator, Iterator
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.files.streams import open_text
from wordlab.vectors.folding import fold

type Lines = Iterator[tuple[int, str]]

MAX_LINE_CHARACTERS = 100_000

_QUOTED = re.compile(r'".+"')


def exam_name(path: Path) -> str:
    stem = re.sub(r"(\.(txt|csv|tsv|gz|bz2|xz|zst))+$", "", fold(path.absolute().name))
    return re.sub(r"\W+", "_", stem).strip("_")[:40] or "questions"


def numbered_lines(path: Path) -> Generator[tuple[int, str]]:
    """The numbered lines that hold anything."""
    with open_text(path) as stream:
        lines = iter(lambda: stream.readline(MAX_LINE_CHARACTERS + 1), "")
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise WordlabError(
                    f"{path}, line {number}: is over {MAX_LINE_CHARACTERS:,} characters long"
                )
            if "\0" in line:
                raise WordlabError(f"{path}: is not UTF-8 text; save it as UTF-8")
            # Files that were joined with `cat` have a BOM in the middle.
            if line := line.lstrip("\ufeff").rstrip():
                yield number, line


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet may add."""
    return cell[1:-1] if _QUOTED.fullmatch(cell) else cell
