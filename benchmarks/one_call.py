"""`wordlab.train` beside gensim's `Word2Vec(sentences)`, and its memory on a long stream.

python -m benchmarks.one_call race CORPUS --tokens 12000000
python -m benchmarks.one_call race CORPUS --tokens 100000 --repeats 5
python -m benchmarks.one_call stream CORPUS --tokens 100000000
"""

import argparse
import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import wordlab
from benchmarks.measuring import print_header, print_row
from wordlab.corpus.find.sources import resolve

LONGEST_TEXT = 10_000  # gensim ignores the tokens after this many


def token_lists(corpus: str, tokens: int) -> Iterator[list[str]]:
    """The corpus split at spaces, read again as often as it takes to give this many tokens."""
    while True:
        for block in resolve(corpus).blocks():
            for words in map(str.split, block.decode().split("\n")):
                for start in range(0, len(words), LONGEST_TEXT):
                    piece = words[start : start + min(LONGEST_TEXT, tokens)]
                    tokens -= len(piece)
                    yield piece
                    if not tokens:
                        return


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def race(options: argparse.Namespace) -> None:
    """Each at its defaults, in one process, after a call that loads its code."""
    from gensim.models import Word2Vec

    sentences = list(token_lists(options.corpus, options.tokens))
    few = list(token_lists(options.corpus, 20_000))
    print_header("method", "tokens", "wordlab.train", "gensim", "gain")
    for method in options.methods:
        contestants = [
            partial(wordlab.train, method=method, threads=options.threads, quiet=True),
            partial(Word2Vec, sg=method == "skipgram", workers=options.threads),
        ]
        for contestant in contestants:
            contestant(few)
        rounds = [
            [seconds(partial(contestant, sentences)) for contestant in contestants]
            for _ in range(options.repeats)
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        times = f"{ours:.3f} s", f"{theirs:.3f} s", f"{theirs / ours:.1f}x"
        print_row(method, f"{options.tokens:,}", *times)


def stream(options: argparse.Namespace) -> None:
    """One epoch of the first method. The model is its two matrices."""
    texts, method = token_lists(options.corpus, options.tokens), options.methods[0]
    vectors = wordlab.train(texts, method=method, epochs=1, threads=options.threads)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    model = 2 * vectors.matrix.nbytes >> 20
    print_header("method", "tokens", "words", "peak memory", "model", "the rest")
    sizes = (f"{size} MB" for size in (peak, model, peak - model))
    print_row(method, f"{options.tokens:,}", f"{len(vectors):,}", *sizes)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=["race", "stream"])
    parser.add_argument("corpus")
    parser.add_argument("--tokens", type=int, required=True)
    parser.add_argument("--methods", nargs="+", default=["skipgram", "cbow"])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    {"race": race, "stream": stream}[options.benchmark](options)


if __name__ == "__main__":
    main()
