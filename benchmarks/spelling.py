"""Time the spelling blend and guesses on a large vocabulary, with random vectors.

python -m benchmarks.spelling WORDS_FILE [--words 300000]

A list that is too short is filled up with words made of the halves of two others.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.measuring import print_header, print_row
from wordlab.vectors.spelling import Guesser, blend


def timed[Result](work: str, call: Callable[[], Result]) -> Result:
    started = time.perf_counter()
    result = call()
    print_row(work, f"{time.perf_counter() - started:.3f}")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words_file", type=Path)
    parser.add_argument("--words", type=int, default=300_000)
    given = parser.parse_args()
    real, rng = given.words_file.read_text("utf-8").split(), np.random.default_rng(0)
    drawn = ((real[a], real[b]) for a, b in rng.integers(len(real), size=(2 * given.words, 2)))
    made = [a[: len(a) // 2] + b[len(b) // 2 :] for a, b in drawn]
    words, unknown = list(dict.fromkeys(real + made))[: given.words], made[-1000:]
    matrix = rng.standard_normal((len(words), 100), np.float32)

    blend(words[:100], matrix[:100], np.full(100, 5), 3, 7)  # loads the kernel
    print_header(f"{len(words):,} words", "seconds")
    timed("blend", lambda: blend(words, matrix, np.full(len(words), 5), 3, 7))
    guesser = timed("before the first guess", lambda: Guesser(words, matrix))
    timed("guess 3 words", lambda: guesser.guess(unknown[:3]))
    timed("guess 1,000 words", lambda: guesser.guess(unknown))


if __name__ == "__main__":
    main()
