"""The formats that people bring and wordlab does not read, each with its way out."""

import re
from pathlib import Path

from wordlab.corpus.formats.names import format_suffix
from wordlab.corpus.formats.reading import RECORD, Unreadable
from wordlab.errors import WordlabError
from wordlab.files.streams import WEB_PAGE

_UNPACK = "unpack it, and give `corpus:` the folder"
_PANDOC = "save it as plain text, for example with `pandoc -t plain --wrap=none`"
_EXPORT = "export its text as CSV, Parquet or JSON Lines"

# What it is, its suffixes, a pattern for its first bytes if they tell, and the way out.
_FOREIGN = [
    ("a Word document", ".docx .doc", b"", _PANDOC),
    ("an OpenDocument text", ".odt", b"", _PANDOC),
    ("an EPUB book", ".epub", b"", _PANDOC),
    ("an RTF document", ".rtf", rb"\{\\rtf", _PANDOC),
    ("a PDF document", ".pdf", rb"%PDF-\d", "extract its text, for example with `pdftotext`"),
    ("an HTML web page", ".html .htm .xhtml", WEB_PAGE, f"download it again, or {_PANDOC}"),
    ("a spreadsheet", ".xlsx .xls .ods", b"", "save it as CSV UTF-8"),
    ("a slide show", ".pptx .ppt .odp", b"", "export its text"),
    ("a zip archive", ".zip", rb"PK\x03\x04", _UNPACK),
    ("a tar archive", ".tar .tgz .tbz2", rb"(?s).{257}ustar(\x00| {2}\x00)", _UNPACK),
    ("a 7z archive", ".7z", rb"7z\xbc\xaf", _UNPACK),
    ("a RAR archive", ".rar", rb"Rar!\x1a", _UNPACK),
    ("an Arrow file", ".arrow .feather", rb"ARROW1\x00", _EXPORT),
    ("an SQLite database", ".sqlite .sqlite3", rb"SQLite format 3\x00", _EXPORT),
    ("a web archive (WARC)", ".warc .wet", rb"WARC/1\.\d\r?\n", _EXPORT),
    ("a CoNLL-U treebank", ".conllu", b"", "write its sentences one a line"),
    ("a pointer to Git LFS", "", rb"version https://git-lfs\.", "fetch it with `git lfs pull`"),
]
_BY_SUFFIX = {one: (kind, way) for kind, suffixes, _, way in _FOREIGN for one in suffixes.split()}
_BY_START = [(re.compile(start), kind, way) for kind, _, start, way in _FOREIGN if start]
_VECTORS = re.compile(rb"(\d+ \d+\r?\n)?(\S+( -?\d\.\d+(e-?\d+)?){8,} ?\r?\n){2}")


def refuse_by_name(path: Path) -> None:
    if foreign := _BY_SUFFIX.get(format_suffix(path)):
        raise _refusal(path, *foreign)


def refuse_by_content(path: Path, head: bytes, is_named_as_text: bool) -> None:
    for start, kind, way_out in _BY_START:
        if start.match(head):
            refusal = _refusal(path, kind, way_out)
            # A .txt file that is a web page is a document gone wrong: no folder may leave it out.
            raise WordlabError(str(refusal)) if is_named_as_text else refusal
    if _VECTORS.match(head):
        raise _refusal(path, "a set of word vectors", "name it under `pretrained`", False)
    if not is_named_as_text and re.match(rb"(?!PAR1|\xff\xfe|\xfe\xff)[^\n]*\0", head[:512]):
        raise _refusal(path, "binary data", _EXPORT, False)


def other_xml(path: Path) -> Unreadable:
    return _refusal(path, "XML, but not a MediaWiki XML dump in UTF-8", _EXPORT)


def other_json(path: Path, is_array: bool) -> Unreadable:
    jq = f"`jq -c '.{'[]' * is_array}'`"
    way_out = f"write one record such as {RECORD} on each line, for example with {jq}"
    return _refusal(path, "JSON, but not JSON Lines", way_out)


def _refusal(path: Path, kind: str, way_out: str, holds_text: bool = True) -> Unreadable:
    message = f"{path}: is {kind}, which cannot be read as a corpus; {way_out}"
    return Unreadable(message, kind, holds_text)
