"""What a run spends around its training and counting.

python -m benchmarks.overheads CORPUS [--cores 2] [--config KEY=VALUE...]
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_header, print_row, wordlab
from wordlab.files.atomic import read_json


def grid(corpus: Path, folder: Path, cores: int, config: list[str]) -> None:
    """Run the default grid, and say where its core-seconds went. Warm the kernels first."""
    whole = wordlab(
        "run", "--cores", cores, "--config", f"corpus={corpus.absolute()}", *config, folder=folder
    )
    records = map(read_json, filter(Path.is_file, folder.glob(".snakemake/metadata/**/*")))
    jobs = {record["log"][0]: record for record in records}
    counts, spent = Counter[str](), Counter[str]()
    for job in jobs.values():
        threads = re.search(r"--threads (\d+)", job["shellcmd"])
        counts[job["rule"]] += 1
        spent[job["rule"]] += (job["endtime"] - job["starttime"]) * int(
            threads[1] if threads else 1
        )
    models = [read_json(path) for path in folder.glob("results/models/*/model.json")]
    training = sum(model["train_seconds"] * model["threads"] for model in models)
    available = whole.seconds * cores
    rows = {"training itself": training, "counting": spent["cooccur"]}
    rows["train: starting, finishing, saving"] = spent["train"] - training
    rows |= {rule: spent[rule] for rule in spent if rule not in ("train", "cooccur")}
    rows["idle cores, and Snakemake's start"] = available - sum(spent.values())
    print_header("work", "jobs", "core-seconds", "share")
    for work, seconds in rows.items():
        print_row(work, counts[work] or "", f"{seconds:.1f}", f"{seconds / available:.1%}")
    outside = 1 - (training + spent["cooccur"]) / available
    print(f"\n{whole.last_line_with('Estimate')[1]}")
    print(f"{whole.seconds:.1f} s on {cores} cores, {outside:.1%} outside training and counting")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--config", nargs="*", default=[])
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        grid(args.corpus, Path(folder), args.cores, args.config)


if __name__ == "__main__":
    main()
