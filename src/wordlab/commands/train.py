"""`wordlab train`."""

import argparse
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from wordlab.commands import AddCommand, corpora_and_settings, positive
from wordlab.errors import WordlabError


def add_commands(command: AddCommand) -> None:
    train = command("train", "train one model, with no workflow and no results/", _train)
    train.usage = "%(prog)s CORPUS... -o FILE [SETTING=VALUE...] [--threads N] [--quiet]"
    train.add_argument(
        "words",
        nargs="+",
        metavar="CORPUS... SETTING=VALUE...",
        help="files, folders, globs or URLs; and settings with their names in a config, such as "
        "method=positional vector_size=300 min_count=2 text_column=body; "
        "start=FILE goes on from the vectors in a file",
    )
    train.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="where to save: .bin for word2vec's binary format, .vec for text, and .gz to compress",
    )
    train.add_argument("--threads", type=positive, metavar="N", help="default: all cores")
    train.add_argument("-q", "--quiet", action="store_true", help="show no progress")


def _train(options: argparse.Namespace) -> None:
    from dataclasses import replace

    from wordlab.api.one_model import prepare, stop_word_files
    from wordlab.corpus.find.sources import Corpus
    from wordlab.terminal.progress import quietly, tell

    corpora, settings = corpora_and_settings(options.words, "train texts.csv -o vectors.bin")
    training = prepare({"threads": options.threads, **settings}, lambda: corpora)
    assert isinstance(training.source, Corpus)
    output = options.output.expanduser()
    inputs = [file.path for file in training.source.files]
    inputs += [Path(settings["start"]).expanduser()] if training.start else []
    _check_output(output, inputs + stop_word_files(training.settings))
    with quietly(options.quiet):
        try:
            vectors = replace(training, processes=training.threads).train()
        except KeyboardInterrupt:
            # Python would wait for a thread that is compiling. Nothing is left to clear up.
            sys.stderr.flush()
            os._exit(130)
        vectors.save(output)
        tell(f"Saved {len(vectors):,} words in {vectors.dimensions} dimensions to {output}")


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse now what would fail, or destroy a file, after the training."""
    from wordlab.vectors.writing import check_target

    if output.exists() and any(one.exists() and output.samefile(one) for one in inputs):
        raise WordlabError(f"{output}: is an input; name another file for -o")
    check_target(output)
    if output.exists() and output.stat().st_size and not _holds_vectors(output):
        raise WordlabError(
            f"{output}: exists, and is not a vector file; name another for -o, or delete it"
        )
    folder = next(parent for parent in output.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise WordlabError(f"{output}: cannot be written, as {folder} is not a folder to write in")


def _holds_vectors(path: Path) -> bool:
    """Whether it begins as a saved model does: two sizes, then binary or a row of that width."""
    from wordlab.files.streams import open_bytes

    with open_bytes(path) as file:
        header = re.fullmatch(rb"\d+ (\d+)\n", file.readline(100))
        row = file.readline(1 << 20)
    return bool(header and (".bin" in path.suffixes or len(row.split()) == int(header[1]) + 1))
