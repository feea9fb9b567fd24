"""Find the words that the groups of a corpus, or several corpora, use differently."""

import argparse
from dataclasses import replace
from pathlib import Path

from wordlab.api.studies import write_comparison
from wordlab.comparison.stages import COMPARISON_FILE
from wordlab.corpus.find.sources import resolve
from wordlab.errors import plain_errors
from wordlab.files.atomic import read_json
from wordlab.machine import affordable_mb


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--request", type=Path, required=True, help="JSON: see rules/compare.smk")
    parser.add_argument("--memory-mb", type=int, required=True)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        request, corpora = read_json(args.request), {}
        for label, (entries, reading, paths) in request["corpora"].items():
            corpus = resolve(entries, reading, request["others"])
            planned = set(map(Path, paths))  # a folder may have gained a file since
            corpora[label] = replace(corpus, files=[f for f in corpus.files if f.path in planned])
        write_comparison(
            corpora,
            request["groups"],
            request["settings"],
            request["words"],
            args.output / COMPARISON_FILE,
            args.threads,
            affordable_mb(args.memory_mb),
        )


if __name__ == "__main__":
    main()
