"""Files that are read one after another, and how they pass to a job on its command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from wordlab.corpus.formats.articles import article_blocks
from wordlab.corpus.formats.reading import DEFAULT_COLUMN, Reading


@dataclass(frozen=True)
class FileList:
    files: Sequence[Path]
    reading: Reading = field(default_factory=Reading)
    cleaned: Collection[Path] = ()  # a dump's parts, whose articles are lines whatever the settings

    def blocks(self) -> Iterator[bytes]:
        """Blocks of whole articles, one a line."""
        return chain.from_iterable(self.streams())

    def streams(self) -> Iterator[Iterator[bytes]]:
        """The blocks of each file apart. A file is opened when its first block is asked for."""
        by_line = replace(self.reading, article="line")
        for file in self.files:
            yield article_blocks(file, by_line if file in self.cleaned else self.reading)

    def arguments(self) -> list[str]:
        def option(name: str, files: Collection[Path]) -> list[str]:
            # With `./`, a name that starts with - or @ is not taken for an option.
            paths = [f"./{file}" if str(file)[0] in "-@" else str(file) for file in files]
            return [name, *paths] if paths else []

        return [
            *([f"--article={self.reading.article}"] if self.reading.article else []),
            f"--text-column={self.reading.text_column}",
            *option("--cleaned", [file for file in self.files if file in self.cleaned]),
            *option("--part", self.files),
        ]

    @classmethod
    def from_arguments(cls, args: Namespace, check_encoding: bool = True) -> FileList:
        reading = Reading(args.article, args.text_column, check_encoding=check_encoding)
        return cls(args.part, reading, set(args.cleaned))


def file_list_parser(description: str | None) -> ArgumentParser:
    """A parser of `FileList.arguments`. `@FILE` stands for the arguments in FILE, one a line."""
    parser = ArgumentParser(description=description, fromfile_prefix_chars="@")
    parser.add_argument("--part", type=Path, nargs="+", required=True, help="its files, in order")
    parser.add_argument("--article", choices=["line", "paragraph", "file"])
    parser.add_argument("--text-column", default=DEFAULT_COLUMN)
    parser.add_argument("--cleaned", type=Path, nargs="+", default=[], help="those from a dump")
    return parser
