"""The token rules and lemmas. They work on distinct strings, never on the text."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from wordlab.errors import WordlabError
from wordlab.vocabulary.folding import fold, lower_case, respell

# The rule for tokens that a program hands over. No setting chooses it.
AS_GIVEN = "given"
GAP = "\0"
# Digits, small letters of Latin, Greek and Cyrillic, and Han and Hangul.
PLAIN_CHARACTERS = "0-9a-zß-öø-ÿ\u03ac-\u03ce\u0430-\u045f\u4e00-\u9fff\uac00-\ud7a3"

_LETTER = r"[^\W\d]"  # WikiCorpus counts the underscore as one
_WORD = {
    "letters": rf"(?<!{_LETTER})(?!_){_LETTER}{{2,15}}(?!{_LETTER})",
    "english": rf"(?<!{_LETTER})[a-zA-Z]{{2,15}}(?!{_LETTER})",
}
LOSSY_RULES = tuple(_WORD)
# A BOM in mid-text is left by joining files, and a NUL would end the word for readers in C.
_OTHER_SPACE = re.compile(r"[^\S\n]|[\ufeff\0]")
_ASCII_WORDS = bytes(code if re.match(rb"[\w\n]", bytes([code])) else 32 for code in range(256))
_CAPITALISE_NOUNS = ("de", "lb")


def is_segmented(rule: str) -> bool:
    """Whether Chinese and the like are cut into words before this rule sees their strings."""
    return rule == "words"


def plain_word(rule: str) -> str:
    """A pattern of common words that this rule leaves as they are."""
    if rule == AS_GIVEN:
        return "^."
    return "^[a-z]{2,15}$" if rule in LOSSY_RULES else f"^[{PLAIN_CHARACTERS}]+$"


def apply_token_rule(rule: str, lines: str, keep_case: bool = False, gaps: bool = False) -> str:
    """Replace each line with its words, separated by spaces.

    With `gaps`, a lossy rule leaves GAP for each letter or digit that it drops.
    """
    if rule == AS_GIVEN:
        return lines
    if rule == "whitespace":
        return _OTHER_SPACE.sub(" ", lines)
    if rule == "words":
        words = _words(lines)
        return words if keep_case else lower_case(words)
    # MediaWiki composes accents before WikiCorpus sees them. Left apart, they would split words.
    lines = unicodedata.normalize("NFC", lines) if keep_case else lower_case(lines)
    if gaps:
        return " ".join(word or GAP for word in re.findall(rf"({_WORD[rule]}|\n)|\w", lines))
    return " ".join(re.findall(rf"{_WORD[rule]}|\n", lines))


def _words(lines: str) -> str:
    if lines.isascii():
        return lines.encode().translate(_ASCII_WORDS).decode()
    return _words_of_any_script()(lines)


@cache
def _words_of_any_script() -> Callable[[str], str]:
    import regex

    # Persian, Sinhala and Mongolian spell words with these invisible characters.
    joiner = r"[\u200c\u200d\u180b-\u180f]"
    # Others only guide the display, as soft hyphens do. A zero-width space or a BOM parts words.
    unseen = regex.compile(rf"(?V1)[\p{{Default_Ignorable_Code_Point}}--{joiner}--[\u200b\ufeff]]")
    inner = r"[\p{L}\p{M}\p{N}_]"
    # Cyrillic's apostrophe, Hebrew's geresh and gershayim, and the dot between Tibetan syllables.
    mark = r"'(?<=\p{Cyrillic}.)(?=\p{Cyrillic})|[\u05f3\u05f4\u0f0b\u0f0c]"
    # Older Malayalam ends words with a virama and a joiner, and Hebrew some with a geresh.
    ending = r"(?:\u200d(?<=\p{ccc=Virama}.)|\u05f3)?"
    word = regex.compile(
        rf"[\p{{L}}\p{{N}}_]{inner}*+(?:(?:{joiner}++|{mark}){inner}++)*+{ending}|\n"
    )
    return lambda lines: " ".join(word.findall(respell(unseen.sub("", lines)), concurrent=False))


def lemmas_need_case(setting: bool | str, rule: str) -> bool:
    """Only its capital tells the noun Liebe from the verb. In other languages, capitals mislead."""
    return setting in _CAPITALISE_NOUNS and rule in ("words", *LOSSY_RULES)


def lemmatizer(setting: bool | str, rule: str) -> Callable[[str], str]:
    """A function from a word to its lemma. `true` means English; a string is a language's code."""
    from simplemma import Lemmatizer

    language, cased = "en" if setting is True else str(setting), lemmas_need_case(setting, rule)
    look_up = Lemmatizer(cache_max_size=0).lemmatize
    try:
        look_up("test", language)
    except ValueError as error:
        raise WordlabError(f"lemmatize: simplemma has no language {language!r}") from error

    def lemma(word: str) -> str:
        found = look_up(word.capitalize() if cased and word.isupper() else word, language)
        # The lemma must be one word under the token rule: "me" gives "I", which is too short.
        words = apply_token_rule(rule, found).split() if found != word else []
        if len(words) == 1 and fold(words[0]) == fold(found):
            return words[0]
        return lower_case(word) if cased else word

    return lemma
