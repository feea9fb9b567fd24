"""What a busy neighbour costs: 2 threads beside one busy process, against 1 thread when idle.

python -m benchmarks.busy_machine SAMPLE_FOLDER
"""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.bench import settings_for
from benchmarks.measuring import print_header, print_row
from wordlab.methods.protocol import Inputs
from wordlab.training.loop import fit
from wordlab.vocabulary.encoded import EncodedSample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sample", type=Path, help="a folder under results/work/samples/")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    inputs = Inputs(EncodedSample(options.sample))

    def seconds(method: str, threads: int) -> float:
        return fit(settings_for(method), inputs, threads, method).epochs[0]["seconds"]

    print_header("method", "2 threads, idle", "2 threads, beside a busy process")
    for method in ("skipgram", "cbow", "positional"):
        shares = []
        for _ in range(options.repeats):
            alone, both = seconds(method, 1), seconds(method, 2)
            with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as neighbour:
                try:
                    shares.append((both / alone, seconds(method, 2) / alone))
                finally:
                    neighbour.kill()
        columns = zip(*shares, strict=True)
        print_row(method, *(f"{median(x):.2f} ({min(x):.2f} to {max(x):.2f})" for x in columns))


if __name__ == "__main__":
    main()
