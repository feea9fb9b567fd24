"""Rank 20 varied models by the cloze exam, and set that against four exams that people made.

python -m benchmarks.cloze CORPUS BATS FOLDER --ratio 0.08
"""

import argparse
import time
from pathlib import Path
from typing import Any

import wordlab
from benchmarks.measuring import print_header, print_row
from wordlab.score.cloze import sit_cloze
from wordlab.score.cloze_questions import ClozeExam
from wordlab.score.questions import exam_name


def variants(ratio: float) -> list[dict[str, Any]]:
    by_method: dict[str, list[dict[str, Any]]] = {
        "skipgram": [
            *({"ratio": ratio / parts} for parts in (1, 2, 4)),
            *({"vector_size": size} for size in (25, 300)),
            *({"window": window} for window in (2, 10)),
            {"stopwords": "remove"},
            {"epochs": 15},
            {"add_context": True},
            {"max_n": 6},
        ],
        "cbow": [{}, {"epochs": 15, "window": 10}, {"epochs": 10, "window": 2}],
        "glove": [{}, {"window": 5, "add_context": False}],
        "positional": [
            *({"epochs": epochs} for epochs in (3, 12)),
            {"vector_size": 25, "epochs": 6, "max_n": 0},
            {"ratio": ratio / 2, "epochs": 12, "max_n": 0},
        ],
    }
    return [{"method": method} | change for method, some in by_method.items() for change in some]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("bats", type=Path, help="the folder of BATS 3.0")
    parser.add_argument("folder", type=Path, help="for the run; a second call reuses its models")
    parser.add_argument("--ratio", type=float, default=0.95, help="to give about 5 million tokens")
    parser.add_argument("--cores", type=int)
    args = parser.parse_args()
    config = {
        "corpus": str(args.corpus.absolute()),
        "baseline": {"ratio": args.ratio, "tokens": "letters"},
        "experiments": {f"model_{n}": change for n, change in enumerate(variants(args.ratio))},
        "questions": [str(args.bats.absolute())],
    }
    args.folder.mkdir(parents=True, exist_ok=True)
    summary = wordlab.run(config, folder=args.folder, cores=args.cores, arguments=["tables"])

    exams = summary[["accuracy", f"{exam_name(args.bats)}.accuracy", "wordsim353", "simlex999"]]
    exams = exams.set_axis(["Google", "BATS", "WordSim-353", "SimLex-999"], axis=1)
    exams *= [1, 1, 100, 100]
    standard = (exams - exams.mean()) / exams.std()
    exams = exams.assign(**{"mean": exams.mean(axis=1), "mean z-score": standard.mean(axis=1)})
    print_header("model", "cloze", *exams)
    for place in summary.cloze.sort_values(ascending=False).index:
        scores = [summary.cloze[place], *exams.loc[place]]
        print_row(summary.variant[place], *(f"{score:.2f}" for score in scores))
    agreement = exams.corrwith(summary.cloze, method="spearman")
    print_row("Spearman with cloze", "", *(f"{value:.2f}" for value in agreement))

    vectors = wordlab.load_vectors(args.folder / summary.vectors[0])
    (exam_file,) = args.folder.glob("results/work/cloze/*/exam.npz")
    started = time.perf_counter()
    picks = sit_cloze(vectors, ClozeExam.read(exam_file))
    picks.sheet()
    picks.write_predictions(args.folder / "predictions-cloze.csv")
    print(f"\nSitting it with {len(vectors):,} words: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
