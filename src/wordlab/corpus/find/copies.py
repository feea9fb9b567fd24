"""Text that would be read twice: links, backups, exports, and files that join the others."""

import filecmp
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from pathlib import Path

from wordlab.corpus.find.series import is_numbered_part
from wordlab.corpus.find.survey import Survey, size_of
from wordlab.corpus.formats.articles import article_blocks
from wordlab.corpus.formats.names import stem, uncompressed_name
from wordlab.errors import WordlabError

# What browsers and file managers add: `a (1).txt`, `a.txt(1).gz`, `a - Copy.txt`, `a 2.txt`.
_COPY_MARK = re.compile(
    r"^copy of |([ _-]+(copy|copie|copia|kopie)( \d+)?| ?\((\d\d?|[^()]*copy)\)| \d)+(?=\.|$)",
    re.IGNORECASE,
)
_LEAST_OPENING_WORDS = 20
_OPENING_BYTES = 1000  # more than a letterhead
_FILES_COMPARED = 300


def spare_copies(files: Sequence[Path]) -> dict[Path, str]:
    """The files that a folder can do without, each with the reason."""
    spare = {}
    inodes: dict[tuple[int, int], Path] = {}
    namesakes: dict[tuple[str, int], Path] = {}
    for file in sorted(files, key=lambda file: (file.is_symlink(), len(file.parts))):
        size, status = size_of(file), file.stat()
        # Some network file systems give every file the inode 0.
        if status.st_ino and inodes.setdefault((status.st_dev, status.st_ino), file) is not file:
            spare[file] = "a link to a file that is read"
        elif _is_copy(file, namesakes.setdefault((file.name, size), file)):
            spare[file] = "a copy of a file in another folder"
    return spare


def refuse_repeats(files: Iterable[Path]) -> None:
    seen: dict[Path, Path] = {}
    for file in files:
        name = uncompressed_name(file)
        if name in seen:
            raise _read_twice(f"{seen[name]} and {file} are the same part")
        seen[name] = file


def refuse_copies(files: Sequence[Path]) -> None:
    """Documents may be equal, or be named like copies, but not both. Parts may be neither."""
    present = set(files)
    for copy in files:
        name = _COPY_MARK.sub("", copy.name)
        if name == copy.name or (original := copy.parent / name) not in present:
            continue
        if ("(" in copy.name and is_numbered_part(original)) or _is_copy(copy, original):
            raise _read_twice(f"{copy} is a copy of {original}")


def refuse_versions(files: Sequence[Path], survey: Survey) -> None:
    """Refuse one text in two forms. They are known by their first words."""

    @cache
    def opening(file: Path) -> tuple[str, ...]:
        start = next(article_blocks(file, survey.reading), b"")[:_OPENING_BYTES]
        return tuple(re.findall(r"\w+", start.decode(errors="ignore").lower())[:-1])

    for ones, others in _rival_sets(files, survey):
        starts = {opening(file)[:_LEAST_OPENING_WORDS]: file for file in ones[:_FILES_COMPARED]}
        for other in others[:_FILES_COMPARED]:
            one = starts.get(opening(other)[:_LEAST_OPENING_WORDS])
            if one and _begin_alike(opening(one), opening(other)):
                raise _read_twice(
                    f"{one} and {other} begin with the same text",
                    "move one away, or name the files with a glob",
                )


def _rival_sets(files: Sequence[Path], survey: Survey) -> Iterator[tuple[list[Path], list[Path]]]:
    """Two sets of files, of which one may have been made from the other."""
    by_format, by_stem = defaultdict(list), defaultdict(list)
    for file in files:
        by_format[survey.format_of(file).name].append(file)
        by_stem[stem(file)].append(file)
    yield from combinations(by_format.values(), 2)  # documents, and their export
    namesakes = (same for same in by_stem.values() if same[0].parent != same[-1].parent)
    for same in islice(namesakes, _FILES_COMPARED // 10):
        yield same[:1], same[-1:]  # raw/a.txt and clean/a.txt
    if len(files) > 2:
        sizes = {file: size_of(file) for file in files}
        largest = max(sizes, key=sizes.__getitem__)
        if 0.45 <= sizes[largest] / max(sum(sizes.values()), 1) <= 0.55:  # all the others, joined
            yield [largest], [file for file in files if sizes[file] < 0.99 * sizes[largest]]


def _begin_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    shared = min(len(one), len(other))
    return shared >= _LEAST_OPENING_WORDS and one[:shared] == other[:shared]


def _is_copy(copy: Path, original: Path) -> bool:
    return copy != original and size_of(copy) > 0 and filecmp.cmp(copy, original, shallow=False)


def _read_twice(fault: str, way_out: str = "keep one of them") -> WordlabError:
    return WordlabError(f"corpus: {fault}, which would be read twice; {way_out}")
