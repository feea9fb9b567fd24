"""`wordlab score`."""

import argparse
import json
import sys
from pathlib import Path

from wordlab.commands import VECTORS_HELP, AddCommand, positive
from wordlab.errors import WordlabError


def add_commands(command: AddCommand) -> None:
    score = command("score", "score vectors on analogies and word similarity", _score)
    score.add_argument("vectors", type=Path, metavar="VECTORS", help=VECTORS_HELP)
    score.add_argument(
        "--questions",
        type=Path,
        metavar="FILE",
        help="rated pairs, or analogies: in Google's format, the course's CSV or a BATS folder",
    )
    score.add_argument("--json", action="store_true", help="print the scores as JSON")
    score.add_argument("--predictions", type=Path, metavar="CSV", help="write each answer here")
    score.add_argument("--threads", type=positive, metavar="N", help="default: all cores")


def _score(options: argparse.Namespace) -> None:
    from wordlab.machine import usable_cores
    from wordlab.score.exams import read_sets
    from wordlab.score.questions import Exam, google_exam
    from wordlab.score.scoring import nothing_covered, sit
    from wordlab.terminal.score_table import analogy_table, similarity_table
    from wordlab.vectors.loading import read_vectors

    target = options.predictions
    inputs = filter(Path.exists, filter(None, [options.vectors, options.questions]))
    if target and target.exists() and any(map(target.samefile, inputs)):
        raise WordlabError(f"{target}: is an input; name another file for --predictions")
    sets = read_sets([options.questions] if options.questions else [])
    if not isinstance(sets[0], Exam):
        sets.insert(0, google_exam())
    asked = next((one for one in sets if not isinstance(one, Exam) and one.own), sets[0])
    threads = min(options.threads or usable_cores(), usable_cores())
    sitting = sit(read_vectors(options.vectors), sets, threads)
    if target:
        sitting.results[asked.name].write_predictions(target)

    record = sitting.record()
    analogies, similarity = record["analogies"][sets[0].name], record["similarity"]
    if options.json:
        print(json.dumps(analogies | {"similarity": similarity}, indent=2))
    else:
        tables = [analogy_table(analogies)] if asked is sets[0] else []
        print(*tables, similarity_table(similarity), sep="\n\n")

    scores = record["analogies"] | similarity
    if not scores[asked.name]["coverage"]:
        message = f"{options.vectors}: {nothing_covered(sitting.vectors, asked.name)}"
        if not any(found["coverage"] for found in scores.values()):
            raise WordlabError(message)
        print(f"wordlab: warning: {message}", file=sys.stderr)
