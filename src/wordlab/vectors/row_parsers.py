"""The rows of a vector file, in binary and in text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from wordlab.errors import WordlabError
from wordlab.vectors.text_rows import ends_in_cut_number, fields_of, is_number, split_row

MAX_WORD_BYTES = 1_000_000
MAX_LINE_BYTES = 1 << 22
# Less text than this is read sooner than Numba starts.
KERNEL_AFTER_BYTES = 1 << 21
_NUMBERS_TO_JUDGE_BY = 1000


@dataclass
class Rows:
    """The rows read so far. They grow with the file, so a false header costs no memory."""

    name: str  # of the file, for messages
    dimensions: int
    most: int
    limit: int | None = None  # reading stops once there are so many
    words: list[str] = field(default_factory=list)
    numbers: bytearray = field(default_factory=bytearray)
    garbled: int = 0  # words that are not UTF-8, other than by a cut inside their last character

    @property
    def are_enough(self) -> bool:
        return self.limit is not None and len(self.words) >= self.limit

    def add_words(self, words: list[bytes]) -> None:
        # GloVe leaves its last row, <unk>, out of its count.
        if words and len(self.words) + len(words) - (words[-1] == b"<unk>") > self.most:
            raise WordlabError(f"{self.name}: holds more than the {self.most:,} words it should")
        if max(map(len, words), default=0) > MAX_WORD_BYTES:
            raise WordlabError(f"{self.name}: holds a word of over {MAX_WORD_BYTES:,} bytes")
        if words:
            text = b"\n".join(words).decode(errors="replace")
            self.words += text.split("\n")
            if "\N{REPLACEMENT CHARACTER}" in text:
                self.garbled += sum(not starts_as_utf8(word) for word in words)


def starts_as_utf8(data: bytes) -> bool:
    """Whether this is UTF-8, if perhaps cut inside its last character."""
    try:
        codecs.utf_8_decode(data, "strict", False)
    except UnicodeDecodeError:
        return False
    return True


def read_binary_rows(rows: Rows, chunks: Iterable[bytes]) -> None:
    row_bytes = 4 * rows.dimensions
    damaged = WordlabError(
        f"{rows.name}: its rows are not a UTF-8 word with no space and {rows.dimensions} numbers "
        "each; the file or its header is damaged"
    )
    rest, empty_words = b"", 0
    for chunk in chunks:
        data = rest + chunk
        view, words, start = memoryview(data), [], 0
        last_space = len(data) - row_bytes
        while 0 <= (space := data.find(b" ", start)) < last_space:
            words.append(data[start:space].removeprefix(b"\n"))
            start = space + 1 + row_bytes
            rows.numbers += view[space + 1 : start]
        rest = data[start:]
        empty_words += words.count(b"")
        if empty_words > 1 or re.search(rb"[\r\n]", b"".join(words)):
            raise damaged
        if len(rest) > MAX_WORD_BYTES + row_bytes + 2:
            raise damaged
        rows.add_words(words)
        if rows.are_enough:
            return
    if rest.strip():
        raise WordlabError(f"{rows.name}: is cut short or damaged in row {len(rows.words) + 1:,}")
    # With no newline after each row, a garbled word is the only sign of rows that have slipped.
    if rows.garbled and not rest:
        raise damaged


def read_text_rows(rows: Rows, chunks: Iterable[bytes], first_line: int) -> None:
    earlier = b""
    for text in _whole_lines(rows.name, chunks):
        lines = _add_compiled(rows, text, first_line) if len(text) > KERNEL_AFTER_BYTES else 0
        first_line += lines or _add_rows(rows, text, first_line)
        if rows.are_enough and text.endswith(b"\n"):
            return
        if text.endswith(b"\n"):
            earlier = text
        elif text[-1:].strip():  # the file ends in a number
            lines_back = _NUMBERS_TO_JUDGE_BY // rows.dimensions + 2
            last_lines = [*earlier.rsplit(b"\n", lines_back)[-lines_back:], text]
            if ends_in_cut_number(last_lines, rows.dimensions):
                raise WordlabError(
                    f"{rows.name}, line {first_line}: is cut short inside its last number; "
                    "download or copy it again, or if it is whole, give that line a line end"
                )


def _whole_lines(name: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Pieces of the text in which every line ends in LF, and then any last line with no end."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        # A final CR waits, as an LF may follow it.
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        text, rest = data[:end], data[end:]
        if len(rest) > MAX_LINE_BYTES:
            raise WordlabError(f"{name}: holds a line of over {MAX_LINE_BYTES:,} bytes")
        yield text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    yield rest.replace(b"\r", b"\n")


def _add_rows(rows: Rows, text: bytes, first_line: int) -> int:
    """Returns the number of line ends."""
    words = []
    for number, line in enumerate(text.split(b"\n"), first_line):
        if line.strip(b" \t"):
            word, values = _parse_line(rows, line, number)
            words.append(word)
            rows.numbers += values.tobytes()
    rows.add_words(words)
    return text.count(b"\n")


def _add_compiled(rows: Rows, text: bytes, first_line: int) -> int:
    """As `_add_rows`, at compiled speed for each plain line. Returns 0 if it could not."""
    from wordlab.vectors.decimals import parse_rows

    most = len(text) // (2 * rows.dimensions + 2)
    values = np.empty((most, rows.dimensions), np.float32)
    spans = np.empty((most, 3), np.int64)
    count = parse_rows(np.frombuffer(text, np.uint8), spans, values)
    if count < 0:
        return 0
    words, blank = [], []
    for row, (start, word_end, end) in enumerate(spans[:count].tolist()):
        if word_end >= 0:
            words.append(text[start:word_end])
        elif text[start:end].strip(b" \t"):
            word, values[row] = _parse_line(rows, text[start:end], first_line + row)
            words.append(word)
        else:
            blank.append(row)
    rows.add_words(words)
    rows.numbers += (np.delete(values[:count], blank, axis=0) if blank else values[:count]).data
    return count


def _parse_line(rows: Rows, line: bytes, number: int) -> tuple[bytes, NDArray[np.float32]]:
    place = f"{rows.name}, line {number}"
    if not (row := split_row(line, rows.dimensions)):
        raise WordlabError(
            f"{place}: expected a word and {rows.dimensions} numbers, "
            f"but {len(fields_of(line)) - 1} follow the word"
        )
    word, numbers = row
    try:
        with np.errstate(over="ignore"):
            values = np.array(list(map(float, numbers)), "<f4")
    except ValueError:
        wrong = next(field for field in numbers if not is_number(field))
        raise WordlabError(
            f"{place}: {wrong[:40].decode(errors='replace')!r} is not a number such as -0.25"
        ) from None
    if not np.isfinite(values).all():
        raise WordlabError(f"{place}: holds nan or inf")
    return word, values
