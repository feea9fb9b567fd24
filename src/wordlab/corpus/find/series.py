"""Refusing a set of files in which a part is missing or unfinished."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from wordlab.corpus.find.survey import size_of
from wordlab.corpus.formats.names import course_part, uncompressed_name
from wordlab.errors import WordlabError

COURSE_PARTS = 11
UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".aria2", ".tmp")

_LEAST_COURSE_PART_BYTES = 600_000_000
_IF_MEANT = "if that is meant, give `corpus:` the files as a list, or a glob with [brackets]"
_SHARD = re.compile(r"(?P<name>.*?)(?P<number>[0-9]+)[-_]of[-_](?P<total>0[0-9]{1,6})(?![0-9])")
_PART = re.compile(
    r"(?P<name>.*(?<![a-z])(part|shard|chunk)\W?_?)(?P<number>[0-9]+)", re.IGNORECASE
)
_PADDED = re.compile(r"(?P<name>(.*\D)?)(?P<number>0[0-9]{3,})\.(jsonl|json\.|parquet)")
# Spark writes no file for an empty partition.
_SPARK = re.compile(r"part-[0-9]{5}-[0-9a-f]{8}-[0-9a-f]{4}-")
_EXTRACTED = re.compile(r"(?P<name>wiki_)(?P<number>[0-9]{2})(\.bz2)?$")


def refuse_gaps(files: Sequence[Path]) -> None:
    """Parts and shards must all be there. The numbers of documents may skip."""
    shards: dict[tuple[Path, str, int], dict[int, Path]] = defaultdict(dict)
    parts: dict[tuple[Path, str, str], dict[int, Path]] = defaultdict(dict)
    for file in files:
        name = file.name
        if shard := "of" in name and _SHARD.match(name):
            shards[file.parent, shard["name"], int(shard["total"])][int(shard["number"])] = file
        elif part := _PART.match(name) or _PADDED.match(name) or _EXTRACTED.match(name):
            rest = uncompressed_name(file).stem[part.end("number") :]
            parts[file.parent, part["name"], rest][int(part["number"])] = file
    for (_, _, total), numbered in shards.items():
        first = int(0 not in numbered and total in numbered)
        _refuse_missing("shard", numbered, first, first + total - 1)
    for numbered in parts.values():
        first, last = min(numbered), max(numbered)
        name = numbered[first].name
        is_dated = first > 1 and _PADDED.match(name) and not _PART.match(name)  # as news_0131
        if is_dated or _SPARK.match(name):
            continue
        if course_part(numbered[first]) is not None:
            # An excerpt under the course's names may stop early; the real parts may not.
            is_real = size_of(numbered[first]) >= _LEAST_COURSE_PART_BYTES
            first, last = 0, max(last, COURSE_PARTS - 1) if is_real else last
        _refuse_missing("part", numbered, first, last)


def _refuse_missing(noun: str, numbered: dict[int, Path], first: int, last: int) -> None:
    for low, high in pairwise([first - 1, *sorted(numbered), last + 1]):
        if high > low + 1:
            gap = (
                f"{noun} {low + 1} is"
                if high == low + 2
                else f"{noun}s {low + 1} to {high - 1} are"
            )
            before, after = numbered.get(low), numbered.get(high)
            place = f"between {before} and {after}" if before and after else None
            place = place or (f"after {before}" if before else f"before {after}")
            raise WordlabError(f"corpus: {gap} missing {place}; {_IF_MEANT}")


def is_numbered_part(path: Path) -> bool:
    return bool(_SHARD.match(path.name)) or course_part(path) is not None


def refuse_unfinished(unfinished: Iterable[Path]) -> None:
    """Refuse the temporary files of downloads, unless the finished file lies beside them."""
    for file in unfinished:
        finished = file.with_suffix("")
        # Firefox leaves an empty file under the final name, and aria2 a growing one.
        if file.suffix == ".aria2" or not finished.is_file() or not size_of(finished):
            raise WordlabError(
                f"corpus: {file} is an unfinished download; wait for it, or delete it if it "
                "is no part of the corpus"
            )
