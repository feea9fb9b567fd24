"""Time the reading of one text in each format, and its memory with ten times the text.

python -m benchmarks.formats CORPUS [--megabytes 30] [--article-words N] [--repeats 3]

The larger files hold the same articles ten times, so they have no new words and should need no
more memory. Speeds are of the larger files, in megabytes of their text a second.
"""

import argparse
import csv
import io
import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq
from xopen import xopen

from benchmarks.measuring import Measure, print_header, print_row, run
from wordlab.corpus.find.sources import resolve
from wordlab.corpus.formats.articles import article_blocks
from wordlab.errors import plain_errors
from wordlab.workflow.places import WORKFLOW

NAMES = {
    "gzip text": "a.txt.gz",
    "CSV": "a.csv",
    "Parquet": "a.parquet",
    "TSV": "a.tsv",
    "JSON Lines": "a.jsonl",
}


def first_articles(corpus: str, size: float, article_words: int | None) -> list[str]:
    texts: list[str] = []
    for block in resolve(corpus).blocks():
        for line in block.decode().split("\n")[:-1]:
            words = line.split()
            step = article_words or len(words) or 1
            texts += (" ".join(words[at : at + step]) for at in range(0, len(words), step))
        if (size := size - len(block)) <= 0:
            break
    return texts


def write_formats(texts: list[str], copies: int, folder: Path) -> None:
    folder.mkdir()
    packed = io.BytesIO()
    with xopen(packed, "wb", format="gz", compresslevel=6, threads=0) as file:
        file.write("".join(f"{text}\n" for text in texts).encode())
    (folder / "a.txt.gz").write_bytes(packed.getvalue() * copies)
    columns = {"url": [f"https://example.org/{at}" for at in range(len(texts))], "text": texts}
    for name, delimiter in (("a.csv", ","), ("a.tsv", "\t")):
        rows = io.StringIO()
        csv.writer(rows, delimiter=delimiter).writerows(zip(*columns.values(), strict=True))
        (folder / name).write_text(f"url{delimiter}text\r\n" + rows.getvalue() * copies)
    records = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    (folder / "a.jsonl").write_text("".join(f"{json.dumps(one)}\n" for one in records) * copies)
    # One row group, which is the hardest on memory.
    table = pa.concat_tables([pa.table(columns)] * copies)
    pq.write_table(table, folder / "a.parquet", row_group_size=len(table), use_dictionary=False)


def megabytes_a_second(path: Path) -> float:
    started = time.perf_counter()
    return sum(map(len, article_blocks(path))) / 1e6 / (time.perf_counter() - started)


def to_token_ids(path: Path) -> Measure:
    sampling = ("--ratio", 1, "--sample-seed", 42, "--output", path.parent / "ids")
    return run(sys.executable, WORKFLOW / "scripts" / "tokenise.py", "--part", path, *sampling)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--megabytes", type=float, default=30, help="of text, before the copies")
    parser.add_argument("--article-words", type=int, help="cut articles to at most this many words")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with plain_errors(), TemporaryDirectory() as name:
        small, large = Path(name, "small"), Path(name, "large")
        texts = first_articles(args.corpus, args.megabytes * 1e6, args.article_words)
        write_formats(texts, 1, small)
        write_formats(texts, 10, large)
        rounds = [
            [megabytes_a_second(large / file) for file in NAMES.values()]
            for _ in range(args.repeats)
        ]
        speeds = [*map(median, zip(*rounds, strict=True))]
        print_header("format", "reading", "of gzip's", "to token ids", "ten times the text")
        for (label, file), speed in zip(NAMES.items(), speeds, strict=True):
            jobs = [to_token_ids(folder / file) for folder in (small, large)]
            cells = (f"{job.seconds:.2f} s, {job.peak_mb} MB" for job in jobs)
            print_row(label, f"{speed:.0f} MB/s", f"{speed / speeds[0]:.2f}x", *cells)


if __name__ == "__main__":
    main()
