"""One reader for each format, and which of them a file needs.

A reader yields chunks of UTF-8 in which each article is one line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from wordlab.corpus.formats import refusals, wikiextractor
from wordlab.corpus.formats.chunks import head_of, head_text
from wordlab.corpus.formats.names import format_suffix
from wordlab.corpus.formats.reading import DEFAULT_COLUMN, NO_HEADER, Reading, has_column
from wordlab.corpus.formats.tables import DELIMITERS, Table, bare_table, headed_table
from wordlab.errors import WordlabError

_DUMP = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<mediawiki[\s>]")
_RECORD = re.compile(r'\s*\{[ \t]*"[^"\n]*"[ \t]*:[^\n]*(\}[ \t]*\n|\Z)')
# An array of records, a value spread over lines, or a file that is one array of strings.
_OTHER_JSON = re.compile(
    r'\s*(\[\s*\{\s*"|[\[{][ \t]*\n[\s\[]*"|\[+"[^\n]*\]\n?\Z|\[+"[^\n]{9999})'
)


@dataclass(frozen=True)
class Format:
    name: str
    module: str  # imported when a file needs it, since pyarrow is slow to load
    unit: str = "row"

    @property
    def has_columns(self) -> bool:
        return self.unit == "row"

    def read(self, path: Path, reading: Reading) -> Iterator[bytes]:
        return import_module(f"{__name__}.{self.module}").read(path, reading)


TEXT = Format("text", "plain_text", "line")
CSV = Format("CSV", "delimited")
TSV = Format("TSV", "delimited")
PARQUET = Format("Parquet", "parquet")
JSON_LINES = Format("JSON Lines", "json_lines")
DUMP = Format("MediaWiki dump", "mediawiki", "page")
WIKIEXTRACTOR = Format("WikiExtractor", "wikiextractor", "page")

BY_SUFFIX = {
    **dict.fromkeys((".txt", ".text", ".md"), TEXT),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), JSON_LINES),
    **{".csv": CSV, ".tsv": TSV, ".parquet": PARQUET, ".xml": DUMP},
}


def format_of(path: Path, reading: Reading) -> Format:
    """The suffix says. The content tells where there is none, and shows what is no text."""
    refusals.refuse_by_name(path)
    named, start = BY_SUFFIX.get(format_suffix(path)), head_of(path)
    refusals.refuse_by_content(path, start, is_named_as_text=bool(named))
    if named is PARQUET or start.startswith(b"PAR1\x15"):
        return PARQUET
    if _DUMP.match(start):
        return DUMP
    if named is DUMP or start.startswith(b"<?xml "):
        raise refusals.other_xml(path)
    head = head_text(path, start)
    if named is TEXT and reading.article:
        return TEXT
    is_array = head.lstrip().startswith("[")
    if _OTHER_JSON.match(head) or (named is JSON_LINES and is_array):
        raise refusals.other_json(path, is_array)
    if named is TEXT and (other := _by_content(path, head, reading, named)) is not TEXT:
        suffix = next((f"the suffix {key}" for key in BY_SUFFIX if BY_SUFFIX[key] is other), None)
        raise WordlabError(
            f"{path}: is named as text, but starts as {other.name}; give it "
            f"{suffix or 'no suffix'}, or set `article: line` to read its lines as they are"
        )
    return named or _by_content(path, head, reading, named)


def _by_content(path: Path, head: str, reading: Reading, named: Format | None) -> Format:
    if wikiextractor.is_wikiextractor(head):
        return WIKIEXTRACTOR
    if _RECORD.match(head):
        return JSON_LINES
    if reading.text_column == NO_HEADER:
        return named or CSV
    table = _table_in(path, head, reading, named)
    return TEXT if not table else TSV if table.delimiter == "\t" else CSV


def _table_in(path: Path, head: str, reading: Reading, named: Format | None) -> Table | None:
    """Prose has commas too, but spaces after them, and not as many on every line."""
    wanted = reading.text_column
    name = rf'(?im)(^|[{DELIMITERS}])"?{re.escape(wanted.strip())}"?($|[{DELIMITERS}](?! ))'
    if re.search(name, head[:2000]) and (
        table := headed_table(path, lambda row: len(row) > 1 and has_column(row, wanted))
    ):
        return table
    delimiters = "\t" if named else DELIMITERS
    may_lack_it = not (reading.article or (named and wanted == DEFAULT_COLUMN))
    if may_lack_it and re.match(rf".*\S[{delimiters}](?! )", head):
        rows = (table := bare_table(path, delimiters)).top()[:-1]  # the last may be cut short
        if len(rows) > 3 and min(map(len, rows)) == max(map(len, rows)) > 1:
            return table
    return None
