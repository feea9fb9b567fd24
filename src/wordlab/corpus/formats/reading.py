"""What the readers share: their settings, their refusals, and how a column of text is found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordlab.errors import WordlabError

MAX_RECORD_BYTES = 1 << 28
DEFAULT_COLUMN = "text"
NO_HEADER = "*"  # as `text_column`: all of a row's cells
RECORD = '{"text": "..."}'

_COLUMNS_SHOWN = 30


@dataclass(frozen=True)
class Reading:
    article: str | None = None  # not set: a line
    text_column: str = DEFAULT_COLUMN
    # These two change no article.
    threads: int = 1
    check_encoding: bool = True
    labels: bool = False  # the column says which group a text is in, and may hold numbers or dates


class Unreadable(WordlabError):
    """A sound file of a kind that is no corpus. A folder may hold such files beside its text."""

    def __init__(self, message: str, kind: str = "", holds_text: bool = True) -> None:
        super().__init__(message)
        self.kind, self.holds_text = kind, holds_text


class NoColumn(Unreadable):
    pass


def no_column(place: object, reading: Reading, names: Sequence[str], hint: str = "") -> NoColumn:
    shown = ", ".join(repr(name[:40]) for name in names[:_COLUMNS_SHOWN]) or "none"
    kind = f"no column {reading.text_column!r}"
    advice = "" if reading.labels else f". Set `text_column` to the one that holds the text{hint}"
    more = " and more" * (len(names) > _COLUMNS_SHOWN)
    return NoColumn(f"{place}: has {kind}; its columns are {shown}{more}{advice}", kind)


def has_column(names: Iterable[str], wanted: str) -> bool:
    return wanted.strip().casefold() in (name.strip().casefold() for name in names)


def find_column(names: Sequence[str], wanted: str, path: Path) -> int | None:
    """An exact name wins over one that differs in case or in the spaces around it."""
    found = [at for at, name in enumerate(names) if name == wanted] or [
        at for at, name in enumerate(names) if has_column([name], wanted)
    ]
    if len(found) > 1:
        raise WordlabError(
            f"{path}: columns {found[0] + 1} and {found[1] + 1} are both named {wanted!r}; "
            "rename the one that you do not mean"
        )
    return found[0] if found else None


def as_line(text: str | None) -> bytes:
    """A record's text as one line. A record with no text is a blank line, and draws a number."""
    encoded = (text or "").encode(errors="replace")  # JSON can spell half a character
    return encoded.replace(b"\n", b" ").replace(b"\r", b" ") + b"\n"


def as_chunks(texts: Iterable[str | None], size: int = 1 << 18) -> Iterator[bytes]:
    """Texts, one a line, joined into chunks of about `size` bytes."""
    chunk = bytearray()
    for text in texts:
        chunk += as_line(text)
        if len(chunk) >= size:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
