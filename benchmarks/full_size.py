"""Check sampling and counting at the size of the course's Wikipedia, on generated text.

python -m benchmarks.full_size [--scratch FOLDER]

It needs 20 GB of disk, and deletes what it writes. The text is repetitive, so the times are
lower than those of real text; the counts and the memory are what it shows.
"""

import argparse
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from xopen import xopen

from benchmarks.bench import SCRIPTS
from benchmarks.measuring import run
from wordlab.corpus.tokens.stages import COUNT_FILE
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample

ARTICLES_IN_PARTS = [562_365] * 10 + [5]
ARTICLES_KEPT = {0.05: 280_790, 0.1: 563_148, 0.2: 1_124_733, 1.0: 5_623_655}

# "the" alone passes 2^31, and two words that no other article has make 11 million distinct ones.
COMMON_WORDS = b"the " * 390 + b"otter river " * 4
TOKENS_IN_AN_ARTICLE = 400
_DIGITS_TO_LETTERS = bytes.maketrans(b"0123456789", b"abcdefghij")


def generate(folder: Path) -> list[Path]:
    parts = [folder / f"wiki_texts_part_{number}.txt.gz" for number in range(11)]
    first = 0
    for part, articles in zip(parts, ARTICLES_IN_PARTS, strict=True):
        with xopen(part, "wb", threads=0) as file:
            for start in range(first, first + articles, 1000):
                numbers = range(start, min(start + 1000, first + articles))
                own_words = ((b"x%d y%d\n" % (n, n)).translate(_DIGITS_TO_LETTERS) for n in numbers)
                file.write(COMMON_WORDS + COMMON_WORDS.join(own_words))
        first += articles
    return parts


def run_stage(stage: str, script: str, jobs: list[list[object]]) -> None:
    done = [run(sys.executable, SCRIPTS / script, *arguments) for arguments in jobs]
    seconds, peak_mb = sum(job.seconds for job in done), max(job.peak_mb for job in done)
    print(f"{stage}: {seconds:.0f} s, peak {peak_mb} MB")


def check(sample: EncodedSample, articles: int) -> None:
    comparisons = {
        "articles": (sample.statistics["articles"], articles),
        "tokens": (sample.statistics["tokens"], articles * TOKENS_IN_AN_ARTICLE),
        "distinct words": (sample.statistics["distinct_words"], 2 * articles + 3),
        "count of 'the'": (int(sample.counts[0]), articles * 390),
        "encoded ids": (len(sample.tokens), articles * (TOKENS_IN_AN_ARTICLE - 2 + 1)),
        "last id": (int(sample.tokens[-1]), ARTICLE_END),
    }
    for name, (found, expected) in comparisons.items():
        if found != expected:
            sys.exit(f"{name}: {found:,}, but should be {expected:,}")
        print(f"  {name}: {found:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scratch", type=Path, default=Path(), help="where to write")
    with TemporaryDirectory(dir=parser.parse_args().scratch) as name:
        folder = Path(name)
        parts = generate(folder)
        counts = [part.with_suffix(".count") / COUNT_FILE for part in parts]
        tokenised = [part.with_suffix(".ids") for part in parts]
        counting: list[list[object]] = []
        tokenising: list[list[object]] = []
        for number, part in enumerate(parts):
            counting.append(["--part", part, "--output", counts[number].parent])
            sampling = ["--earlier", *counts[:number], "--ratio", 1, "--sample-seed", 42]
            tokenising.append(["--part", part, *sampling, "--output", tokenised[number]])
        run_stage("count articles", "count_articles.py", counting)
        run_stage("tokenise", "tokenise.py", tokenising)
        filters = {"tokens": "english", "stopwords": "keep", "min_count": 5}
        sample = folder / "sample"
        for ratio, articles in ARTICLES_KEPT.items():
            settings = json.dumps(filters | {"ratio": ratio, "max_final_vocab": 300_000})
            job = ["--settings", settings, "--parts", *tokenised, "--output", sample]
            run_stage(f"vocabulary at ratio {ratio}", "vocabulary.py", [job])
            check(EncodedSample(sample), articles)
            shutil.rmtree(sample)


if __name__ == "__main__":
    main()
