"""Which of a folder's files are its text, and why the others are left out."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from wordlab.corpus.find.copies import refuse_versions, spare_copies
from wordlab.corpus.find.series import UNFINISHED, refuse_unfinished
from wordlab.corpus.find.survey import Survey, size_of
from wordlab.corpus.find.walking import walk
from wordlab.corpus.formats import DUMP, TEXT
from wordlab.corpus.formats.chunks import head_of
from wordlab.corpus.formats.names import (
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    TEXT_SUFFIXES,
    family,
    format_suffix,
    is_about_the_data,
    is_never_text,
    stem,
)
from wordlab.corpus.formats.reading import NoTextColumn, Unreadable
from wordlab.errors import WordlabError

MAX_FILES = 200_000

_FORMAT_SUFFIXES = (*TEXT_SUFFIXES, *JSON_SUFFIXES, *TABLE_SUFFIXES, ".parquet")
_SUPPORTED = ("", *_FORMAT_SUFFIXES)


@dataclass
class Selection:
    files: list[Path] = field(default_factory=list)
    left_out: dict[Path, str] = field(default_factory=dict)  # with the reason


def select_in(folder: Path, survey: Survey, others: Collection[Path]) -> Selection:
    """`others` are absolute paths that serve another purpose. No file is chosen if none is text."""
    return _Sorter(survey).sort(folder, others)


class _Sorter:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.read: list[Path] = []
        self.left_out: dict[Path, str] = {}
        self.reserves: list[Path] = []  # read only if nothing else is
        self.unread: dict[Path, WordlabError] = {}  # text that is left out, and the refusal of it
        self.tables: dict[Path, WordlabError] = {}  # those that lack the column of text

    def sort(self, folder: Path, others: Collection[Path]) -> Selection:
        about = []
        for count, (file, reason) in enumerate(walk(folder, others)):
            if count == MAX_FILES:
                raise WordlabError(
                    f"corpus: {folder} has over {MAX_FILES:,} files, which is the limit; "
                    "join the texts into fewer, with one article a line"
                )
            if reason:
                self.left_out[file] = reason
            elif is_about_the_data(file):
                self.left_out[file] = "no document, by its name"
                about.append(file)
            else:
                self._place(file)
        if not self.read and not self.reserves and not self.unread:
            # Beside recordings or pictures, the metadata holds their text.
            for file in about:
                if file.name.lower().startswith("meta") and format_suffix(file) != ".txt":
                    self._place(file)
        if not self.read:
            self.read = self.reserves
        for file in self.read:
            self.left_out.pop(file, None)
            self.unread.pop(file, None)
        self.left_out |= spare_copies(self.read)
        self.read = [file for file in self.read if file not in self.left_out]
        self._refuse_unread_text(folder)
        self._refuse_unread_tables()
        refuse_versions(self.read, self.survey)
        return Selection(self.read, self.left_out)

    def _place(self, file: Path) -> None:
        suffix = format_suffix(file)
        if file.suffix in UNFINISHED:
            finished = format_suffix(file.with_suffix(""))
            if finished in _SUPPORTED and (finished or file.suffix != ".tmp"):
                refuse_unfinished([file])
            self.left_out[file] = "a temporary file"
        elif is_never_text(file) or (file.exists() and not file.is_file()):
            self.left_out[file] = "not text"
        else:
            try:
                self._place_by_content(file, suffix)
            except WordlabError:
                if suffix in _SUPPORTED:
                    raise
                self.left_out[file] = "not text"

    def _place_by_content(self, file: Path, suffix: str) -> None:
        try:
            found = self.survey.format_of(file)
        except Unreadable as refusal:
            # A .txt file that is UTF-16 or a web page is a document gone wrong, not another kind.
            if refusal.is_damage and suffix in _FORMAT_SUFFIXES:
                raise
            self.left_out[file] = refusal.kind
            if isinstance(refusal, NoTextColumn):
                self.tables[file] = refusal
            if refusal.holds_text:
                self.unread[file] = refusal
            return
        if found is TEXT and suffix in TABLE_SUFFIXES:
            self._reserve(file, "a table with no header row")
        elif found is TEXT and suffix not in TEXT_SUFFIXES and b"\0" in head_of(file):
            self.left_out[file] = "not text"
        elif found is TEXT and suffix not in _SUPPORTED:
            self._reserve(file, "not named .txt")
        elif found is DUMP:  # text beside a dump was most likely made from it
            self._reserve(file, "a dump beside other text")
        else:
            self.read.append(file)

    def _reserve(self, file: Path, reason: str) -> None:
        self.reserves.append(file)
        self.left_out[file] = reason
        self.unread[file] = WordlabError(f"{file} would be left out as {reason}")

    def _refuse_unread_text(self, folder: Path) -> None:
        """Leaving files out must not leave a stray note to stand in for the corpus."""
        converted = {stem(file) for file in self.read} if self.unread else set()
        unread = [file for file in self.unread if stem(file) not in converted]
        if not unread:
            return
        read_bytes = sum(map(size_of, self.read))
        tables = [file for file in unread if file in self.tables]
        if sum(map(size_of, tables)) > read_bytes / 2:
            unread = tables
        elif len(unread) < len(self.read) or sum(map(size_of, unread)) <= 4 * read_bytes:
            return
        refusal = self.unread[max(unread, key=size_of)]
        if not self.read:
            raise refusal
        raise WordlabError(
            f"corpus: much of the text in {folder} would not be read. {refusal}. Or name the "
            f'files that you mean, with a list or a glob such as "{folder}/**/*.txt"'
        )

    def _refuse_unread_tables(self) -> None:
        """A table is no metadata if it stands alone, or is one of a series that is read."""
        families = {family(file) for file in self.read} if self.tables else set()
        for table in sorted(self.tables, key=size_of, reverse=True):
            if not self.read or family(table) in families:
                raise self.tables[table]
