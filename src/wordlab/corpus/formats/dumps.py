"""Cleaning a MediaWiki dump once, into parts that later jobs read side by side."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile

from xopen import xopen

from wordlab.corpus.formats.articles import article_blocks, count_lines
from wordlab.corpus.formats.reading import Reading
from wordlab.files.atomic import atomic


def clean_dump(dump: Path, parts: Sequence[Path], threads: int) -> None:
    """Write the articles in order, one a line, in parts of equal article count."""
    parts[0].parent.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=parts[0].parent, buffering=1 << 20) as cleaned:
        total = 0
        for block in article_blocks(dump, Reading(threads=threads)):
            cleaned.write(block)
            total += count_lines([block])
        cleaned.seek(0)
        for number, part in enumerate(parts):
            articles = len(range(number, total, len(parts)))
            with atomic(part) as partial, xopen(partial, "wb", threads=0) as file:
                file.writelines(islice(cleaned, articles))
