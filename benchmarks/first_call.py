"""A new process that trains on a little text, with no kernels kept, beside gensim's.

python -m benchmarks.first_call CORPUS [--tokens 1000000]

Both sides run one program, with its import changed, and are timed from outside.
"""

import argparse
import compileall
import os
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import wordlab
from benchmarks.measuring import print_header, print_row, run
from benchmarks.one_call import token_lists

PROGRAM = """
from {package}.models import Word2Vec
Word2Vec([line.split() for line in open({text!r})], workers={threads}, {settings})
"""
CALLS = {
    "no kernels kept": "",
    "the same again": "",
    "`vector_size=64`": "vector_size=64",
    "`vector_size=64` again": "vector_size=64",
    "`negative=7`": "negative=7",
    "`negative=7` again": "negative=7",
    "`alpha=0.08`": "alpha=0.08",
    "`alpha=0.08` again": "alpha=0.08",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus")
    parser.add_argument("--tokens", type=int, default=1_000_000)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    # pip does this for gensim and for wordlab, but not for a checkout.
    compileall.compile_dir(Path(wordlab.__file__).parent, quiet=1)
    times = defaultdict(list)
    with TemporaryDirectory() as scratch:
        text = Path(scratch, "text.txt")
        lines = map(" ".join, token_lists(options.corpus, options.tokens))
        text.write_text("\n".join(lines), "utf-8")

        def seconds(package: str, settings: str) -> float:
            given = {"text": str(text), "threads": options.threads, "settings": settings}
            return run(sys.executable, "-c", PROGRAM.format(package=package, **given)).seconds

        for repeat in range(options.repeats):
            os.environ["WORDLAB_CACHE"] = f"{scratch}/cache{repeat}"
            times["gensim"].append(seconds("gensim", ""))
            for name, settings in CALLS.items():
                times[name].append(seconds("wordlab", settings))
    print_header(f"CBOW on {options.tokens:,} tokens", "time")
    for name, found in times.items():
        print_row(name, f"{median(found):.2f} s")


if __name__ == "__main__":
    main()
