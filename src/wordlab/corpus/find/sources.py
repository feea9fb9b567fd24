"""From a `corpus:` value to its files."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from wordlab.corpus.find.copies import refuse_repeats
from wordlab.corpus.find.entries import NAMED, as_entry, one_spelling, short_label
from wordlab.corpus.find.file_list import FileList
from wordlab.corpus.find.listing import NoText, select
from wordlab.corpus.find.origins import Download, SourceFile, file_at, local_file, named_files
from wordlab.corpus.find.survey import Survey, size_of
from wordlab.corpus.formats import TEXT
from wordlab.corpus.formats.names import DATA, course_part
from wordlab.corpus.formats.reading import DEFAULT_COLUMN, Reading
from wordlab.errors import WordlabError
from wordlab.files.naming import AnyPath, digest, slug


@dataclass(frozen=True, eq=False)
class Corpus:
    entries: list[str]  # each in one spelling
    label: str
    files: list[SourceFile]
    left_out: dict[Path, str]  # with the reason
    reading: dict[str, Any]  # `article` and `text_column`, at their defaults if they do not apply

    @cached_property
    def key(self) -> str:
        """Unique, and safe as a folder's name."""
        how = [] if Reading(**self.distinctive_reading) == Reading() else [self.distinctive_reading]
        if len(self.entries) == 1 and self.entries[0] in NAMED and not how:
            return self.label
        return f"{slug(self.label.partition('.')[0])}-{digest(*self.entries, *how)[:8]}"

    @property
    def distinctive_reading(self) -> dict[str, Any]:
        """For names and identities: `article: line` gives the same articles as leaving it out."""
        return self.reading | ({"article": None} if self.reading["article"] == "line" else {})

    @property
    def starter(self) -> bool:
        return self.entries == ["starter"]

    @cached_property
    def is_course(self) -> bool:
        return any(course_part(file.path) is not None for file in self.files)

    @cached_property
    def downloads(self) -> list[Download]:
        return [file.download for file in self.files if file.download]

    @cached_property
    def size(self) -> int | None:
        """Bytes as stored; None before a URL is downloaded."""
        sizes = [
            size_of(file.path) if file.download and file.path.is_file() else file.size
            for file in self.files
        ]
        return None if None in sizes else sum(filter(None, sizes))

    def fetched(self) -> list[Path]:
        """The files, after any download."""
        for one in self.downloads:
            from wordlab.corpus.find.downloading import download

            download(one.source, one.path)
        return [file.path for file in self.files]

    def streams(self, threads: int = 1) -> Iterator[Iterator[bytes]]:
        """Each file's blocks, with no workflow. Only a dump uses several processes."""
        yield from FileList(self.fetched(), Reading(**self.reading, threads=threads)).streams()

    def blocks(self, threads: int = 1) -> Iterator[bytes]:
        """All the articles, one a line."""
        return chain.from_iterable(self.streams(threads))


def resolve(
    value: AnyPath | Sequence[AnyPath] | None,
    settings: Mapping[str, Any] | None = None,
    others: Iterable[AnyPath] = (),
) -> Corpus:
    """Find a corpus's files, and refuse it if a look at them shows that it cannot be read.

    Paths are from the working folder, and nothing is written. `others` are paths that serve
    another purpose, which a folder then leaves out.
    """
    if value is None:
        try:
            return resolve(DATA if DATA.is_dir() else "starter", settings, others)
        except NoText:
            return resolve("starter")
    entries = [*map(as_entry, value if isinstance(value, list | tuple) else [value])]
    if not entries or not all(entry.strip() for entry in entries):
        raise WordlabError("corpus: is empty; give a folder, a file, a glob, a URL or a name")
    settings = settings or {}
    survey = Survey(Reading(settings.get("article"), settings.get("text_column") or DEFAULT_COLUMN))
    in_use = {Path(path).expanduser().resolve() for path in others}
    files: list[SourceFile] = []
    left_out: dict[Path, str] = {}
    for entry in entries:
        if entry in NAMED:
            files += named_files(entry, survey)
        elif re.match(r"\w+://", entry):
            files.append(file_at(entry))
        else:
            selection = select(one_spelling(entry), survey, in_use)
            files += [local_file(path, survey) for path in selection.files]
            left_out |= selection.left_out
    refuse_repeats([file.path for file in files])
    for file in files if left_out else ():
        left_out.pop(file.path, None)  # another entry names it
    label = short_label(entries[0]) + (f" and {len(entries) - 1} more" if entries[1:] else "")
    return Corpus(
        [*map(one_spelling, entries)], label, files, left_out, _as_it_applies(survey, files)
    )


def _as_it_applies(survey: Survey, files: list[SourceFile]) -> dict[str, Any]:
    formats = [file.format for file in files]
    is_open = None in formats
    has_columns = is_open or any(one and one.has_columns for one in formats)
    return {
        "article": survey.reading.article if is_open or TEXT in formats else None,
        "text_column": survey.reading.text_column if has_columns else DEFAULT_COLUMN,
    }
