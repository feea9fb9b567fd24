"""Time `method: svd`, with its peak memory, on co-occurrences that are counted first if need be.

python -m benchmarks.svd SAMPLE_FOLDER RECORDS_FOLDER [--threads 2] [--memory-mb 512] [-o VECTORS]
"""

import argparse
import hashlib
import resource
import time
from pathlib import Path

from benchmarks.measuring import print_header, print_row
from wordlab.cooccurrence.counting import count_cooccurrences
from wordlab.cooccurrence.records import INDEX_FILE, Records
from wordlab.methods import method_for
from wordlab.methods.protocol import Inputs
from wordlab.training.loop import fit
from wordlab.vectors.writing import write_word2vec
from wordlab.vocabulary.encoded import EncodedSample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sample", type=lambda name: EncodedSample(Path(name)))
    parser.add_argument("records", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--memory-mb", type=int, default=512)
    parser.add_argument("-o", "--output", type=Path)
    given = parser.parse_args()
    settings = {"method": "svd", **method_for({"method": "svd"}).defaults}
    if not (given.records / INDEX_FILE).exists():
        count_cooccurrences(given.sample, settings["window"], given.records, 2**31, given.threads)
        print("Counted. Run this again to time the SVD in a fresh process.")
        return

    records = Records(given.records)
    started = time.perf_counter()
    trained = fit(settings, Inputs(given.sample, records, given.memory_mb), given.threads, "svd")
    seconds = time.perf_counter() - started
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    digest = hashlib.sha256(trained.vectors.tobytes()).hexdigest()[:12]
    print_header("records", "threads", "seconds", "peak MB", "SHA-256")
    print_row(f"{records.index['records']:,}", given.threads, f"{seconds:.1f}", peak_mb, digest)
    if given.output:
        write_word2vec(given.output, given.sample.words, trained.vectors)


if __name__ == "__main__":
    main()
