"""What `compare --by` marks under random labels, and how many exchanged words it finds.

python -m benchmarks.changed_words CORPUS
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

import wordlab
from wordlab.comparison.contexts import Contexts
from wordlab.comparison.verdicts import Groups
from wordlab.corpus.documents import documents
from wordlab.corpus.find.sources import resolve
from wordlab.machine import usable_cores
from wordlab.vocabulary.splitting import split_texts

EXCHANGED, COMMONEST = 30, 2500
RATIOS = (1, 3, 10, 30)
_BOTH = np.array([True, True, False])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--splits", type=int, default=20, help="of 1:1, 1:3, 1:10 and 1:30 in turn")
    parser.add_argument("--exchanges", type=int, default=10)
    parser.add_argument(
        "--trained", type=int, default=1, help="exchanges with a model of their own"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the splits and the words")
    parser.add_argument("--threads", type=int, default=usable_cores())
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)

    texts = [
        text for text in dict.fromkeys(one.text for one in documents(resolve(args.corpus))) if text
    ]
    vectors = wordlab.train(texts, threads=args.threads, quiet=True)
    text = split_texts(texts, {}).known(vectors.rows)
    each = np.arange(len(texts))
    print(f"{len(each):,} documents, {len(text.ids):,} tokens")
    del texts

    # The model and the contexts know no labels, so one set of them serves every split.
    contexts, marking = Contexts(vectors, text.ids, text.starts, each), 0
    for split in range(args.splits):
        ratio, began = RATIOS[split % len(RATIOS)], time.perf_counter()
        groups = Groups(contexts, _split(random, len(each), ratio), _BOTH)
        found = groups.verdicts()
        seconds, marking = time.perf_counter() - began, marking + int(found.changed.any())
        usages = (groups.own_usage(word) for word in random.choice(found.words, 500))
        holding = np.mean([one.course()[1].low == 0 for one in usages if one])
        print(
            f"1:{ratio}: {found.changed.sum()} of {len(found.p):,} words marked; p <= 0.05 for "
            f"{np.mean(found.p <= 0.05):.1%}; {holding:.1%} of intervals hold 0; {seconds:.1f} s",
            flush=True,
        )
    print(f"{marking} of {args.splits} random splits marked any word")

    for draw in range(args.exchanges):
        half, words = _split(random, len(each), 1), random.choice(COMMONEST, EXCHANGED, False)
        partner = np.arange(len(vectors), dtype=np.int32)
        partner[words] = words[::-1]
        ids = np.where(half.astype(bool).repeat(np.diff(text.starts)), partner[text.ids], text.ids)
        model = vectors
        if draw < args.trained:
            own = wordlab.train(np.split(ids, text.starts[1:-1]), min_count=1, quiet=True)
            model = wordlab.WordVectors(vectors.words, own[range(len(vectors))])
        found = Groups(Contexts(model, ids, text.starts, each), half, _BOTH).verdicts()
        hits = np.isin(found.words[found.changed], words)
        print(
            f"exchange{' with its own model' * (draw < args.trained)}: {hits.sum()} of {EXCHANGED} "
            f"marked, {hits[:EXCHANGED].sum()} among the first {EXCHANGED}; {(~hits).sum()} others",
            flush=True,
        )


def _split(random: np.random.Generator, count: int, ratio: int) -> NDArray[np.int64]:
    return (random.permutation(count) < round(count / (1 + ratio))).astype(np.int64)


if __name__ == "__main__":
    main()
