"""Time finding and joining phrases beside gensim's Phrases, and check that they agree.

python -m benchmarks.phrases SAMPLE_FOLDER [--no-gensim]

Each side starts from the text in memory, in its own form: word ids, or lists of strings.
"""

import argparse
import time
import tracemalloc
from pathlib import Path

import numpy as np

from benchmarks.measuring import print_header, print_row
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample
from wordlab.vocabulary.phrases import find_phrases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sample", type=Path)
    parser.add_argument("--no-gensim", action="store_true")
    arguments = parser.parse_args()
    sample = EncodedSample(arguments.sample)
    tokens, words = np.array(sample.tokens), sample.words
    ends = np.flatnonzero(tokens == ARTICLE_END) + 1
    batches = np.split(tokens, ends[np.flatnonzero(np.diff(ends >> 20))])  # of whole articles

    tracemalloc.start()
    started = time.perf_counter()
    phrases = find_phrases(batches, len(words))
    peak_mb = tracemalloc.get_traced_memory()[1] >> 20
    joined = list(map(phrases.join, batches))
    seconds = time.perf_counter() - started
    tracemalloc.stop()
    print_header("tokens", "phrases", "wordlab", "gensim", "ratio", "same text")
    ours = f"{len(tokens):,}", f"{len(phrases.pairs):,}", f"{seconds:.2f} s, {peak_mb} MB"
    if arguments.no_gensim:
        print_row(*ours, "", "", "")
        return

    from gensim.models.phrases import Phrases

    # With "_", gensim would take a word that has one, such as `my_list`, for a phrase.
    names = words + [f"{words[a]} {words[b]}" for a, b in phrases.pairs.tolist()]
    text = _articles(tokens, words)
    started = time.perf_counter()
    frozen = Phrases(text, delimiter=" ").freeze()
    expected = [frozen[article] for article in text]
    peer = time.perf_counter() - started
    same = _articles(np.concatenate(joined), names) == expected
    print_row(*ours, f"{peer:.2f} s", f"{peer / seconds:.1f}x", same)


def _articles(tokens: np.ndarray, words: list[str]) -> list[list[str]]:
    names = np.array(words, object)
    pieces = np.split(tokens, np.flatnonzero(tokens == ARTICLE_END) + 1)[:-1]
    return [names[piece[:-1]].tolist() for piece in pieces]


if __name__ == "__main__":
    main()
