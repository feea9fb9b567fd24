"""Finding a CSV or TSV file's delimiter and header row, which a title may stand above."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from wordlab.corpus.formats.names import TABLE_SUFFIXES, format_suffix
from wordlab.corpus.formats.reading import (
    MAX_RECORD_BYTES,
    PROSE_WORDS,
    NoTextColumn,
    Reading,
    find_column,
    is_named,
    mean_words,
)

_DELIMITERS = ",\t;|"
_ROWS_SEEN = 40
_MAX_TITLE_ROWS = 20
_MAX_RAGGED_TITLE_ROWS = 4
_MAX_NAME_WORDS = 4
_PLAIN_NAME = re.compile(r"\s*([^\W\d][\w.-]*( \w+)?|0)?\s*")  # 0 is pandas's
_ID = re.compile(r"[^\W\d]*\d[\w-]*")
_LEAST_WALK_STEPS = 5  # a narrower table of IDs may list edges or ratings

type Row = list[str]


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: Row
    column: int  # of the text
    lines: int  # in the file, up to the first row of data


@dataclass(frozen=True)
class _Preview:
    """The first rows that are not empty, as one delimiter splits them."""

    delimiter: str
    rows: list[Row]
    line_numbers: list[int]

    def words_below(self, row: int, column: int) -> float:
        return mean_words(cells[column] for cells in self.rows[row + 1 :] if column < len(cells))

    def has_prose_below(self, row: int) -> bool:
        columns = range(len(self.rows[row]))
        return any(self.words_below(row, column) >= PROSE_WORDS for column in columns)

    def even_width(self) -> int:
        """How many cells nearly all the rows have, or 0 if they differ."""
        widths = Counter(map(len, self.rows[:-1] or self.rows))  # the last row may be cut short
        width = max(widths, key=lambda width: (widths[width], width), default=0)
        return width if widths[width] >= 0.7 * widths.total() else 0


def find_header(head: str, reading: Reading, path: Path) -> Header | None:
    """None if the file is no table. A file that is not named as one must show it plainly."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    wanted, named_as_table = reading.text_column, format_suffix(path) in TABLE_SUFFIXES
    if named_as_table:
        previews = [_preview(head, delimiter) for delimiter in _DELIMITERS]
    else:
        previews = [*_plain_tables(head, wanted)]
    headers = [header for preview in previews if (header := _header(preview, wanted, path))]
    if headers:
        return max(headers, key=lambda header: len(header.names))
    is_meant_as_text = reading.article == "line" and not named_as_table
    if previews and not is_meant_as_text and (other := _other_header(previews)):
        preview, at = other
        way_out = "name it .txt" if named_as_table else "set `article: line`"
        hint = f". If the file has no header row, add one, or {way_out} to read its lines whole"
        raise NoTextColumn(path, wanted, preview.rows[at], preview.has_prose_below(at), hint)
    return None


def _preview(head: str, delimiter: str) -> _Preview:
    # In TSV a quote is often plain text, and an odd one would swallow the rows after it.
    raw = delimiter == "\t" and len({line.count("\t") for line in head.split("\n")[:-1]}) == 1
    lines = io.StringIO(head.replace('"', "") if raw else head, newline="\n")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    filled = ((row, reader.line_num) for row in reader if "".join(row).strip())
    seen = list(islice(filled, _ROWS_SEEN))
    return _Preview(delimiter, [row for row, _ in seen], [number for _, number in seen])


def _header(preview: _Preview, wanted: str, path: Path) -> Header | None:
    candidates = [
        at
        for at in range(min(len(preview.rows), _MAX_TITLE_ROWS))
        if _may_head(preview, at, wanted)
    ]
    if not candidates:
        return None
    at = max(candidates, key=lambda at: _extent(preview.rows[at]))  # a title may be the name too
    column = find_column(preview.rows[at], wanted, path)
    assert column is not None
    return Header(preview.delimiter, preview.rows[at], column, preview.line_numbers[at])


def _may_head(preview: _Preview, at: int, wanted: str) -> bool:
    row, above = preview.rows[at], preview.rows[:at]
    column = next((column for column, cell in enumerate(row) if is_named(cell, wanted)), None)
    if column is None or not above:
        return column is not None
    # Further down, the name may be a value, as in a column of file types.
    below = [len(other) for other in preview.rows[at + 1 :]]
    fits = len(row) == 1 or below.count(len(row)) >= len(below) // 2
    is_widest = _extent(row) > max(map(_extent, above))
    return fits and (is_widest or preview.words_below(at, column) > 2)


def _extent(row: Row) -> int:
    """A spreadsheet pads a title with empty cells, which do not count."""
    return max(at for at, cell in enumerate(row, 1) if cell.strip())


def _are_names(row: Row) -> bool:
    return all(
        len(cell.split()) <= _MAX_NAME_WORDS and not re.search(r"^\W*\d|[.!?]$", cell)
        for cell in row
    )


def _plain_tables(head: str, wanted: str) -> Iterator[_Preview]:
    """A row of names above even rows with text in them, which baskets and prose do not have."""
    top = head[:2000].split("\n")[: _MAX_RAGGED_TITLE_ROWS + 1]
    for delimiter in _DELIMITERS:
        cells = [cell for line in top if delimiter in line for cell in line.split(delimiter)]
        has_names = delimiter in top[0] and _are_names(top[0].split(delimiter))
        if not has_names and not any(is_named(cell.strip('"'), wanted) for cell in cells):
            continue
        preview = _preview(head, delimiter)
        if (width := preview.even_width()) < 2:
            continue
        even = replace(preview, rows=[row for row in preview.rows if len(row) == width])
        named = [at for at, name in enumerate(even.rows[0]) if is_named(name, wanted)]
        has_prose = has_names and len(preview.rows[0]) == width and even.has_prose_below(0)
        if has_prose or any(even.words_below(0, at) >= 2 for at in named):
            yield preview


def _holds_sequences(rows: list[Row]) -> bool:
    """Walks of one length, or baskets that a spreadsheet has padded, have no header either."""
    cells = [(column, cell) for row in rows[1:-1] for column, cell in enumerate(row) if cell]
    if len(rows[0]) >= _LEAST_WALK_STEPS and all(map(_ID.fullmatch, rows[0])):
        return True
    recur = [
        any(cell == item and column != place for column, cell in cells)
        for place, item in enumerate(rows[0])
        if item
    ]
    return sum(recur) > len(recur) / 2


def _other_header(previews: list[_Preview]) -> tuple[_Preview, int] | None:
    """The header of a table that lacks the column. Baskets and bare sentences have none."""
    best = max(previews, key=_Preview.even_width)
    width = best.even_width()
    if width > 1:
        if _holds_sequences(best.rows):
            return None
        rows = [at for at, row in enumerate(best.rows[:_MAX_TITLE_ROWS]) if len(row) == width]
        return best, max(rows or [0], key=lambda at: _extent(best.rows[at]))
    for preview in previews:  # ragged rows, or too few in the preview to outnumber a title
        for at, row in enumerate(preview.rows[:_MAX_RAGGED_TITLE_ROWS]):
            is_header = (len(row) > 1 or at == 0) and all(map(_PLAIN_NAME.fullmatch, row))
            if is_header and preview.has_prose_below(at):
                return preview, at
    return None
