"""How well `compare` finds words that were exchanged, and how many it marks by chance.

The corpus's articles are dealt at random into two halves: python -m benchmarks.changed_words CORPUS
"""

import argparse
import random
import re
from collections.abc import Iterator

import numpy as np

import wordlab
from wordlab.comparison.stability import NEIGHBOURS, nearest_words
from wordlab.corpus.find.sources import resolve
from wordlab.machine import usable_cores

EXCHANGED = 30
DRAWS = 10
SEEDS = (1, 2, 3)
_WORD = re.compile(r"\w+")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--tokens", type=float, default=20e6, help="in both halves, at most")
    parser.add_argument("--method", default="skipgram")
    parser.add_argument("--commonest", type=int, nargs="+", default=[10_000], help="to draw from")
    parser.add_argument("--seed", type=int, default=0, help="of the halves and the 30 words")
    parser.add_argument("--threads", type=int, default=usable_cores())
    args = parser.parse_args()
    draw = random.Random(args.seed)
    halves = _halves(args.corpus, args.tokens, draw)

    def train(articles: Iterator[str] | list[str], seed: int) -> wordlab.WordVectors:
        return wordlab.train(articles, method=args.method, seed=seed, threads=args.threads)

    a, b = ([train(half, seed) for seed in SEEDS] for half in halves)
    totals = wordlab.compare(a, b).attrs
    print(
        f"halves: {totals['changed']} of {totals['shared']:,} words called changed "
        f"({totals['changed'] / totals['shared']:.2%}); "
        f"median distance {totals['median_distance']:.2f}"
    )
    pools = {n: [word for word in a[0].words[100:n] if word in b[0].rows] for n in args.commonest}
    shared = pools[args.commonest[0]]
    for name, other in {"seed": a[1], "half": b[0]}.items():
        print(f"neighbours kept by another {name}: {_kept(a[0], other, shared[::10]):.0%}")

    for commonest, pool in pools.items():
        partner = _exchange(pool, draw)
        planted = (" ".join(partner.get(w, w) for w in _WORD.findall(text)) for text in halves[1])
        trained = _found(a[0], train(planted, SEEDS[1]), partner)
        # An exchange in the text trains the same vectors under other names, so more draws are free.
        found = [trained]
        for partner in (_exchange(pool, draw) for _ in range(DRAWS - 1)):
            renamed = wordlab.WordVectors([partner.get(w, w) for w in b[1].words], b[1].matrix)
            found.append(_found(a[0], renamed, partner))
        print(
            f"exchanged words among the first {EXCHANGED}, drawn from {commonest:,}: {trained} "
            f"when trained; over {DRAWS} draws {np.mean(found):.1f}, and {min(found)} at worst"
        )


def _exchange(pool: list[str], draw: random.Random) -> dict[str, str]:
    words = draw.sample(pool, EXCHANGED)
    return dict(zip(words, reversed(words), strict=True))


def _found(a: wordlab.WordVectors, b: wordlab.WordVectors, partner: dict[str, str]) -> int:
    return int(wordlab.compare(a, b, EXCHANGED).word.isin(partner).sum())


def _halves(corpus: str, tokens: float, draw: random.Random) -> tuple[list[str], list[str]]:
    blocks = resolve([corpus]).blocks(1)
    articles = [line for block in blocks for line in block.decode().lower().split("\n") if line]
    draw.shuffle(articles)
    sizes = np.cumsum([article.count(" ") + 1 for article in articles])
    del articles[np.searchsorted(sizes, tokens) :]
    return articles[::2], articles[1::2]


def _kept(one: wordlab.WordVectors, other: wordlab.WordVectors, words: list[str]) -> float:
    ours, theirs = (
        nearest_words(vectors, np.array([vectors.rows[word] for word in words]), NEIGHBOURS)
        for vectors in (one, other)
    )
    kept = sum(len(set(own) & set(their)) for own, their in zip(ours, theirs, strict=True))
    return kept / NEIGHBOURS / len(words)


if __name__ == "__main__":
    main()
