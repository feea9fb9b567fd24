"""`wordlab compare` and `wordlab passages`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from wordlab.commands import AddCommand, corpora_and_settings, positive
from wordlab.errors import WordlabError

if TYPE_CHECKING:
    from wordlab.comparison.study import Study

_COMPARE = "compare speeches.csv --by party"
_PASSAGES = "passages speeches.csv --word freedom"


def add_commands(command: AddCommand) -> None:
    compare = command("compare", "find the words that groups of texts use differently", _compare)
    compare.usage = (
        "%(prog)s CORPUS... --by COLUMN [--word WORD...] [options] [SETTING=VALUE...]\n"
        "       %(prog)s VECTORS VECTORS [-n N] [--json]"
    )
    compare.epilog = "Without --by, it lists the words that moved most between two vector files."
    _add_options(compare, "words to list", 30, "answer for these words alone")
    passages = command("passages", "show a word in use, in each group of texts", _passages)
    passages.usage = "%(prog)s CORPUS... --word WORD... [--by COLUMN] [options] [SETTING=VALUE...]"
    _add_options(passages, "passages for each group", 5, "the words to show")


def _add_options(parser: argparse.ArgumentParser, counted: str, count: int, words: str) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="CORPUS... SETTING=VALUE...",
        help="files, folders, globs or URLs; and settings such as text_column=body or phrases=true",
    )
    add("--by", metavar="COLUMN", help="what groups the documents: a column, file or folder")
    add("--edges", nargs="+", default=[], metavar="NUMBER", help="divide the column into ranges")
    add("--together", metavar="COLUMN", help="rows that agree in it are one document, as: author")
    add("--word", nargs="+", action="extend", default=[], help=words)
    add("-n", "--count", type=positive, default=count, metavar="N", help=f"{counted} ({count})")
    add("--json", action="store_true", help="print JSON")
    add("--threads", type=positive, metavar="N", help="default: all cores")
    add("-q", "--quiet", action="store_true", help="show no progress")


def _compare(options: argparse.Namespace) -> None:
    if options.by is None:
        _compare_vectors(options)
        return
    import numpy as np

    from wordlab.comparison.plain_text import comparison_text
    from wordlab.terminal.progress import quietly

    with quietly(options.quiet):
        study = _study(options, _COMPARE, for_verdicts=True)
        verdicts = study.verdicts()
    listed = np.arange(0 if study.named else min(options.count, len(verdicts.p)))
    found = study.comparison(options.by, verdicts, listed)
    print(json.dumps(found.to_json(), indent=2) if options.json else comparison_text(found))


def _passages(options: argparse.Namespace) -> None:
    from wordlab.comparison.plain_text import passages_text
    from wordlab.terminal.progress import quietly

    with quietly(options.quiet):
        study = _study(options, _PASSAGES, for_verdicts=False)
    found = {word: study.passages(word, options.count) for word in study.named}
    absent = [f"{word!r} {study.why_absent(word)}" for word in found if not found[word]]
    if len(absent) == len(found):
        raise WordlabError(f"{study.collection.name}: {'. '.join(absent)}")
    for remark in absent + study.collection.notes:
        print(f"wordlab: {remark}", file=sys.stderr)
    if options.json:
        rows = [
            {"word": word, "group": group, **vars(passage)}
            for word, groups in found.items()
            for group, passages in groups.items()
            for passage in passages
        ]
        print(json.dumps({"passages": rows}, indent=2))
    else:
        texts = (passages_text(word, study.counts(word), found[word]) for word in found)
        print("\n\n".join(filter(None, texts)))


def _study(options: argparse.Namespace, example: str, for_verdicts: bool) -> Study:
    from wordlab.api.one_model import prepare
    from wordlab.api.studies import collection_of, study_of
    from wordlab.corpus.find.sources import Corpus

    # A setting may follow a list of words or edges, where argparse takes it for one more.
    strays = [one for one in options.word + options.edges if "=" in one.strip("=")]
    words = [one for one in options.word if one not in strays]
    edges = [one for one in options.edges if one not in strays]
    if not (for_verdicts or words):
        raise WordlabError(f"name a word, as in: wordlab {example}")
    corpora, settings = corpora_and_settings(options.inputs + strays, example)
    training = prepare({"threads": options.threads, **settings}, lambda: corpora)
    assert isinstance(training.source, Corpus)
    share = training.settings["ratio"]
    collection = collection_of(training.source, options.by, edges, options.together, share)
    if for_verdicts:
        collection.require_two_groups()
    return study_of(collection, training, words)


def _compare_vectors(options: argparse.Namespace) -> None:
    from dataclasses import asdict

    from wordlab.comparison.changes import NO_FREQUENCIES, compare_sources
    from wordlab.comparison.plain_text import leads_text

    advice = f"to compare texts, say what groups them, as in: wordlab {_COMPARE}"
    if len(options.inputs) != 2 or options.word or options.edges or options.together:
        raise WordlabError(f"without --by, give two vector files and only -n or --json; {advice}")
    a, b = map(Path, options.inputs)
    try:
        leads = compare_sources(a, b, options.count)
    except WordlabError as error:
        if not (a.exists() and b.exists()) or ".bin" in a.suffixes or ".vec" in a.suffixes:
            raise
        raise WordlabError(f"{error}. If these are texts, add --by file") from error
    if not leads.by_frequency:
        print(f"wordlab: {NO_FREQUENCIES}", file=sys.stderr)
    print(json.dumps(asdict(leads), indent=2) if options.json else leads_text(leads, a, b))
