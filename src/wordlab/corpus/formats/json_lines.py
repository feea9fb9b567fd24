"""JSON Lines, which WikiExtractor and Wikimedia's CirrusSearch dumps write too."""

import json
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any

from wordlab.corpus.formats.chunks import lines_in, text_chunks, whole_lines
from wordlab.corpus.formats.reading import RECORD, Reading, as_line, find_column, no_column
from wordlab.corpus.formats.wikiextractor import unescape
from wordlab.errors import WordlabError

_WIKIEXTRACTOR_FIELDS = {"id", "revid", "url", "title"}
_AS_LINES = bytes.maketrans(b"\0\n\r", b"\n  ")
_decode = json.JSONDecoder(strict=False).raw_decode


def read(path: Path, reading: Reading) -> Iterator[bytes]:
    records = _Records(path, reading)
    for block in whole_lines(text_chunks(path, reading), path):
        yield records.plain_lines(block) or b"".join(map(as_line, records.texts(lines_in([block]))))


class _Records:
    def __init__(self, path: Path, reading: Reading) -> None:
        self.path, self.reading, self.wanted = path, reading, reading.text_column
        self.field = self.wanted  # as the file spells it
        self.is_cirrus = self.has_begun = False
        self.line_number = 0

    def plain_lines(self, block: bytes) -> bytes | None:
        """All of a block's texts in one parse, if each line is a record that needs no care."""
        array = block[:-1].replace(b"\n", b",\n")
        lines = len(array) - len(block) + 2
        try:
            records = json.loads(b"[%b]" % array)
            if len(records) != lines or any("revid" in record for record in records):
                return None
            text = "\0".join(map(itemgetter(self.field), records)).encode(errors="replace")
        except ValueError, KeyError, TypeError, RecursionError:
            return None
        if text.count(0) != lines - 1:
            return None
        self.line_number += lines
        self.has_begun = True
        return text.translate(_AS_LINES) + b"\n"

    def texts(self, lines: Iterable[str]) -> Iterator[str | None]:
        for line in lines:
            self.line_number += 1
            if not (line := line.strip().removeprefix("\ufeff")):  # joining files leaves BOMs
                continue
            record = _record(line, self.path, self.line_number)
            if self.field not in record:
                if len(record) == 1 and isinstance(record.get("index"), dict):
                    self.is_cirrus = True  # this line tells Elasticsearch where the next one goes
                    continue
                self.field = self._field(record)
            text, self.has_begun = record.get(self.field), True
            if text is not None and not isinstance(text, str):
                text = self._joined(text)
            is_extracted = "revid" in record and record.keys() >= _WIKIEXTRACTOR_FIELDS
            yield unescape(text) if text and is_extracted else text

    def _field(self, record: dict[str, Any]) -> str:
        names = list(record)
        at = find_column(names, self.wanted, self.path)
        if at is not None:
            return names[at]
        if self.is_cirrus and self.wanted == "text":  # some pages have none
            return self.wanted
        if self.reading.labels and self.has_begun:  # a record that is in no group
            return self.field
        # Only a file that never had the field may be a folder's metadata.
        refusal = no_column(f"{self.path}, line {self.line_number}", self.reading, names)
        raise WordlabError(str(refusal)) if self.has_begun else refusal

    def _joined(self, items: object) -> str:
        if self.reading.labels and isinstance(items, int | float):
            return str(items).removesuffix(".0")
        if isinstance(items, list) and all(type(item) in (str, int) for item in items):
            return " ".join(map(str, items))
        way_out = "set `text_column` to the one that holds the text"
        if isinstance(items, dict):
            way_out += ', or from pandas write `to_json(orient="records", lines=True)`'
        raise WordlabError(
            f"{self.path}, line {self.line_number}: the field {self.field!r} is not a string or a "
            f"list of words; {way_out}"
        )


def _record(line: str, path: Path, number: int) -> dict[str, Any]:
    try:
        record, end = _decode(line)
        if end < len(line):
            raise ValueError("more follows the first value")
    except (ValueError, RecursionError) as error:
        raise WordlabError(
            f"{path}, line {number}: is not JSON ({getattr(error, 'msg', error)}); "
            "JSON Lines has one whole object on each line"
        ) from error
    if not isinstance(record, dict):
        raise WordlabError(
            f"{path}, line {number}: is not an object; JSON Lines has lines like {RECORD}"
        )
    return record
