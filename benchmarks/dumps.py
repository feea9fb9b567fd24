"""Time a bzip2 dump's way to token ids, beside gensim's WikiCorpus on the same cores.

python -m benchmarks.dumps [DUMP] [--copies 10] [--cores 2] [--repeats 3]

With no DUMP, the pages of the starter's are repeated, as one bzip2 stream and as a multistream
dump. WikiCorpus only yields its words; wordlab also writes the cleaned parts and the ids.
"""

import argparse
import bz2
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Measure, print_header, race, run
from wordlab.corpus.find.sources import resolve
from wordlab.corpus.stages import CLEAN_DUMP
from wordlab.workflow.places import WORKFLOW

PAGES_IN_A_STREAM = 100  # as in Wikimedia's multistream dumps

WIKICORPUS = """
import multiprocessing, sys
from gensim.corpora import WikiCorpus
multiprocessing.set_start_method("fork")  # it hands its process a generator
for words in WikiCorpus(sys.argv[1], int(sys.argv[2]), dictionary={}).get_texts():
    pass
"""


def repeated_starter(folder: Path, copies: int) -> dict[str, Path]:
    xml = bz2.decompress(resolve("starter").files[0].path.read_bytes())
    head, *pages = xml.rpartition(b"</mediawiki>")[0].split(b"<page>")
    starts = range(0, len(pages), PAGES_IN_A_STREAM)
    runs = [b"<page>".join([b"", *pages[at : at + PAGES_IN_A_STREAM]]) for at in starts]
    end = b"</mediawiki>\n"
    single, multistream = folder / "single.xml.bz2", folder / "multistream.xml.bz2"
    single.write_bytes(bz2.compress(b"".join([head, *runs * copies, end])))
    streams = b"".join(map(bz2.compress, runs))
    multistream.write_bytes(bz2.compress(head) + streams * copies + bz2.compress(end))
    size = f"{len(xml) * copies / 1e6:.0f} MB of XML"
    return {f"multistream, {size}": multistream, f"one stream, {size}": single}


def to_token_ids(dump: Path, cores: int, folder: Path) -> Measure:
    parts = [folder / name for name in CLEAN_DUMP.files]
    jobs = {
        "clean_dump.py": ["--dump", dump, "--threads", cores, "--output", folder],
        "tokenise.py": [
            *("--part", *parts, "--cleaned", *parts),
            *("--ratio", 1, "--sample-seed", 42, "--output", folder / "ids"),
        ],
    }
    done = [run(sys.executable, WORKFLOW / "scripts" / job, *given) for job, given in jobs.items()]
    return Measure(sum(job.seconds for job in done), max(job.peak_mb for job in done))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dumps", type=Path, nargs="*", metavar="DUMP")
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        dumps = {dump.name: dump for dump in args.dumps} or repeated_starter(folder, args.copies)
        print_header("dump", "wordlab", "peer", "peer's", "speed-up")
        for label, dump in dumps.items():
            peer = partial(run, sys.executable, "-c", WIKICORPUS, dump, args.cores)
            ours = partial(to_token_ids, dump, args.cores, folder)
            race(label, ours, {"WikiCorpus": peer}, args.repeats)


if __name__ == "__main__":
    main()
