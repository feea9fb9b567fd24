"""The files that a path, a folder or a glob stands for."""

import glob
import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from wordlab.corpus.find.copies import copies_among
from wordlab.corpus.find.folders import MAX_FILES, Selection, is_unfinished, select_in
from wordlab.corpus.find.gaps import refuse_gaps
from wordlab.corpus.find.survey import Survey
from wordlab.corpus.formats.names import is_about_the_data, names_of, uncompressed_name
from wordlab.errors import WordlabError

_NUMBER = re.compile(r"([0-9]+)")


class NoText(WordlabError):
    """A folder holds no text at all, readable or not."""


def select(pattern: str, survey: Survey, others: Collection[Path] = ()) -> Selection:
    """The files of one `corpus:` entry, with part 2 before part 10."""
    path = Path(pattern).expanduser()
    if path.is_file():
        return Selection([path])
    selection = select_in(path, survey, others) if path.is_dir() else _matches(pattern)
    if not selection.files:
        left = [*selection.left_out]
        raise NoText(
            f"corpus: {pattern} holds no text"
            + (f", only {names_of(left)}; to read such files, give their path" if left else "")
        )
    selection.files.sort(key=_natural_order)
    if path.is_dir() or "[" not in pattern:  # brackets pick parts on purpose
        refuse_gaps(selection.files)
    selection.left_out |= dict.fromkeys(copies_among(selection.files), "a copy of another file")
    selection.files = [file for file in selection.files if file not in selection.left_out]
    return selection


def _matches(pattern: str) -> Selection:
    path = Path(pattern).expanduser()
    found = glob.iglob(str(path), recursive=True)  # noqa: PTH207
    matches = [*map(Path, islice(found, MAX_FILES + 1))]
    if len(matches) > MAX_FILES:
        raise WordlabError(
            f"corpus: {pattern} matches over {MAX_FILES:,} files, which is the limit"
        )
    files = [file for file in matches if file.is_file() and not is_unfinished(file)]
    folders = [] if "**" in pattern else sorted(filter(Path.is_dir, {*matches} - {*files}))
    if folders and all(map(is_about_the_data, files)):
        raise WordlabError(
            f"corpus: {pattern} matches folders, such as {folders[0]}, and a glob reads only "
            f'files; name a folder, or give "{pattern}/*"'
        )
    if not files:
        fault = "matches no file" if re.search(r"[*?]", pattern) else "does not exist"
        if path.exists():
            fault = "is a pipe or a device; save the text to a file"
        raise WordlabError(f"corpus: {pattern} {fault}")
    return Selection(files, dict.fromkeys(folders, "a folder, which a glob does not enter"))


def _natural_order(file: Path) -> tuple[list[str | int], str]:
    pieces = _NUMBER.split(str(uncompressed_name(file)))
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], str(file)
