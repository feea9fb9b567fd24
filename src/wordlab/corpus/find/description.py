"""What a run says of its corpora, in the terminal and in the report."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from wordlab.corpus.find.entries import label_of
from wordlab.corpus.find.origins import SourceFile
from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.formats import TEXT
from wordlab.corpus.formats.names import names_of
from wordlab.corpus.formats.reading import NO_HEADER


def describe(corpus: Corpus) -> list[str]:
    """Which files are read and how, then a line for each reason to leave others out."""
    kinds = Counter(
        (file.format.name if file.format else "", _how(file, corpus)) for file in corpus.files
    )
    read = [
        f"{count:,} {kind + ' ' if kind else ''}file{'s' * (count > 1)}{how}"
        for (kind, how), count in kinds.items()
    ]
    folders = len({file.path.parent for file in corpus.files if not file.download})
    place = f", from {folders:,} folders" * (folders > 1)
    size = "" if corpus.size is None else f", {_size(corpus.size)}"
    left_out = defaultdict(list)
    for path, reason in corpus.left_out.items():
        left_out[reason].append(path)
    return [
        f"Corpus {corpus.label}: {' and '.join(read)}{place}{size}.",
        *(f"Left out ({reason}): {names_of(paths)}." for reason, paths in left_out.items()),
    ]


def labels(corpora: Iterable[Corpus]) -> dict[str, str]:
    """A label for each corpus's key: the shortest that no other corpus has."""
    options = {corpus.key: _possible_labels(corpus) for corpus in corpora}
    takers = Counter(label for own in options.values() for label in set(own))
    return {key: next(one for one in own if takers[one] == 1) for key, own in options.items()}


def _possible_labels(corpus: Corpus) -> list[str]:
    deepest = max(len(Path(entry).parts) for entry in corpus.entries)
    longer = [
        " + ".join(label_of(entry, depth) for entry in corpus.entries)
        for depth in range(1, deepest + 1)
    ]
    reading = corpus.reading
    how = f"by {reading['article']}" if reading["article"] else f"column {reading['text_column']}"
    if not reading["article"] and not any(f.format and f.format.has_columns for f in corpus.files):
        how = "by line"
    whole = " + ".join(corpus.entries)
    return [corpus.label, *longer, whole, f"{corpus.label} ({how})", f"{whole} ({corpus.key})"]


def _how(file: SourceFile, corpus: Corpus) -> str:
    if not file.format:
        return " from the web"
    if file.format is TEXT:
        return f" (each {corpus.reading['article'] or 'line'} an article)"
    if file.format.has_columns and corpus.reading["text_column"] == NO_HEADER:
        return " (each row an article)"
    return f" (column {corpus.reading['text_column']!r})" if file.format.has_columns else ""


def _size(size: int) -> str:
    for unit, name in ((10**9, "GB"), (10**6, "MB")):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{-(-size // 1000)} kB"
