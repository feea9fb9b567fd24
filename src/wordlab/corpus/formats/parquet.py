"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from wordlab.corpus.formats.arrow_cells import arrow_strings, cells_as_lines
from wordlab.corpus.formats.reading import Reading, find_column, no_column
from wordlab.errors import WordlabError
from wordlab.files.streams import open_bytes

_BATCH_BYTES = 1 << 19
_MAX_BATCH_ROWS = 4096  # a dictionary can make the rows far longer than their stored size
_TEXT_TYPES = (
    *(pa.string(), pa.large_string(), pa.string_view()),
    *(pa.binary(), pa.large_binary(), pa.null()),
)


def read(path: Path, reading: Reading) -> Iterator[bytes]:
    with _opened(path) as file:
        column = _column(file, path, reading)
        for group in range(file.num_row_groups):
            sizes = file.metadata.row_group(group)
            rows = _BATCH_BYTES * sizes.num_rows // max(sizes.total_byte_size, 1)
            rows = min(max(rows, 1), _MAX_BATCH_ROWS)
            for batch in file.iter_batches(rows, [group], [column], use_threads=False):
                cells = _as_strings(batch.column(column))
                cells.validate(full=True)  # Parquet's reader takes the encoding on trust
                yield cells_as_lines(cells)


@contextmanager
def _opened(path: Path) -> Iterator[ParquetFile]:
    try:
        # Unbuffered, a column of a row group would be read whole, and that can be gigabytes.
        with (
            open_bytes(path) as stream,
            ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False) as file,
        ):
            yield file
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise WordlabError(
            f"{path}: is damaged or cut short ({cause}); download or copy it again"
        ) from error


def _column(file: ParquetFile, path: Path, reading: Reading) -> str:
    schema = file.schema_arrow
    if (at := find_column(schema.names, reading.text_column, path)) is None:
        raise no_column(path, reading, schema.names)
    is_label = reading.labels and not pa.types.is_nested(schema.types[at])
    if not (is_label or _is_text(schema.types[at]) or _is_list_of_words(schema.types[at])):
        raise WordlabError(
            f"{path}: the column {schema.names[at]!r} holds {schema.types[at]}, not text; "
            "set `text_column` to the one that holds the text"
        )
    return schema.names[at]


def _is_text(kind: pa.DataType) -> bool:
    return (kind.value_type if pa.types.is_dictionary(kind) else kind) in _TEXT_TYPES


def _is_list_of_words(kind: pa.DataType) -> bool:
    is_list = isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)
    return is_list and (_is_text(kind.value_type) or pa.types.is_integer(kind.value_type))


def _as_strings(cells: pa.Array) -> pa.Array:
    if not _is_list_of_words(cells.type):
        return cells.cast(pa.large_string())
    lists = cells.cast(pa.large_list(pa.large_string()))
    nothing, space = arrow_strings("", " ")
    # One null item would make its whole list null.
    filled = pa.LargeListArray.from_arrays(lists.offsets, lists.values.fill_null(nothing))
    return pc.binary_join(filled, space)
