"""A corpus's articles as they are written, each with its source and its group."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.formats import TEXT, Format, format_of
from wordlab.corpus.formats.chunks import lines_in, whole_lines
from wordlab.corpus.formats.reading import NO_HEADER, Reading
from wordlab.errors import WordlabError

_NO_GROUP = ("", "NA", "nan")


class Document(NamedTuple):
    text: str  # on one line
    file: Path
    place: str  # as "row 12", "line 7", "paragraph 3" or "page 5"; empty for a whole file
    group: str | None
    whole: str | None = None  # what it is a part of, such as a speech or an author's work


def documents(corpus: Corpus, by: str | None = None) -> Iterator[Document]:
    """`by` is `file`, `folder` or a column. Blank articles come too, and none is cut."""
    reading = Reading(**corpus.reading)
    for file in corpus.fetched():
        found = format_of(file, reading)
        unit = (found is TEXT and reading.article) or found.unit
        groups: Iterator[str | None]
        if by is None or by in ("file", "folder"):
            groups = repeat(by and str(file if by == "file" else file.parent))
        elif found.has_columns and reading.text_column != NO_HEADER:
            cells = _lines(file, found, replace(reading, text_column=by, labels=True))
            groups = (None if cell in _NO_GROUP else cell for cell in map(str.strip, cells))
        else:
            raise WordlabError(
                f"{file}: has no named columns, so none is {by!r}; group by `file` or `folder`"
            )
        rows = zip(groups, _lines(file, found, reading), strict=False)
        for number, (group, text) in enumerate(rows, 1):
            yield Document(text.strip(), file, "" if unit == "file" else f"{unit} {number}", group)


def _lines(file: Path, found: Format, reading: Reading) -> Iterator[str]:
    return lines_in(whole_lines(found.read(file, reading), file))
