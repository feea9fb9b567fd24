"""Which of a folder's files are its text, and why the others are left out."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from wordlab.corpus.find.survey import Survey, size_of
from wordlab.corpus.formats import BY_SUFFIX
from wordlab.corpus.formats.chunks import head_of
from wordlab.corpus.formats.names import (
    DOWNLOADS,
    course_part,
    format_suffix,
    is_about_the_data,
    is_never_text,
    series,
    uncompressed_name,
)
from wordlab.corpus.formats.reading import NoColumn, Unreadable
from wordlab.errors import WordlabError
from wordlab.files.owned import STATE_FOLDER

MAX_FILES = 200_000

_TOOL_FOLDERS = ("__pycache__", "__MACOSX", "node_modules")
_UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".aria2")
_IN_USE = "used for something else"
_LONG_CELL = re.compile(rb"[^,;|\t\n]{40}")


@dataclass
class Selection:
    files: list[Path] = field(default_factory=list)
    left_out: dict[Path, str] = field(default_factory=dict)  # with the reason


def select_in(folder: Path, survey: Survey, others: Collection[Path]) -> Selection:
    """`others` are absolute paths that serve another purpose. No file is chosen if none is text."""
    chosen = Selection()
    unread: dict[Path, Unreadable] = {}  # what is left out, and may hold text
    unnamed: list[Path] = []  # text with a suffix that says nothing, such as news.en
    for count, (file, reason) in enumerate(_walk(folder, others)):
        if count == MAX_FILES:
            raise WordlabError(
                f"corpus: {folder} has over {MAX_FILES:,} files, which is the limit; "
                "join the texts into fewer, with one article a line"
            )
        if reason := reason or _why_no_document(file):
            chosen.left_out[file] = reason
            continue
        is_named = format_suffix(file) in ("", *BY_SUFFIX)
        try:
            survey[file]
        except Unreadable as refusal:
            chosen.left_out[file] = refusal.kind
            if refusal.holds_text:
                unread[file] = refusal
        except WordlabError:
            if is_named:
                raise
            chosen.left_out[file] = "not text"
        else:
            (chosen.files if is_named else unnamed).append(file)
    for file in unnamed if chosen.files else ():
        chosen.left_out[file] = "not named .txt"
        unread[file] = Unreadable(f"{file} would be left out, as it is not named .txt")
    chosen.files = chosen.files or unnamed
    if unread:
        _refuse_scraps(folder, chosen.files, unread)
    return chosen


def is_unfinished(file: Path) -> bool:
    """Whether this is a download's temporary file. Without its finished file, that is an error."""
    if file.suffix not in _UNFINISHED:
        return False
    if is_never_text(finished := file.with_suffix("")):
        return True
    # Firefox leaves an empty file under the final name, and aria2 a growing one.
    if file.suffix == ".aria2" or not finished.is_file() or not size_of(finished):
        raise WordlabError(
            f"corpus: {file} is an unfinished download; wait for it, or delete it if it is no "
            "part of the corpus"
        )
    return True


def _why_no_document(file: Path) -> str | None:
    if is_about_the_data(file):
        return "no document, by its name"
    is_pipe = file.exists() and not file.is_file()
    return "not text" if is_unfinished(file) or is_never_text(file) or is_pipe else None


def _refuse_scraps(folder: Path, read: list[Path], unread: dict[Path, Unreadable]) -> None:
    """Leaving files out must not leave a stray note to stand in for the corpus."""
    names = {uncompressed_name(file).with_suffix("").name for file in read}
    numbered = set(map(series, read))
    read_bytes, tables, documents = sum(map(size_of, read)), [], []
    for file, refusal in unread.items():
        if not isinstance(refusal, NoColumn):
            documents += [file] * names.isdisjoint({file.stem, file.name})  # else converted
        elif not read or series(file) in numbered:
            raise refusal
        elif size_of(file) > 20 * read_bytes or _LONG_CELL.search(head_of(file)):
            tables.append(file)
    if not read:
        raise unread[max(documents, key=size_of)]
    is_heavier = len(documents) >= len(read) and sum(map(size_of, documents)) > 4 * read_bytes
    if sum(map(size_of, tables)) > read_bytes / 2:
        documents = tables
    elif not is_heavier and len(documents) <= 10 * len(read):
        return
    raise WordlabError(
        f"corpus: much of the text in {folder} would not be read. "
        f"{unread[max(documents, key=size_of)]}. Or name the files that you mean, with a list or "
        f'a glob such as "{folder}/**/*.txt"'
    )


def _walk(folder: Path, others: Collection[Path]) -> Iterator[tuple[Path, str | None]]:
    """Yield each file with None, and each file or subfolder to leave out with the reason."""
    in_use = set(map(str, others))
    seen = set()  # links can make a loop
    for place, subfolders, names in os.walk(folder, onerror=_refuse_folder, followlinks=True):
        here, real = Path(place), os.path.realpath(place)
        if real in seen:
            subfolders.clear()
            continue
        seen.add(real)
        has_course = any(course_part(here / name) is not None for name in names if "_" in name)
        shown = (here / name for name in sorted(subfolders) if not _is_hidden(here / name))
        reasons = {one: _why_not_enter(one, in_use, has_course) for one in shown}
        yield from ((one, reason) for one, reason in reasons.items() if reason)
        subfolders[:] = [one.name for one, reason in reasons.items() if not reason]
        for name in sorted(names):
            if not name.startswith((".", "~$")):  # Office's lock files
                yield here / name, _IN_USE if f"{real}/{name}" in in_use else None


def _is_hidden(folder: Path) -> bool:
    """wordlab's own downloads and results go unnamed too, or a run would change its account."""
    is_ours = (folder / STATE_FOLDER).is_dir() or folder.resolve() == DOWNLOADS.resolve()
    return is_ours or folder.name.startswith(".") or folder.name in _TOOL_FOLDERS


def _why_not_enter(folder: Path, in_use: Collection[str], beside_course: bool) -> str | None:
    if os.path.realpath(folder) in in_use:
        return _IN_USE
    if (folder / "pyvenv.cfg").is_file():
        return "a Python environment"
    if folder.name in ("blobs", "refs") and folder.with_name("snapshots").is_dir():
        return "Hugging Face's store for the files in snapshots/"
    return "a folder beside the course's parts" if beside_course else None


def _refuse_folder(error: OSError) -> None:
    raise WordlabError(f"corpus: {error.filename}: {error.strerror}") from error
