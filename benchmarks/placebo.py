"""How often the report's verdicts are false, on real models that differ only in their seed.

python -m benchmarks.placebo CORPUS FOLDER [--ratio R] [--methods skipgram svd]
"""

import argparse
import random
from pathlib import Path
from statistics import fmean

import wordlab
from benchmarks.measuring import print_header, print_row
from wordlab.config.grid import NOISE_RUNS
from wordlab.report.analysis.intervals import WITHIN_NOISE, Judge
from wordlab.score.sheets import Sheet, read_sheets

SEEDS, DRAWS = 8, 200


def trials(runs: dict[str, list[Sheet]], noise_runs: int) -> tuple[list[bool], list[bool]]:
    """Each draws a baseline's seeds, and two more models of one method, which differ in nothing.

    It says whether those two got a verdict, and whether the first one's interval against the
    baseline held the difference between the means over all the seeds.
    """
    chance, false, held = random.Random(0), [], []
    means = {method: fmean(one.score or 0 for one in sheets) for method, sheets in runs.items()}
    for base, method in ((base, method) for base in runs for method in runs for _ in range(DRAWS)):
        seeds = chance.sample(runs[base], noise_runs)
        one, twin = chance.sample([sheet for sheet in runs[method] if sheet not in seeds], 2)
        # A seed that is listed twice has no spread, which leaves the noise of training out.
        judge = Judge({s: s for s in [*seeds, one, twin]}, [seeds if seeds[1:] else seeds * 2])
        placebo, real = judge.difference([one], [twin]), judge.difference([one], seeds[:1])
        if placebo.judged:
            false.append(placebo.verdict != WITHIN_NOISE)
        if real.low is not None and real.high is not None:
            held.append(real.low <= means[method] - means[base] <= real.high)
    return false, held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("folder", type=Path, help="for the run; a second call reuses its models")
    parser.add_argument("--ratio", type=float, default=0.95)
    parser.add_argument("--methods", nargs="+", default=["skipgram", "cbow", "glove", "svd"])
    parser.add_argument("--cores", type=int)
    args = parser.parse_args()
    corpus = Path(args.corpus)
    config = {
        "corpus": str(corpus.absolute()) if corpus.exists() else args.corpus,
        "baseline": {"ratio": args.ratio},
        "experiments": {"methods": {"method": args.methods}},
        "repeats": SEEDS,
    }
    args.folder.mkdir(parents=True, exist_ok=True)
    summary = wordlab.run(config, folder=args.folder, cores=args.cores)
    models = {
        str(method): [read_sheets((args.folder / path).parent) for path in rows.vectors]
        for method, rows in summary.groupby("method")
    }
    print_header("exam", "baseline's seeds", "false verdicts", "intervals that hold")
    for exam in models[args.methods[0]][0]:
        runs = {method: [one[exam] for one in sheets] for method, sheets in models.items()}
        for count in (NOISE_RUNS, 1):
            shares = (f"{fmean(found):.1%}" if found else "-" for found in trials(runs, count))
            print_row(exam, count, *shares)


if __name__ == "__main__":
    main()
