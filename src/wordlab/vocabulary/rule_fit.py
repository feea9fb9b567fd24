"""How well a token rule fits a text: the scripts that it cannot read, and the words it loses."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import Interner
from wordlab.corpus.tokens.sampling import line_bounds
from wordlab.errors import WordlabError
from wordlab.vocabulary.filters import LOSSY_RULES, apply_token_rule
from wordlab.vocabulary.lexicon import Lexicon, StringWords
from wordlab.vocabulary.string_lines import commonest, count_bytes, select, slices
from wordlab.vocabulary.strings import SampledStrings

MAX_FOREIGN_SHARE = 1 / 3
# Of a text's bytes. An English article may quote some Chinese.
MAX_UNSEGMENTED_SHARE = 0.1
LOSSES_LISTED = 10


def _bytes_among(*values: int) -> NDArray[np.bool_]:
    return np.isin(np.arange(256), values)


_ASCII_LETTER = _bytes_among(*range(0x41, 0x5B), *range(0x61, 0x7B))
_OTHER_IN_A_WORD = _bytes_among(*b"0123456789_", *range(0x80, 0x100))
# First bytes of UTF-8 beyond ASCII, less those of typeset punctuation, symbols and emoji.
_BEGINS_FOREIGN_LETTER = _bytes_among(*range(0xC3, 0xE2), *range(0xE3, 0xEE))
_MAY_BEGIN_UNSPACED = _bytes_among(0xE0, 0xE1, *range(0xE3, 0xEA))

# Line-breaking class SA is Thai, Lao, Khmer, Burmese and their kin.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Line_Break=SA}]"
# Runs that are longer than nearly any word. Katakana spells long loanwords, so it is not counted.
_CLAUSE = r"(?:[\p{Han}\p{Hiragana}][\p{Katakana}\u30fc]*+){5,}+|(?:\p{Line_Break=SA}\p{M}*+){12,}+"
_WHOLE = "."  # stands for a word that the rule keeps


def refuse_unsegmented(sample: SampledStrings, rule: str, corpus: str) -> None:
    """Refuse text whose script puts no space between words, unless a segmenter has added them."""
    if rule not in ("words", *LOSSY_RULES) or sample.table.isascii():
        return
    suspects = count_bytes(sample.table, _MAY_BEGIN_UNSPACED) > 0
    strings, counts = select(sample.table, suspects), sample.counts[suspects]
    allowed = MAX_UNSEGMENTED_SHARE * (sample.counts @ _line_bytes(sample.table))
    if counts @ _line_bytes(strings) <= allowed:
        return
    in_clauses = counts @ _matched_bytes(strings, _CLAUSE)
    if in_clauses > allowed and 2 * in_clauses > counts @ _matched_bytes(strings, f"{_UNSPACED}+"):
        raise WordlabError(
            f"{corpus}: the text has no spaces between its words, so `tokens: {rule}` would not "
            "find them. Segment it first (jieba does Chinese, fugashi Japanese, and PyThaiNLP "
            "Thai), and use `tokens: words`. If it is segmented, set `tokens: whitespace`"
        )


def refuse_other_script(sample: SampledStrings, lexicon: Lexicon, rule: str, corpus: str) -> None:
    if rule not in LOSSY_RULES or sample.table.isascii():
        return
    kept_bytes = lexicon.split.sums(_line_bytes(lexicon.table))
    foreign = count_bytes(sample.table, _BEGINS_FOREIGN_LETTER) > 0
    dropped = sample.counts @ (foreign * (_line_bytes(sample.table) - kept_bytes))
    total = dropped + sample.counts @ kept_bytes
    if dropped > MAX_FOREIGN_SHARE * total:
        raise WordlabError(
            f"{corpus}: `tokens: {rule}` would drop {dropped / total:.0%} of the text, which is "
            "in another script; set `tokens: words`, or `tokens: whitespace` to keep case and "
            "punctuation too"
        )


def losses(sample: SampledStrings, lexicon: Lexicon, rule: str) -> dict[str, Any]:
    """Of the words that `tokens: words` finds, those that this rule drops or cuts."""
    if rule not in LOSSY_RULES:
        return {"lost_share": 0.0, "commonest_losses": []}
    # Most strings are ASCII letters that are all kept, perhaps with punctuation.
    kept_bytes = lexicon.split.sums(_line_bytes(lexicon.table))
    suspects = kept_bytes != count_bytes(sample.table, _ASCII_LETTER)
    suspects |= count_bytes(sample.table, _OTHER_IN_A_WORD) > 0
    interner = Interner()
    [whole] = interner.intern(_WHOLE.encode())
    split = StringWords(select(sample.table, suspects), partial(_lost_words, rule), interner)
    counts = split.word_counts(sample.counts[suspects], len(interner))
    total = counts.sum() + sample.counts @ (lexicon.split.lengths * ~suspects)
    counts[whole] = 0
    return {
        "lost_share": float(counts.sum() / max(total, 1)),
        "commonest_losses": commonest(interner.strings(), counts, LOSSES_LISTED),
    }


def _lost_words(rule: str, lines: str) -> str:
    found, ruled = (apply_token_rule(one, lines).split("\n") for one in ("words", rule))
    return "\n".join(
        " ".join([_WHOLE if word in kept else word for word in words.split()])
        for words, kept in zip(found, map(set, map(str.split, ruled)), strict=True)
    )


def _line_bytes(table: bytes) -> NDArray[np.int64]:
    return np.diff(line_bounds(table)) - 1


def _matched_bytes(table: bytes, pattern: str) -> NDArray[np.int64]:
    import regex

    rests = [_line_bytes(regex.sub(pattern, "", one.decode()).encode()) for one in slices(table)]
    return _line_bytes(table) - np.concatenate(rests)
