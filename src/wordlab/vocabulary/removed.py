"""Which filter took each word that is not in a sample's vocabulary."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wordlab.corpus.tokens.strings import Mask, Strings
from wordlab.corpus.tokens.workers import Workers
from wordlab.files.store import Store
from wordlab.vocabulary.filters import apply_token_rule
from wordlab.vocabulary.folding import fold
from wordlab.vocabulary.phrases import DELIMITER
from wordlab.vocabulary.stages import REMOVED_FILE

_HEADING = ": "  # no word holds a space


def write_removed(
    store: Store,
    settings: Mapping[str, Any],
    table: Strings,
    missing: Mask,
    reasons: Mapping[str, Mask],
    workers: Workers,
) -> None:
    """List each missing word of `table` under the first reason that holds for it.

    The first line has the token rule, and `phrases` if they are joined. Each reason is a heading.
    """
    with store.writing(REMOVED_FILE) as file:
        file.write(
            f"{settings['tokens']}{' phrases' if settings.get('phrases') else ''}\n".encode()
        )
        for reason, holds in reasons.items():
            file.write(f"{_HEADING}{reason}\n".encode())
            file.writelines(workers.each(Strings.lines, table[missing & holds].slices()))
            missing = missing & ~holds


def why_removed(folder: Path, words: Iterable[str]) -> dict[str, str]:
    """The reason why each of these words, in any case, is outside the vocabulary.

    It is token_rule, stopword, lemmatized, phrases, min_count, max_final_vocab, or absent.
    """
    words = list(words)
    wanted = {*map(fold, words)}
    found = {}
    with (folder / REMOVED_FILE).open(encoding="utf-8", newline="\n") as file:
        (rule, *phrases), reason = file.readline().split(), ""
        while lines := file.read(1 << 20) + file.readline():
            for number, group in enumerate(f"\n{lines}".split(f"\n{_HEADING}")):
                if number:
                    reason, _, group = group.partition("\n")
                found.update(dict.fromkeys(wanted.intersection(fold(group).split("\n")), reason))
    for word in wanted - found.keys():
        spellings = [[word], word.split(DELIMITER)] if phrases else [[word]]
        if not any(apply_token_rule(rule, " ".join(one)).split() == one for one in spellings):
            found[word] = "token_rule"
    return {word: found.get(fold(word), "absent") for word in words}
