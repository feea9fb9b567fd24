"""One reader for each format, and which of them a file needs.

A reader yields chunks of UTF-8 in which each article is one line. The readers that need pyarrow
are imported when a file does.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wordlab.corpus.formats import json_lines, plain_text, refusals, wikiextractor
from wordlab.corpus.formats.chunks import head_of, is_utf16, with_line_feeds
from wordlab.corpus.formats.header import Header, find_header
from wordlab.corpus.formats.names import JSON_SUFFIXES, format_suffix, is_dump
from wordlab.corpus.formats.reading import Reading, Unreadable
from wordlab.files.streams import NOT_UTF8

_DUMP = re.compile(r"\s*(<\?xml[^>]*>\s*)?<mediawiki[\s>]")
# An array of records, a value spread over lines, or a file that is one array of strings.
_OTHER_JSON = re.compile(r'\s*(\[\s*\{\s*"|[\[{][ \t]*\n[\s\[]*"|\[+"[^\n]*\n?\Z)')


@dataclass(frozen=True)
class Format:
    name: str
    read: Callable[[Path, Reading], Iterator[bytes]]
    has_columns: bool = False


def _read_dump(path: Path, reading: Reading) -> Iterator[bytes]:
    from wordlab.corpus.formats import mediawiki

    return mediawiki.read(path, reading)


def _read_table(path: Path, reading: Reading, header: Header) -> Iterator[bytes]:
    from wordlab.corpus.formats import delimited

    return delimited.read(path, reading, header)


TEXT = Format("text", plain_text.read)
DUMP = Format("MediaWiki dump", _read_dump)
JSON_LINES = Format("JSON Lines", json_lines.read, has_columns=True)
WIKIEXTRACTOR = Format("WikiExtractor", wikiextractor.read)


def format_of(path: Path, reading: Reading) -> Format:
    """Tell a file's format from its name and its first bytes, or refuse it with the reason."""
    refusals.refuse_by_name(path)
    suffix = format_suffix(path)
    raw_head = head_of(path, as_stored=suffix == ".parquet")  # `.parquet.gz` is packed inside
    refusals.refuse_by_content(path, raw_head)
    if suffix == ".parquet" or raw_head.startswith(b"PAR1\x15"):
        from wordlab.corpus.formats import parquet

        parquet.check(path, reading)
        return Format("Parquet", parquet.read, has_columns=True)
    # XML may be in UTF-16, which it then starts with a BOM.
    if _DUMP.match(raw_head[:512].decode("utf-16" if is_utf16(raw_head) else "utf-8", "replace")):
        return DUMP
    head = _decoded(raw_head, path)
    if wikiextractor.is_wikiextractor(head):
        return WIKIEXTRACTOR
    if is_dump(path) or head.startswith("<?xml "):
        raise refusals.other_xml(path)
    is_array = head.lstrip().startswith("[")
    if _OTHER_JSON.match(head) or (suffix == ".json" and is_array):
        raise refusals.other_json(path, is_array)
    if suffix in JSON_SUFFIXES or json_lines.is_json_lines(head):
        json_lines.check(path, reading)
        return JSON_LINES
    if header := find_header(head, reading, path):
        name = "TSV" if header.delimiter == "\t" else "CSV"
        return Format(name, partial(_read_table, header=header), has_columns=True)
    return TEXT


def _decoded(head: bytes, path: Path) -> str:
    start = head[:512]
    # UTF-16 of Latin text can pass for UTF-8.
    if start.count(0) > len(start) / 4 or is_utf16(start):
        raise Unreadable(f"{path}: {NOT_UTF8}", "not UTF-8 text", holds_text=False, is_damage=True)
    return with_line_feeds(head).decode(errors="replace")
