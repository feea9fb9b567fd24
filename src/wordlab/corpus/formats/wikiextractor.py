"""WikiExtractor's output with `<doc>` tags. Its other output is JSON Lines."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from wordlab.corpus.formats.chunks import lines_of, refuse_long_record
from wordlab.corpus.formats.reading import Reading, as_chunks
from wordlab.errors import WordlabError

_OPENING = re.compile(r'\s*<doc id="[^\n]*?(?: title="(?P<title>[^\n]*)")?>[ \t]*$', re.MULTILINE)


def is_wikiextractor(head: str) -> bool:
    return bool(_OPENING.match(head))


def unescape(text: str) -> str:
    """WikiExtractor escapes these three in both of its outputs."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def read(path: Path, reading: Reading) -> Iterator[bytes]:
    return as_chunks(_texts(path))


def _texts(path: Path) -> Iterator[str]:
    lines = enumerate(lines_of(path), 1)
    for number, line in lines:
        if not line.strip():
            continue
        opening = _OPENING.match(line.removeprefix("\ufeff"))
        if not opening:
            raise WordlabError(
                f"{path}, line {number}: stands outside WikiExtractor's <doc> tags; remove it"
            )
        body = _body(lines, path, number)
        # Only this output repeats the title as a first line.
        if body and html.unescape(body[0].strip()) == html.unescape(opening["title"] or ""):
            del body[0]
        yield unescape(" ".join(body).strip())


def _body(lines: Iterator[tuple[int, str]], path: Path, start: int) -> list[str]:
    body: list[str] = []
    size = 0
    for _, line in lines:
        if line.strip() == "</doc>":
            return body
        if line.startswith('<doc id="'):
            break
        body.append(line)
        refuse_long_record(size := size + len(line) + 1, path)
    raise WordlabError(
        f"{path}, line {start}: this <doc> has no end, so the file is cut short; extract it again"
    )
