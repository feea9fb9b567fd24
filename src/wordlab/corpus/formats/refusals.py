"""The formats that people bring and wordlab does not read, each with its way out."""

import re
from pathlib import Path
from typing import NamedTuple

from wordlab.corpus.formats.names import format_suffix
from wordlab.corpus.formats.reading import RECORD, Unreadable
from wordlab.errors import WordlabError

_UNPACK = "unpack it, and give `corpus:` the folder"
_PANDOC = "save it as plain text, for example with `pandoc -t plain --wrap=none`"
_EXPORT = "export its text as CSV, Parquet or JSON Lines"


class _Foreign(NamedTuple):
    kind: str
    suffixes: str
    start: bytes  # a pattern for the first bytes, if they tell
    way_out: str
    holds_text: bool = True


_FOREIGN = [
    _Foreign("a Word document", ".docx .doc", b"", _PANDOC),
    _Foreign("an OpenDocument text", ".odt", b"", _PANDOC),
    _Foreign("an EPUB book", ".epub", b"", _PANDOC),
    _Foreign("an RTF document", ".rtf", rb"\{\\rtf", _PANDOC),
    _Foreign(
        "a PDF document", ".pdf", rb"%PDF-\d", "extract its text, for example with `pdftotext`"
    ),
    _Foreign(
        "an HTML web page",
        ".html .htm .xhtml",
        rb"(?i)\s*(<\?xml[^>]*>\s*)?(<!--.{0,999}?-->\s*)?<(!doctype html|html[\s>]|head>)",
        f"{_PANDOC}, or download the file again if a server sent this page in its place",
    ),
    _Foreign("a spreadsheet", ".xlsx .xls .ods", b"", "save it as CSV UTF-8"),
    _Foreign("a slide show", ".pptx .ppt .odp", b"", "export its text"),
    _Foreign("a zip archive", ".zip", rb"PK\x03\x04", _UNPACK),
    _Foreign("a tar archive", ".tar .tgz .tbz2", rb".{257}ustar(\x00| {2}\x00)", _UNPACK),
    _Foreign("a 7z archive", ".7z", rb"7z\xbc\xaf", _UNPACK),
    _Foreign("a RAR archive", ".rar", rb"Rar!\x1a", _UNPACK),
    _Foreign("an Arrow file", ".arrow .feather", rb"ARROW1\x00", _EXPORT),
    _Foreign("an SQLite database", ".sqlite .sqlite3", rb"SQLite format 3\x00", _EXPORT),
    _Foreign("a web archive (WARC)", ".warc .wet", rb"WARC/1\.\d\r?\n", _EXPORT),
    _Foreign("a CoNLL-U treebank", ".conllu", b"", "write its sentences one a line"),
    _Foreign("a Jupyter notebook", ".ipynb", b"", _EXPORT, holds_text=False),
    _Foreign("a Python pickle", ".pkl .pickle", b"", _EXPORT, holds_text=False),
    _Foreign(
        "a set of word vectors",
        "",
        rb"(\d+ \d+\r?\n)?(\S+( -?\d\.\d+(e-?\d+)?){8,} ?\r?\n){2}",
        "name it under `pretrained`",
        holds_text=False,
    ),
]
_BY_SUFFIX = {suffix: one for one in _FOREIGN for suffix in one.suffixes.split()}
_BY_START = [(re.compile(one.start, re.DOTALL), one) for one in _FOREIGN if one.start]


def refuse_by_name(path: Path) -> None:
    if foreign := _BY_SUFFIX.get(format_suffix(path)):
        raise _refusal(path, foreign)


def refuse_by_content(path: Path, head: bytes) -> None:
    for start, foreign in _BY_START:
        if start.match(head):
            raise _refusal(path, foreign)
    if head.startswith(b"version https://git-lfs."):
        raise WordlabError(
            f"{path}: only points to a file in Git LFS; fetch it with `git lfs pull`"
        )


def other_xml(path: Path) -> Unreadable:
    return _refusal(path, _Foreign("XML, but not a MediaWiki XML dump", "", b"", _EXPORT))


def other_json(path: Path, is_array: bool) -> Unreadable:
    way_out = (
        f"write one record such as {RECORD} on each line, "
        f"for example with `jq -c '.{'[]' * is_array}'`"
    )
    return _refusal(path, _Foreign("JSON, but not JSON Lines", "", b"", way_out))


def _refusal(path: Path, foreign: _Foreign) -> Unreadable:
    return Unreadable(
        f"{path}: is {foreign.kind}, which cannot be read as a corpus; {foreign.way_out}",
        foreign.kind,
        foreign.holds_text,
        is_damage=bool(foreign.suffixes),
    )
