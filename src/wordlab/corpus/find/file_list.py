"""Files that are read one after another, and how they pass to a job on its command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordlab.corpus.find.survey import check_texts
from wordlab.corpus.formats import TEXT, format_of
from wordlab.corpus.formats.articles import article_blocks
from wordlab.corpus.formats.reading import DEFAULT_COLUMN, Reading


@dataclass(frozen=True)
class FileList:
    files: Sequence[Path]
    reading: Reading = field(default_factory=Reading)
    downloaded: Collection[Path] = ()  # not yet surveyed
    cleaned: Collection[Path] = ()  # a dump's parts, whose articles are lines whatever the settings

    def blocks(self) -> Iterator[bytes]:
        """Blocks of whole articles, one a line."""
        for file in self.files:
            if file in self.cleaned:
                yield from article_blocks(file, replace(self.reading, article="line"), TEXT)
                continue
            found = format_of(file, self.reading)
            if file in self.downloaded and found is TEXT:
                check_texts([file], self.reading)
            yield from article_blocks(file, self.reading, found)

    def arguments(self) -> list[str]:
        def option(name: str, files: Collection[Path]) -> list[str]:
            # With `./`, a name that starts with - or @ is not taken for an option.
            paths = [f"./{file}" if str(file)[0] in "-@" else str(file) for file in files]
            return [name, *paths] if paths else []

        return [
            *([f"--article={self.reading.article}"] if self.reading.article else []),
            f"--text-column={self.reading.text_column}",
            *option("--downloaded", [file for file in self.files if file in self.downloaded]),
            *option("--cleaned", [file for file in self.files if file in self.cleaned]),
            *option("--part", self.files),
        ]

    @classmethod
    def from_arguments(cls, args: Namespace, check_encoding: bool = True) -> FileList:
        reading = Reading(args.article, args.text_column, check_encoding=check_encoding)
        return cls(args.part, reading, set(args.downloaded), set(args.cleaned))


def file_list_parser(description: str | None) -> ArgumentParser:
    """A parser of `FileList.arguments`. `@FILE` stands for the arguments in FILE, one a line."""
    parser = ArgumentParser(description=description, fromfile_prefix_chars="@")
    parser.add_argument("--part", type=Path, nargs="+", required=True, help="its files, in order")
    parser.add_argument("--article", choices=["line", "paragraph", "file"])
    parser.add_argument("--text-column", default=DEFAULT_COLUMN)
    parser.add_argument("--downloaded", type=Path, nargs="+", default=[], help="those of them")
    parser.add_argument("--cleaned", type=Path, nargs="+", default=[], help="those from a dump")
    return parser
