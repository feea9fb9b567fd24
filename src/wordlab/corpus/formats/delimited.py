"""A corpus in CSV or TSV.

pyarrow parses regular CSV four times as fast as the csv module, but lets a stray quote swallow
the rows after it. So it gets only rows whose quotes have been checked, and `Table` reads whatever
is irregular, and names the line of a fault.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wordlab.corpus.formats.arrow_cells import arrow_strings, cells_as_lines, offsets_and_bytes
from wordlab.corpus.formats.chunks import HEAD_BYTES, refuse_long_record
from wordlab.corpus.formats.reading import (
    NO_HEADER,
    Reading,
    as_chunks,
    find_column,
    has_column,
    no_column,
)
from wordlab.corpus.formats.tables import Table, bare_table, headed_table
from wordlab.files.streams import open_bytes

_BATCH_BYTES = 1 << 19
_MISSING = "NA"  # as R writes it


class _Irregular(Exception):
    """The file is not plain RFC 4180 from here on."""


def read(path: Path, reading: Reading) -> Iterator[bytes]:
    if reading.text_column == NO_HEADER:
        rows = bare_table(path).rows()
        yield from as_chunks(" ".join([one for one in row if one != _MISSING]) for _, row in rows)
        return
    table = headed_table(path, lambda names: has_column(names, reading.text_column))
    column = find_column(table.names, reading.text_column, path) if table else None
    if not table or column is None:
        names = bare_table(path).likely_names()
        raise no_column(path, reading, names, f', or to "{NO_HEADER}" if there is no header row')
    done = 0
    if len(table.names) > 1 and not table.is_from_r:
        with suppress(_Irregular, pa.ArrowInvalid):
            for batch in _regular_rows(table):
                cells = _parse_with_pyarrow(batch, table, column)
                done += len(cells)
                yield cells_as_lines(cells)
            return
    yield from as_chunks(islice(_cells(table, column), done, None))


def _cells(table: Table, column: int) -> Iterator[str]:
    for line, row in table.rows():
        if len(row) <= column:
            raise table.misfit(line, row)
        yield "" if row[column] == _MISSING else row[column]


def _regular_rows(table: Table) -> Iterator[memoryview]:
    """Batches of the whole rows below the header."""
    with open_bytes(table.path) as stream:
        above = b"".join(stream.readline(HEAD_BYTES) for _ in range(table.header_line))
        if not above.count(b"\n") == len(above.splitlines()) == table.header_line:
            raise _Irregular
        held = b""
        # The reads double within a long row, so that it is not scanned over and over.
        while more := stream.read(max(_BATCH_BYTES, len(held))):
            held += more
            if end := _end_of_rows(held, table.delimiter):
                yield memoryview(held)[:end]
                held = held[end:]
            refuse_long_record(len(held), table.path)
    if held.count(b'"') % 2:
        raise _Irregular
    if held:
        yield memoryview(held)


def _end_of_rows(text: bytes, delimiter: str) -> int:
    """Where the last whole row ends, provided that every quote stands at the edge of a cell."""
    codes = np.frombuffer(text, np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    is_edge = np.zeros(256, bool)
    is_edge[list(f'"\r\n{delimiter}'.encode())] = True
    if not is_edge[codes.take(np.r_[quotes[::2] - 1, quotes[1::2] + 1], mode="clip")].all():
        raise _Irregular
    # In TSV, two lines that begin and end a quotation look like one quoted cell.
    if delimiter == "\t" and len(quotes):
        line_ends = np.flatnonzero((codes == ord("\n")) | (codes == ord("\r")))
        if (np.searchsorted(quotes, line_ends) % 2).any():
            raise _Irregular
    end = text.rfind(b"\n")
    while (quotes_before := np.searchsorted(quotes, end)) % 2:
        end = text.rfind(b"\n", 0, quotes[quotes_before - 1])
    return end + 1


def _parse_with_pyarrow(rows: memoryview, table: Table, column: int) -> pa.Array:
    names = [str(number) for number in range(len(table.names))]

    def columns(wanted: list[str]) -> list[pa.Array]:
        parsed = pyarrow.csv.read_csv(
            pa.BufferReader(rows),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=len(rows) + 1, column_names=names
            ),
            pyarrow.csv.ParseOptions(delimiter=table.delimiter, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(wanted, pa.large_string()),
                include_columns=wanted,
                null_values=[_MISSING],
                strings_can_be_null=True,
            ),
        )
        if not parsed.num_rows:
            return [arrow_strings()]
        return list(parsed.combine_chunks().to_batches()[0].columns)

    [cells] = columns([names[column]])
    if not _may_be_blank_or(table.names[column], cells):
        return cells
    joined = pc.binary_join_element_wise(*columns(names), arrow_strings("")[0])
    skipped = pc.is_in(pc.ascii_trim_whitespace(joined), arrow_strings(*table.not_rows))
    return cells.filter(pc.invert(skipped))


def _may_be_blank_or(name: str, cells: pa.Array) -> bool:
    """A quick test, by lengths and first bytes, that spares most batches the filter."""
    offsets, text = offsets_and_bytes(cells)
    lengths, encoded = np.diff(offsets), name.encode()
    if not lengths.all():
        return True
    first = np.frombuffer(text, np.uint8)[offsets[:-1]]
    return bool(((first <= ord(" ")) | ((lengths == len(encoded)) & (first == encoded[0]))).any())
