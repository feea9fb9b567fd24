"""What `compare --by` marks under random labels, and how many exchanged words it finds.

python -m benchmarks.changed_words CORPUS [--splits 20] [--exchanges 10] [--shapes 3]
"""

import argparse
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import wordlab
from wordlab.comparison.collection import collect
from wordlab.comparison.contexts import Contexts
from wordlab.comparison.labels import by_label
from wordlab.comparison.study import Study
from wordlab.comparison.verdicts import Groups, Verdicts
from wordlab.corpus.documents import Document, documents
from wordlab.corpus.find.sources import resolve
from wordlab.machine import usable_cores
from wordlab.terminal.progress import quietly
from wordlab.vocabulary.splitting import split_texts

EXCHANGED, COMMONEST = 30, 2500
RATIOS = (1, 3, 10, 30)
PIECE_WORDS, PIECES_JOINED, NAMED = 50, 30, 5
_BOTH = np.array([True, True, False])

type Row = tuple[str, object, int | None]  # a text, its label, and the whole that it is a part of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--splits", type=int, default=20, help="of 1:1, 1:3, 1:10 and 1:30 in turn")
    parser.add_argument("--exchanges", type=int, default=10)
    parser.add_argument("--trained", type=int, default=1, help="exchanges with their own model")
    parser.add_argument("--shapes", type=int, default=0, help="draws of each other placebo")
    parser.add_argument("--seed", type=int, default=0, help="of the splits and the words")
    parser.add_argument("--threads", type=int, default=usable_cores())
    args = parser.parse_args()
    with quietly(True):
        measure(args, np.random.default_rng(args.seed))


def measure(args: argparse.Namespace, random: np.random.Generator) -> None:
    texts = [*filter(None, dict.fromkeys(one.text for one in documents(resolve(args.corpus))))]
    vectors = wordlab.train(texts, threads=args.threads, quiet=True)
    text, each = split_texts(texts, {}).known(vectors.rows), np.arange(len(texts))
    print(f"{len(each):,} documents, {len(text.ids):,} tokens")

    # The model and the contexts know no labels, so one set of them serves every split.
    contexts = Contexts(vectors, text.ids, text.starts, each)
    for split in range(args.splits):
        ratio = RATIOS[split % len(RATIOS)]
        show(f"1:{ratio}", Groups(contexts, _split(random, len(each), ratio), _BOTH).verdicts())

    for draw in range(args.exchanges):
        half, words = _split(random, len(each), 1), random.choice(COMMONEST, EXCHANGED, False)
        partner = np.arange(len(vectors), dtype=np.int32)
        partner[words] = words[::-1]
        ids = np.where(half.astype(bool).repeat(np.diff(text.starts)), partner[text.ids], text.ids)
        model = vectors
        if draw < args.trained:
            split_ids = np.split(ids, text.starts[1:-1])
            own = wordlab.train(split_ids, min_count=1, threads=args.threads, quiet=True)
            model = wordlab.WordVectors(vectors.words, own[range(len(vectors))])
        found = Groups(Contexts(model, ids, text.starts, each), half, _BOTH).verdicts()
        hits = np.isin(found.words[found.changed], words)
        print(
            f"exchange{' with its own model' * (draw < args.trained)}: {hits.sum()} of {EXCHANGED} "
            f"marked, {hits[:EXCHANGED].sum()} among the first {EXCHANGED}; {(~hits).sum()} others",
            flush=True,
        )

    for _ in range(args.shapes):
        for name, rows in shapes(texts, random):
            articles = [
                Document(words, Path(), "", str(label), None if whole is None else str(whole))
                for words, label, whole in rows
            ]
            collection = collect(name, articles, by_label, together="whole")
            show(name, Study(collection, vectors, {}, [], args.threads).verdicts())


def shapes(texts: list[str], random: np.random.Generator) -> Iterator[tuple[str, list[Row]]]:
    """Random labels, on documents that are less tidy than two groups of articles."""
    yield "3 groups", [(text, random.integers(3), None) for text in texts]
    yield "10 groups", [(text, int(random.triangular(0, 10, 10)), None) for text in texts]

    half, times = _split(random, len(texts), 1), random.choice([1, 1, 1, 4], len(texts))
    drafts = ((n, draft) for n in range(len(texts)) for draft in range(times[n]))
    yield "near copies", [(f"{texts[n]} draft {draft}", half[n], None) for n, draft in drafts]

    pieces = [
        (" ".join(words), n)
        for n, text in enumerate(texts)
        for words in batched(text.split(), PIECE_WORDS, strict=False)
    ]
    yield "short documents", [(text, random.integers(2), None) for text, _ in pieces]
    places = zip(pieces, random.permutation(len(pieces)).tolist(), strict=True)
    joined = ((text, place % 2, place // (2 * PIECES_JOINED)) for (text, _), place in places)
    yield "short against long", [(text, long, n if long else None) for text, long, n in joined]
    yield "pieces, labelled by document", [(text, half[n], None) for text, n in pieces]
    yield "the same, kept together", [(text, half[n], n) for text, n in pieces]


def show(name: str, found: Verdicts) -> None:
    named = np.random.default_rng(0).choice(found.p, (10_000, NAMED)).min(axis=1) <= 0.05 / NAMED
    print(
        f"{name}: {found.changed.sum()} of {len(found.p):,} words marked; p <= 0.05 for "
        f"{np.mean(found.p <= 0.05):.1%}; a lead among {NAMED} named words in {named.mean():.1%}",
        flush=True,
    )


def _split(random: np.random.Generator, count: int, ratio: int) -> NDArray[np.int64]:
    return (random.permutation(count) < round(count / (1 + ratio))).astype(np.int64)


if __name__ == "__main__":
    main()
