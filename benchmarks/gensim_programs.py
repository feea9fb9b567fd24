"""What a program that leaves gensim gets: the cost of its names, bulk lookups, and training on.

python -m benchmarks.gensim_programs layer CORPUS --tokens 12000000
python -m benchmarks.gensim_programs lookups CORPUS
python -m benchmarks.gensim_programs onward OLD_PART... --new NEW_PART [--published VECTORS]
"""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import batched, chain
from pathlib import Path
from statistics import median

import numpy as np

import wordlab
from benchmarks.measuring import print_header, print_row
from benchmarks.one_call import LONGEST_TEXT, seconds, token_lists
from wordlab.models import Word2Vec
from wordlab.models.word2vec import LineSentence

WORDS = TEXTS = 100_000
TEXT_WORDS = 30


def medians(contestants: list[Callable[[], object]], repeats: int) -> list[float]:
    rounds = [[*map(seconds, contestants)] for _ in range(repeats)]
    return [*map(median, zip(*rounds, strict=True))]


def in_two_calls(texts: list[list[str]], sg: bool, workers: int) -> None:
    model = Word2Vec(sg=sg, workers=workers)
    model.build_vocab(texts)
    model.train(texts, total_examples=model.corpus_count, epochs=model.epochs)


def layer(options: argparse.Namespace) -> None:
    """Each at its defaults, in one process, after a call that loads its code."""
    texts, threads = list(token_lists(options.corpus[0], options.tokens)), options.threads
    print_header("method", "wordlab.train", "Word2Vec(texts)", "build_vocab, then train")
    for method in ("skipgram", "cbow"):
        calls: list[Callable[..., object]] = [
            partial(wordlab.train, method=method, threads=threads, quiet=True),
            partial(Word2Vec, sg=method == "skipgram", workers=threads),
            partial(in_two_calls, sg=method == "skipgram", workers=threads),
        ]
        for call in calls:
            call(texts[:20])
        own, *others = medians([partial(call, texts) for call in calls], options.repeats)
        print_row(method, f"{own:.2f} s", *(f"{t:.2f} s, {t / own - 1:+.1%}" for t in others))


def lookups(options: argparse.Namespace) -> None:
    """gensim's loops run in full, on all cores, unless `--share` times a part and scales it up."""
    tokens = chain.from_iterable(token_lists(options.corpus[0], TEXTS * TEXT_WORDS))
    texts = [" ".join(words) for words in batched(tokens, TEXT_WORDS, strict=False)]
    trained = wordlab.train(texts, epochs=1, quiet=True)
    rng = np.random.default_rng(0)
    vectors = wordlab.WordVectors([*map(str, range(WORDS))], rng.standard_normal((WORDS, 100), "f"))
    many, keyed, part = vectors.to_gensim(), trained.to_gensim(), round(WORDS * options.share)
    races: dict[str, list[Callable[[], object]]] = {
        f"the 10 nearest of {WORDS:,} random vectors": [
            partial(vectors.all_neighbours, 10, threads=options.threads),
            lambda: [many.most_similar(word, topn=10) for word in vectors.words[:part]],
        ],
        f"a vector for each of {TEXTS:,} texts of {TEXT_WORDS} words": [
            partial(trained.embed, texts),
            lambda: [keyed.get_mean_vector(text.lower().split()) for text in texts[:part]],
        ],
    }
    trained.embed(texts[0])
    print_header("work", "wordlab", "a gensim loop", "gain")
    for work, contestants in races.items():
        ours, theirs = medians(contestants, options.repeats)
        theirs /= options.share
        print_row(work, f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}x")


def staying(before: wordlab.WordVectors, after: wordlab.WordVectors) -> str:
    """The share of old words whose own old vector is the nearest of all old ones to their new."""
    old, new = before.units(slice(None)), after.units([after.rows[word] for word in before])
    nearest = np.concatenate([(some @ old.T).argmax(axis=1) for some in np.array_split(new, 200)])
    return f"{np.mean(nearest == np.arange(len(old))):.1%}"


def onward(options: argparse.Namespace) -> None:
    """Skip-gram, on text that is already split at spaces."""
    from gensim.models import Word2Vec

    def show(name: str, vectors: wordlab.WordVectors, start: wordlab.WordVectors | None) -> None:
        score = wordlab.score_analogies(vectors).accuracy
        print_row(name, f"{score:.2f}", staying(start, vectors) if start else "")

    old, new = [*map(Path, options.corpus)], options.new
    train = partial(wordlab.train, tokens="whitespace", threads=options.threads, quiet=True)
    print_header("model", "Google", "old words that stay nearest to themselves")
    show("the old text", first := train(old), None)
    show("both texts, from scratch", train([*old, new]), first)
    show("`start`", train(new, start=first), first)
    if options.published:
        show("published vectors", published := wordlab.load_vectors(options.published), None)
        show("`start` from them", train(new, start=published), published)
    texts = [text for path in old for text in LineSentence(path, LONGEST_TEXT)]
    model = Word2Vec(texts, sg=1, workers=options.threads)
    theirs = wordlab.WordVectors(model.wv.index_to_key, model.wv.vectors.copy())
    show("gensim, the old text", theirs, None)
    model.build_vocab(texts := list(LineSentence(new, LONGEST_TEXT)), update=True)
    model.train(texts, total_examples=len(texts), epochs=model.epochs)
    show("gensim's update", wordlab.load_vectors(model.wv), theirs)


def main() -> None:
    benchmarks = {"layer": layer, "lookups": lookups, "onward": onward}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--new", type=Path)
    parser.add_argument("--published", type=Path)
    parser.add_argument("--tokens", type=int, default=12_000_000)
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    benchmarks[options.benchmark](options)


if __name__ == "__main__":
    main()
