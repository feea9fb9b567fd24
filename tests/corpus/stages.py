"""The stages from parts to a sample folder, called as the workflow calls them."""

import random
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import HealthCheck, settings

from wordlab.corpus.formats.articles import article_blocks, count_lines
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.vocabulary.building import build_sample
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample
from wordlab.vocabulary.filters import is_segmented

DEFAULTS = {
    "ratio": 1,
    "sample_seed": 42,
    "max_tokens": None,
    "tokens": "english",
    "stopwords": "keep",
    "lemmatize": False,
    "min_count": 1,
    "max_final_vocab": 300_000,
}

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)


def write_parts(folder, *contents, suffix=".txt"):
    folder = Path(mkdtemp(dir=folder))
    parts = [folder / f"part_{number}{suffix}" for number in range(len(contents))]
    for part, content in zip(parts, contents, strict=True):
        part.write_bytes(content.encode() if isinstance(content, str) else content)
    return parts


def sample_of(parts, largest_ratio=None, threads=1, **changes):
    chosen = DEFAULTS | changes
    folder = Path(mkdtemp(dir=parts[0].parent))
    tokenised = [folder / str(number) for number in range(len(parts))]
    earlier = 0
    for part, output in zip(parts, tokenised, strict=True):
        tokenise(
            article_blocks(part),
            [str(part)],
            earlier,
            largest_ratio or chosen["ratio"],
            chosen["sample_seed"],
            output,
            is_segmented(chosen["tokens"]),
            threads,
        )
        earlier += count_lines(article_blocks(part))
    build_sample(tokenised, chosen, folder / "sample", threads)
    return EncodedSample(folder / "sample")


def decoded(sample):
    """The articles that a trainer sees, as lists of words."""
    articles = [[]]
    for token in sample.tokens.tolist():
        if token == ARTICLE_END:
            articles.append([])
        else:
            articles[-1].append(sample.words[token])
    assert articles.pop() == []
    return articles


def contents(sample):
    names = ("tokens.i32", "words.txt", "counts.npy", "statistics.json")
    return [(sample.folder / name).read_bytes() for name in names]


def plain_sample(lines, ratio, seed=42):
    generator = random.Random(seed)
    return [line for line in lines if generator.random() < ratio]


def made_up_lines(articles=120):
    generator = random.Random(1)
    words = ["".join(generator.choices("abcdefgh", k=generator.randint(2, 9))) for _ in range(300)]
    words[5:9] = ["Well-known,", "1984", "café", "the"]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    lengths = (generator.randint(1, 60) for _ in range(articles))
    return [" ".join(generator.choices(words, weights, k=length)) for length in lengths]
