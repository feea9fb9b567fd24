"""How well the filters fit a text: the words that a rule loses, and lists for another language."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import Interner
from wordlab.corpus.tokens.segmenting import UNSPACED_LETTER
from wordlab.corpus.tokens.strings import Strings
from wordlab.errors import WordlabError
from wordlab.vocabulary.filters import LOSSY_RULES
from wordlab.vocabulary.folding import fold
from wordlab.vocabulary.lexicon import Lexicon, StringWords
from wordlab.vocabulary.strings import SampledStrings

MAX_FOREIGN_SHARE = 1 / 3
LOSSES_LISTED = 10
WORDS_LOOKED_UP = 200

_PUNCTUATION = r"[!-/:-@\[-^`{-~]"
_LOSES_NOTHING = f"^(([a-zA-Z]{{2,15}})?({_PUNCTUATION}|$))*$"


def losses(sample: SampledStrings, lexicon: Lexicon, rule: str, corpus: str) -> dict[str, Any]:
    """Of the words that `tokens: words` finds, those that this rule drops or cuts.

    It is an error if much of the text is lost for its script.
    """
    if rule not in LOSSY_RULES:
        return {"lost_share": 0.0, "commonest_losses": []}
    matches = sample.workers.each(lambda some: some.match(_LOSES_NOTHING), sample.table.slices())
    intact = np.concatenate(list(matches))
    interner = Interner(sample.workers)
    [ids] = interner.intern([sample.table[~intact]])
    strings, counts = interner.strings(), np.zeros(len(interner), np.int64)
    counts[ids] = sample.counts[~intact]
    found, kept = (StringWords(strings, one, interner) for one in ("words", rule))
    words, counts = interner.strings(), counts.repeat(found.lengths)
    lost = ~np.isin(_in_their_strings(found), _in_their_strings(kept))

    # These rules do not segment, so they would take a clause of Chinese for a word.
    foreign = (lost & ~words.are_ascii()[found.words]) | words.match(UNSPACED_LETTER)[found.words]
    sizes = counts * words.sizes()[found.words]
    total = sizes.sum() + sample.counts @ (sample.table.sizes() * intact)
    if (dropped := sizes @ foreign) > MAX_FOREIGN_SHARE * total:
        raise WordlabError(
            f"{corpus}: `tokens: {rule}` would lose {dropped / total:.0%} of the text, which is "
            "in another script; set `tokens: words`, or `tokens: whitespace` to keep case and "
            "punctuation too"
        )
    lost_counts = np.bincount(found.words, counts * lost, len(words)).astype(np.int64)
    return {
        "lost_share": float(
            lost_counts.sum()
            / max(counts.sum() + sample.counts @ (lexicon.split.lengths * intact), 1)
        ),
        "commonest_losses": words.commonest(lost_counts, LOSSES_LISTED),
    }


def refuse_english_lists(
    words: Strings, counts: NDArray[np.int64], settings: Mapping[str, Any], corpus: str
) -> None:
    """`stopwords: remove` and `lemmatize: true` name no language, and know only English."""
    if settings["stopwords"] == "remove":
        setting, remedy = "stopwords: remove", "set `stopwords` to a file of its own stop words"
    elif settings.get("lemmatize") is True:
        setting, remedy = "lemmatize: true", "give its language's code, as in `lemmatize: de`"
    else:
        return
    common = [fold(word) for word, _ in words.commonest(counts, WORDS_LOOKED_UP) if word.isalpha()]
    if "the" in common[:20]:  # which spares most texts the loading of a dictionary
        return
    from simplemma import is_known

    foreign = [word for word in common if not is_known(word, "en")]
    if len(foreign) > MAX_FOREIGN_SHARE * len(common):
        raise WordlabError(
            f"{corpus}: `{setting}` is for English, and the commonest words of this text are not "
            f"({', '.join(foreign[:5]):.80}); {remedy}"
        )


def _in_their_strings(split: StringWords) -> NDArray[np.int64]:
    """Each word with the place of its string, as one number."""
    return np.arange(len(split.lengths)).repeat(split.lengths) << 32 | split.words
