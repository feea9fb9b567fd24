"""Refusing a set of shards, or of the course's parts, in which one is missing."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from wordlab.corpus.find.survey import size_of
from wordlab.corpus.formats.names import course_part, names_of
from wordlab.errors import WordlabError

COURSE_PARTS = 11

_LEAST_COURSE_PART_BYTES = 600_000_000
_SHARD = re.compile(r"(?P<name>.*?)(?P<number>[0-9]+)[-_]of[-_](?P<total>0[0-9]{1,5})(?![0-9])")


def refuse_gaps(files: Sequence[Path]) -> None:
    sets: dict[tuple[Path, str, int], dict[int, Path]] = defaultdict(dict)
    for file in files:
        if shard := "of" in file.name and _SHARD.match(file.name):
            sets[file.parent, shard["name"], int(shard["total"])][int(shard["number"])] = file
        elif (part := course_part(file)) is not None:
            sets[file.parent, "", 0][part] = file
    for (_, _, total), numbered in sets.items():
        some = numbered[min(numbered)]
        # An excerpt under the course's names may stop early; the real parts may not.
        is_real = size_of(some) >= _LEAST_COURSE_PART_BYTES
        count = total or (COURSE_PARTS if is_real else min(max(numbered), COURSE_PARTS))
        first = int(bool(total) and 0 not in numbered and total in numbered)
        if missing := [at for at in range(first, first + count) if at not in numbered]:
            raise WordlabError(
                f"corpus: {'shard' if total else 'part'}{'s' * (len(missing) > 1)} "
                f"{names_of(missing)} {'are' if missing[1:] else 'is'} missing beside {some}; if "
                "that is meant, give `corpus:` the files as a list, or a glob with [brackets]"
            )
