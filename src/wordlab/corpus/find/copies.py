"""Text that would be read twice."""

import filecmp
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from wordlab.corpus.find.survey import size_of
from wordlab.corpus.formats.chunks import head_of
from wordlab.corpus.formats.names import series, uncompressed_name
from wordlab.errors import WordlabError


def copies_among(files: Sequence[Path]) -> list[Path]:
    """Of files with equal bytes, all but the shortest path. Numbered answers may be equal."""
    sizes = {file: size_of(file) for file in files}
    of_size = Counter(sizes.values())
    suspects = (file for file, size in sizes.items() if size and of_size[size] > 1)
    originals: dict[tuple[int, int], Path] = {}
    copies = []
    for file in sorted(suspects, key=lambda file: (len(file.parts), len(file.name))):
        first = originals.setdefault((sizes[file], hash(head_of(file))), file)
        is_sibling = file.parent == first.parent and series(file) == series(first)
        if not is_sibling and (file.samefile(first) or filecmp.cmp(file, first, shallow=False)):
            copies.append(file)
    return copies


def refuse_repeats(files: Iterable[Path]) -> None:
    """A file that is named twice, or that lies beside its own unpacked bytes."""
    seen: dict[Path, Path] = {}
    for file in files:
        first = seen.get(name := uncompressed_name(file))
        if first and (first == file or head_of(first) == head_of(file)):
            raise WordlabError(
                f"corpus: {first} and {file} are the same part, which would be read twice; "
                "keep one of them"
            )
        seen[name] = file
