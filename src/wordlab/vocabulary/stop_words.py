"""Reading a list of stop words, as people type it, print it or save it from a spreadsheet."""

import ast
import re
import warnings
from collections.abc import Collection
from pathlib import Path

from wordlab.corpus.formats.tables import Cells, headed_table, heading
from wordlab.corpus.tokens.escapes import escaped
from wordlab.errors import WordlabError
from wordlab.files.built_in import BUILT_IN
from wordlab.files.streams import open_text
from wordlab.vocabulary.filters import AS_GIVEN, apply_token_rule
from wordlab.vocabulary.folding import fold

MAX_CHARACTERS = 10_000_000

_QUOTE = "[\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb]"
_COMMENT = re.compile(r"(?:^|\s)[#|](?:\s|$)|^(?:#|// |```|sep=.$)")
_SEPARATORS = re.compile(r"[\s,;\u3001\uff0c\uff1b]+")
_BULLET = re.compile(r"^(?:[-*\u2022]|\d+[.)])\s+(?=\S+$)")
# What stands around a list in Python, R, JavaScript or JSON: `STOP = set([` and `])`.
_OPENING = re.compile(rf"\A(?:[\w. ]+(?:=|<-)\s*)?(?:\w*[\[({{]\s*)+(?={_QUOTE})")
_CLOSING = " \t\n,;)]}"
_TITLE = re.compile(r"stop+[ _-]?(?:words?|list|w(?:ö|oe)rter|wort)|停用词|стоп-?слова")
_COLUMN = re.compile(rf"{_TITLE.pattern}|words?|terms?|tokens?|wort|wörter|mots?|palabras?")
_UNNAMED_COLUMNS = (["", "0"], ["", "x"])  # as pandas and R save a list
_ABOVE_A_HEADER = re.compile(r"[ :]|^[,;]+$")  # a title, or a spreadsheet's empty row
_LINES_ABOVE_A_HEADER = 5
_NUMBER = re.compile(r"-?\d[\d.]*(?:e-?\d+)?%?")


def read_stopwords(setting: str | Collection[str], rule: str) -> frozenset[str]:
    """The stop words in lower case. They match a word in any case."""
    if setting == "keep":
        return frozenset()
    if setting == "remove":
        return frozenset((BUILT_IN / "stopwords.txt").read_text("utf-8").split())
    entries = _read(Path(setting).expanduser()) if isinstance(setting, str) else setting
    if rule == AS_GIVEN:
        return frozenset(escaped(fold(entry)) for entry in entries)
    # The rule turns "don't" in the text into "don", so it must do the same to the list.
    return frozenset(apply_token_rule(rule, fold(" ".join(entries))).split())


def _read(path: Path) -> list[str]:
    with open_text(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise WordlabError(
            f"{path}: is over the limit of {MAX_CHARACTERS:,} characters for a list of stop words"
        )
    try:
        cells = _column_of_words(path)
        entries = _words_in(_uncommented(cells)) if cells else _entries(text.replace("\ufeff", ""))
    except ValueError as error:
        raise WordlabError(f"{path}: {error}") from error
    if not entries:
        raise WordlabError(f"{path}: holds no stop words")
    return entries


def _column_of_words(path: Path) -> list[str] | None:
    """Its cells, if the file is a table of several columns."""

    def column(names: Cells) -> int | None:
        named = (at for at, name in enumerate(names) if _COLUMN.fullmatch(heading(name)))
        return 1 if names in _UNNAMED_COLUMNS else next(named, None)

    table = headed_table(path, lambda names: len(names) > 1 and column(names) is not None, "\t;,")
    if not table or (at := column(table.names)) is None:
        return None
    # A plain list may hold the word "word" too, on a line with many others.
    top, width = table.top()[:-1] or table.top(), len(table.names)
    is_numbered = any(_NUMBER.fullmatch(cell) for cell in top[-1])
    if not is_numbered and (width > 3 or any(any(row[width:]) for row in table.top())):
        return None
    cells = [row[at] for _, row in table.rows() if len(row) > at]
    return cells[:-1] if is_numbered and cells[-1:] == ["Total"] else cells  # a spreadsheet's sum


def _uncommented(lines: list[str]) -> list[str]:
    # Lists for segmented text name punctuation marks, one a line.
    return [
        line if len(line.strip()) == 1 else _COMMENT.split(line.rstrip(), maxsplit=1)[0]
        for line in lines
    ]


def _entries(text: str) -> list[str]:
    if (literal := _literal(text)) is not None:
        return literal
    text = "\n".join(filter(str.strip, _uncommented(text.split("\n"))))
    if (literal := _literal(text)) is not None:
        return literal
    if opening := _OPENING.match(text):
        text = text[opening.end() :].rstrip(_CLOSING)
    return _words_in(_below_header(text.split("\n")))


def _literal(text: str) -> list[str] | None:
    """The strings of a JSON or Python list, in which a word may be spelled with escapes."""
    text = text.strip()
    if not text.startswith(("[", "{", "(")):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
    except SyntaxError, ValueError, TypeError, MemoryError, RecursionError:
        return None
    if isinstance(value, dict) and len(value) == 1:
        [value] = value.values()
    if not isinstance(value, list | set | tuple) or not all(isinstance(v, str) for v in value):
        raise ValueError("is not one list of words; save only the list that you mean")
    return list(value)


def _below_header(lines: list[str]) -> list[str]:
    """The lines without a title, or the name of their one column."""
    start = 0
    for number, line in enumerate(lines[:_LINES_ABOVE_A_HEADER]):
        name = _unquoted(line.strip(" ,;\t")).lower()
        is_unnamed = name == "0" and not number and "1" not in lines  # as pandas saves a list
        if _COLUMN.fullmatch(name) or is_unnamed:
            start = number + 1
            break
        if _TITLE.search(name) and not re.search("[,;\t]", name):
            start = number + 1
        elif not _ABOVE_A_HEADER.search(line):
            break
    _refuse_table(lines[start:])
    _refuse_title(lines[start:])
    return lines[start:]


def _refuse_table(lines: list[str]) -> None:
    """Words beside counts or row numbers: the numbers and the header are no stop words."""
    rows = [_words(line) for line in lines[1 + (len(lines) > 4) :]]
    if len(rows) < 2 or len({*map(len, rows)}) > 1:
        return
    numeric = [all(map(_NUMBER.fullmatch, column)) for column in zip(*rows, strict=True)]
    if any(numeric) and not all(numeric):
        raise ValueError(
            "is a table whose first row has no column headed `word`; save it as CSV with that "
            "header above the stop words, or keep only their column"
        )


def _refuse_title(lines: list[str]) -> None:
    """Above a word on each line, a line of several may be a title, whose words must stay."""
    several = [len(_words(line)) > 1 for line in lines]
    if len(lines) > _LINES_ABOVE_A_HEADER and several[0] and not any(several[2:]):
        raise ValueError(
            f"its first line, {lines[0][:60]!r}, may be a title; "
            "put # before it, or give each of its words a line"
        )


def _words_in(lines: list[str]) -> list[str]:
    return [word for line in lines for word in _words(line)]


def _words(line: str) -> list[str]:
    """Words between spaces, commas or semicolons, perhaps quoted."""
    line = line.strip()
    if len(line) == 1:
        return [line]
    return [_unquoted(entry) for entry in _SEPARATORS.split(_BULLET.sub("", line)) if entry]


def _unquoted(entry: str) -> str:
    return re.sub(rf"^{_QUOTE}(.+){_QUOTE}$", r"\1", entry)
