"""Files of rated pairs: two words and a number on each line, perhaps among other columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from statistics import mode
from typing import NamedTuple
from unicodedata import normalize

from wordlab.corpus.formats.tables import (
    DELIMITERS,
    SPACES,
    Cells,
    Table,
    bare_table,
    headed_table,
    heading,
)
from wordlab.errors import WordlabError
from wordlab.score.questions import COLONS, exam_name, is_question_header

MAX_PAIRS = 1_000_000

_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
_LONGEST_NUMBER = 40
_LABEL_VALUES = 10
_NO_HEADING = re.compile(r"^[-+#?~<>.,\d]|\d[.,]\d+$|^(n/?a|nan|none|null|inf|infinity)$", re.I)
_WORD_HEADING = re.compile(r"(word|w|term|item|concept|lemma|token)(1|2|a|b|one|two)")
# Of several columns of numbers, the rating is under the first of these that fits.
_RATING_HEADINGS = [
    re.compile(r"simlex\d*|(human|gold|mean|average|avg)(mean|score|rating|similarity)?"),
    re.compile(r"sim|(similarity|relatedness)(score|rating)?|score|rating"),
]


class RatedPair(NamedTuple):
    """Words keep the file's spelling."""

    a: str
    b: str
    rating: float


@dataclass(frozen=True)
class PairSet:
    name: str
    pairs: list[RatedPair]
    own: bool = True  # the user listed it
    built_in: bool = False


def holds_pairs(path: Path) -> bool:
    """Whether a file's first lines are rated pairs, rather than analogies."""
    table = _table(path)
    rows = [*filter(None, map(_trimmed, table.top()))]
    is_headed = any(row[0].startswith(COLONS) and len(below) == 4 for row, below in pairwise(rows))
    rated = [*map(_is_rated, rows)]
    if is_headed or not any(rated) or headed_table(path, is_question_header):
        return False
    if not table.delimiter.isspace() or any(len(row) != 4 for row in rows):
        return _mostly(rated[rated.index(True) + 1 :])
    # Four fields may be an analogy of numbers or IDs, such as "one 1 two 2".
    fractions = any(_is_number(row[-1]) and not row[-1].isdigit() for row in rows)
    # In an analogy, the second pair is of the same kinds as the first.
    kinds = [[*map(_is_number, row)] for row in rows]
    return _names_a_rating(rows[0][2:]) or fractions or _mostly([k[:2] != k[2:] for k in kinds])


def read_pairs(path: Path, name: str | None = None) -> PairSet:
    table = _table(path)
    trimmed = ((number, row) for number, cells in table.rows() if (row := _trimmed(cells)))
    rows = dict(islice(trimmed, MAX_PAIRS + 1))
    if len(rows) > MAX_PAIRS:
        raise WordlabError(f"{path}: holds over {MAX_PAIRS:,} pairs")
    if table.delimiter == "\t" and all(len(row) - row.count("") <= 3 for row in rows.values()):
        rows = {number: [*filter(None, row)] for number, row in rows.items()}  # lined up with tabs
    return PairSet(name or exam_name(path), _pairs(path, rows))


def _table(path: Path) -> Table:
    return bare_table(path, DELIMITERS + SPACES, least_cells=3)


def _trimmed(cells: Cells) -> Cells:
    """Nothing for a bare row number, or a comment as gensim has them. Hashtags may be rated."""
    row = [cell.strip() for cell in cells]
    while row and not row[-1]:
        row.pop()
    line = " ".join(row)
    return (
        [] if (len(row) == 1 and line.isdigit()) or re.match(r"```|//|#(?!\w+ #\w)", line) else row
    )


def _is_rated(row: Cells) -> bool:
    return len(row) >= 3 and any(map(_is_number, row))


def _pairs(path: Path, rows: dict[int, Cells]) -> list[RatedPair]:
    if not (rated := [*filter(_is_rated, rows.values())]):
        raise WordlabError(f"{path}: holds no line of two words and a number")
    width = mode(map(len, reversed(rated)))
    columns = [*zip(*(row for row in rated if len(row) == width), strict=True)]
    numeric = [place for place in range(width) if _mostly([*map(_is_number, columns[place][:999])])]

    def is_data(row: Cells) -> bool:
        first_numbers = [row[place] for place in numeric[:2] if place < len(row)]
        return len(row) >= width and all(map(_is_number, first_numbers)) and not _is_header(row)

    table = list(rows.values())
    start = next((place for place, row in enumerate(table) if is_data(row)), 0)
    while start and _is_faulty_pair(table[start - 1], width):
        start -= 1
    # Below a header that is known by its names, every line is a pair.
    named = (place for place, row in enumerate(table[:start], 1) if _names_the_columns(row, width))
    start = max(named, default=start)
    header = table[start - 1] if start else []
    if len(header) == width - 1 and _is_index(columns[0]):  # R has no heading above its own
        header = ["", *header]
    a, b, rating = _choose_columns(path, columns, numeric, header if len(header) >= width else [])

    pairs = []
    for number, row in islice(rows.items(), start, None):
        if row == header:  # files that were joined with `cat`
            continue
        fits = max(a, b, rating) < len(row) <= max(width, len(header))
        if not (fits and row[a] and row[b] and _is_number(row[rating])):
            raise WordlabError(
                f"{path}, line {number}: expected two words and a number, in the columns of the "
                f"other lines, but found {_shortened(row)}"
            )
        pairs.append(RatedPair(row[a], row[b], _number(row[rating])))
    return pairs


def _is_header(row: Cells) -> bool:
    """Of those that hold numbers: a column for each rater, or columns that pandas numbered."""
    numbered = [*filter(None, row)] == [*map(str, range(max(3, len(row) - (not row[0]))))]
    return numbered or (len(row) > 4 and _names_a_rating(row[2:3]) and not _is_number(row[0]))


def _is_faulty_pair(row: Cells, width: int) -> bool:
    """Whether a line above the first sound pair is a pair too, and no header or title."""
    if len(row) == 2:
        return width == 3 and not re.search(r"\s", "".join(row))
    unrated = bool(_NO_HEADING.search(row[-1]))
    return 3 <= len(row) <= width + 1 and unrated and not _is_header(row)


def _names_the_columns(row: Cells, width: int) -> bool:
    words = sum(bool(_WORD_HEADING.fullmatch(heading(cell))) for cell in row)
    return len(row) >= width and words == 2


def _names_a_rating(row: Cells) -> bool:
    return any(wanted.fullmatch(heading(cell)) for wanted in _RATING_HEADINGS for cell in row)


def _choose_columns(
    path: Path, columns: list[tuple[str, ...]], numeric: list[int], header: Cells
) -> tuple[int, int, int]:
    """The places of the two words and of the rating."""
    headings = [*map(heading, header[: len(columns)])]
    filled = [place for place, column in enumerate(columns) if any(column)]
    if filled and filled[0] in numeric and _names_a_rating(header[filled[0] : filled[0] + 1]):
        filled.append(filled.pop(0))  # the rating comes first, and is no index or ID
    elif len(filled) > 3 and _is_index(columns[filled[0]]):
        filled = filled[1:]
    words = [place for place, name in enumerate(headings) if _WORD_HEADING.fullmatch(name)]
    if len(words) == 2:
        words.sort(key=headings.__getitem__)
    else:
        words = _word_columns(columns, filled, numeric)
    ratings = [place for place in numeric if place in filled and place not in words]
    for wanted in _RATING_HEADINGS if headings and len(ratings) > 1 else []:
        ratings = [place for place in ratings if wanted.fullmatch(headings[place])] or ratings
    if len(words) != 2 or len(ratings) != 1:
        unclear = "hold the two words" if len(words) != 2 else "holds the rating"
        raise WordlabError(
            f"{path}: cannot tell which of {_shortened(header or [c[0] for c in columns])} "
            f"{unclear}; name the columns word1, word2 and score in a header, or keep only those"
        )
    return words[0], words[1], ratings[0]


def _word_columns(
    columns: list[tuple[str, ...]], filled: list[int], numeric: list[int]
) -> list[int]:
    texts = [place for place in filled if place not in numeric]
    if len(texts) < 2:  # IDs that are numbers
        return filled[:2] if len(filled) == 3 else []
    # A further column of text is a label, such as a part of speech, if it has few values.
    variety = {place: len(set(columns[place])) for place in texts}
    second = sorted(variety.values())[-2]
    if len(texts) > 2 and second < min(_LABEL_VALUES, len(columns[0]) / 2):
        return []  # one of the words is repeated as much as a label is
    return [place for place in texts if 2 * variety[place] > second]


def _is_index(column: Sequence[str]) -> bool:
    numbers = [cell for cell in column[1:] if cell]
    return all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers)


def _is_number(cell: str) -> bool:
    return len(cell) <= _LONGEST_NUMBER and bool(_NUMBER.fullmatch(normalize("NFKC", cell)))


def _number(cell: str) -> float:
    return float(normalize("NFKC", cell).replace(",", ".").replace("\N{MINUS SIGN}", "-"))


def _mostly(flags: Sequence[bool]) -> bool:
    return 2 * sum(flags) >= len(flags)


def _shortened(cells: Cells) -> str:
    return ", ".join(repr(cell[:30]) for cell in cells[:12]) + (", ..." if cells[12:] else "")
