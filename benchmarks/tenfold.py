"""Build a corpus several times as large as a given one, whose vocabulary grows as real text's.

python -m benchmarks.tenfold CORPUS OUTPUT [--copies 10] [--article-words N]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from wordlab.corpus.find.sources import resolve
from wordlab.corpus.formats.articles import article_blocks
from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.corpus.tokens.tokenising import gathered, split_blocks
from wordlab.corpus.tokens.workers import Workers
from wordlab.errors import plain_errors
from wordlab.files.atomic import atomic

# With these, ten times the Wikipedia text has about four and a half times the distinct words:
# Heaps' law with an exponent of 0.65.
RARE_COUNT = 50
RESPELLED_SHARE = 0.4


def build(corpus: str, output: Path, copies: int = 10, article_words: int | None = None) -> None:
    """Write a gzip part for each part of `corpus`, with `copies` versions of its articles.

    Each version but the first gives a share of the rare words a spelling of its own.
    """
    parts = resolve(corpus).fetched()
    interner, texts = Interner(Workers()), []
    for part in parts:
        splits = [split_blocks(some, False) for some in gathered(article_blocks(part), len)]
        numbered = interner.intern([split.strings for split in splits])
        texts.append([ids[split.ids] for ids, split in zip(numbered, splits, strict=True)])
    counts = np.zeros(len(interner), np.int64)
    for text in texts:
        for ids in text:
            np.add.at(counts, ids, 1)
    words = list(interner.strings())
    spellings = list(_spellings(words, counts, copies))
    for number, text in enumerate(texts):
        blocks = [_shorten(ids, article_words) for ids in text] if article_words else text
        with (
            atomic(output / f"part_{number}.txt.gz") as partial,
            xopen(partial, "wb", compresslevel=2, threads=0) as file,
        ):
            for spelling in spellings:
                for ids in blocks:
                    file.write(b"".join(spelling[ids].tolist()).replace(b" \n", b"\n"))


def _spellings(words: list[str], counts: NDArray[np.int64], copies: int) -> Iterator[NDArray]:
    original = np.array([b"\n", *(f"{word} ".encode() for word in words[1:])], object)
    yield original
    rare = counts < RARE_COUNT
    rare[LINE_END] = False
    generator = np.random.default_rng(0)
    for copy in range(1, copies):
        ending = "q" + ascii_lowercase[copy // 26 % 26] + ascii_lowercase[copy % 26]
        spelling = original.copy()
        for word in np.flatnonzero(rare & (generator.random(len(words)) < RESPELLED_SHARE)):
            spelling[word] = f"{words[word][:12]}{ending} ".encode()  # at most 15 letters
        yield spelling


def _shorten(ids: NDArray[np.int32], article_words: int) -> NDArray[np.int32]:
    places = np.arange(article_words, len(ids), article_words)
    inside = (ids[places] != LINE_END) & (ids[places - 1] != LINE_END)
    return np.insert(ids, places[inside], LINE_END)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="a folder, file or glob of text")
    parser.add_argument("output", type=Path, help="the folder to write")
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--article-words", type=int, help="cut articles to at most this many words")
    args = parser.parse_args()
    with plain_errors():
        build(args.corpus, args.output, args.copies, args.article_words)


if __name__ == "__main__":
    main()
