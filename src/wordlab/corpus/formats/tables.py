"""The one reader of delimited text: for corpora, rated pairs, analogies and stop words."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from pathlib import Path
from statistics import mode

from wordlab.corpus.formats.chunks import head_text, lines_of
from wordlab.corpus.formats.reading import MAX_RECORD_BYTES
from wordlab.errors import WordlabError

DELIMITERS = "\t;|,"  # commas come last, since they may be decimal ones
SPACES = " "  # as a delimiter: any run of white space

_TOP_ROWS = 40

type Cells = list[str]
type Rows = Iterator[tuple[int, Cells]]  # each with the number of its line


@dataclass(frozen=True)
class Table:
    path: Path
    delimiter: str
    names: Cells = field(default_factory=list)  # none if there is no header
    header_line: int = 0
    is_from_r: bool = False  # write.table heads no row names, and writes \" for a quote

    @property
    def not_rows(self) -> list[str]:
        """The joined cells of a repeated header, a code fence and an empty row."""
        names = "".join(self.names).strip()
        return [names, f"\ufeff{names}", "```"] + [""] * (len(self.names) != 1)

    def rows(self) -> Rows:
        """The rows below the header. One that is wider than the header is an error."""
        width, not_rows, done = len(self.names), self.not_rows, self.header_line
        lines: Iterator[str] = islice(lines_of(self.path), done, None)
        if self.is_from_r:
            lines = (line.replace('\\"', '""') for line in lines)
        try:
            for last, cells in _split(lines, self.delimiter, width):
                if cells and "".join(cells).strip(" \t\n\v\f") not in not_rows:
                    if width and "".join(cells[width:]).strip():
                        raise self.misfit(done + 1, cells)
                    cells[0] = cells[0].removeprefix("\ufeff")  # joining files leaves BOMs
                    yield done + 1, cells
                done = self.header_line + last
        except csv.Error as error:
            raise self._fault(done + 1, error) from error

    def misfit(self, line: int, cells: Cells) -> WordlabError:
        return self._fault(line, f"it has {len(cells)} cells, and the header has {len(self.names)}")

    def _fault(self, line: int, cause: object) -> WordlabError:
        return WordlabError(
            f"{self.path}, line {line}: this row cannot be read ({cause}). A cell that holds "
            f'{self.delimiter!r}, a quote or a line end must stand in quotes, with "" for a quote'
        )

    def top(self) -> list[Cells]:
        return [cells for _, cells in _top(head_text(self.path), self.delimiter)]

    def likely_names(self) -> Cells:
        """For a message: the first row that is as wide as most, and is no padded title."""
        top = self.top() or [[]]
        width = mode(map(len, reversed(top)))
        return next((row for row in top if width == len(row) < 2 * _filled(row)), top[0])


def headed_table(
    path: Path, is_header: Callable[[Cells], bool], delimiters: str = DELIMITERS
) -> Table | None:
    """The table under the widest row that `is_header` and has only titles above it."""
    head, found = head_text(path), []
    for delimiter in delimiters:
        top = _top(head, delimiter)
        for at, (line, names) in enumerate(top):
            below = [cells for _, cells in top[at + 1 : -1] or top[at + 1 :]]
            if is_header(names) and (not at or _are_titles(top[:at], line, names, below)):
                wider = [cells for cells in below if len(cells) == len(names) + 1]
                is_from_r = len(wider) > 0.8 * len(below) and any(cells[-1] for cells in wider)
                is_from_r &= delimiter == "\t"
                found.append(Table(path, delimiter, [""] * is_from_r + names, line, is_from_r))
    return max(found, key=lambda table: (_filled(table.names), len(table.names)), default=None)


def bare_table(path: Path, delimiters: str = DELIMITERS, least_cells: int = 2) -> Table:
    """A file as rows, split by the first delimiter that gives many of them one width."""
    head = head_text(path)

    def even_rows(delimiter: str) -> int:
        widths = Counter(_filled(cells) for _, cells in _top(head, delimiter))
        return max((rows for width, rows in widths.items() if width >= least_cells), default=0)

    counts = {delimiter: even_rows(delimiter) for delimiter in delimiters}
    most = max(counts.values())
    return Table(path, next((one for one in counts if counts[one] > most / 2), delimiters[0]))


def heading(cell: str) -> str:
    """A column's name, without the case and the punctuation that people vary."""
    return "".join(filter(str.isalnum, cell)).lower()


def _top(head: str, delimiter: str) -> list[tuple[int, Cells]]:
    """The first rows that are not empty, each with its last line."""
    rows = _split(head.split("\n"), delimiter, 0, strict=False)
    return [*islice((row for row in rows if _filled(row[1])), _TOP_ROWS)]


def _filled(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _are_titles(
    above: list[tuple[int, Cells]], line: int, names: Cells, below: list[Cells]
) -> bool:
    """Otherwise the name that was looked for is a value, as in a column of file types."""
    if len(names) == 1:
        return above[-1][0] < line - 1 or all(re.search(r"\S[ =]", row[0]) for _, row in above)
    if names[0].isdigit() or sum(len(row) == len(names) for row in below) < len(below) // 2:
        return False
    columns = zip(names, *below, strict=False) if below else ()
    return (
        above[-1][0] < line - 1  # an empty row sets them apart
        or all(len(row) != len(names) or _filled(row) < _filled(names) for _, row in above)
        or any(name.isalpha() and "".join(cells).isdigit() for name, *cells in columns)
    )


def _split(lines: Iterable[str], delimiter: str, width: int, strict: bool = True) -> Rows:
    """Each row with its last line. Many programs write TSV, or one column, with no quoting."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))

    def quoted(lines: Iterable[str]) -> Rows:
        ended = (f"{line}\n" for line in lines)
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
        return ((reader.line_num, cells) for cells in reader)

    if delimiter == SPACES:
        for last, text in enumerate(lines, 1):
            yield last, [*map(_unquoted, text.split())] if '"' in text else text.split()
    elif delimiter != "\t":
        yield from quoted(lines)
    else:
        pairs, last = pairwise(chain(lines, [None])), 0
        for line, following in pairs:
            count, cells = 1, line.split("\t") if line else []
            if line and '"' in line:
                if any(map(_is_open, cells)) and not _is_whole(cells, following, width):
                    count, cells = next(quoted(chain([line], (later or "" for later, _ in pairs))))
                else:
                    cells = [*map(_unquoted, cells)]
            last += count
            yield last, ["\t".join(cells)] if cells and width == 1 else cells


def _is_whole(cells: Cells, following: str | None, width: int) -> bool:
    """If a whole row follows a whole row, a quote that is left open only begins a quotation."""
    if len(cells) != (width or len(cells)) or len(cells) == 1:
        return False
    return following is None or (following.count("\t") == len(cells) - 1 and following[0] != "\t")


def _is_open(cell: str) -> bool:
    return cell.startswith('"') and '"' not in cell[1:].replace('""', "")


def _unquoted(cell: str) -> str:
    is_quoted = cell.endswith('"') and _is_open(cell[:-1])
    return cell[1:-1].replace('""', '"') if is_quoted else cell
