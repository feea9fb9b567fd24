"""The one spelling under which words are counted, looked up and examined.

It imports nothing heavy, since planning a run needs it.
"""

import re
import unicodedata

_CYRILLIC, _HEBREW, _POINTS = "[\u0400-\u04ff]", "\u05d0-\u05ea", "\u05b0-\u05bd\u05c1\u05c2"
_APOSTROPHE = "['`\u00b4\u02bc\u2018\u2019]"
_GERESH = "['`\u00b4\u2019\u05f3]"
# Each pattern begins with the mark, which is rare, and then looks back at the letter.
_RESPELLINGS = [
    (re.compile(pattern), mark)
    for pattern, mark in [
        ("\N{ARABIC TATWEEL}", ""),  # only stretches a word
        (f"{_APOSTROPHE}(?<={_CYRILLIC}.)(?={_CYRILLIC})", "'"),
        (
            f"[\"\u201c\u201d'\u05f3](?<=[{_HEBREW}{_POINTS}].)(?:(?<!{_GERESH})|{_GERESH})"
            f"(?=[{_HEBREW}])",
            "\N{HEBREW PUNCTUATION GERSHAYIM}",
        ),
        # At the end of a word, it is a closing quote unless it changes the sound of the letter.
        (
            f"{_GERESH}(?:(?<=[{_HEBREW}{_POINTS}].)(?=[{_HEBREW}{_POINTS}])"
            "|(?<=[\u05d2\u05d6\u05e5\u05e6].))",
            "\N{HEBREW PUNCTUATION GERESH}",
        ),
    ]
]
_MAY_BE_RESPELLED = re.compile("[\u0400-\u0640]")


def fold(text: str) -> str:
    """In lower case, with accents composed and with one spelling of the marks inside words."""
    return text.lower() if text.isascii() else respell(lower_case(text))


def lower_case(text: str) -> str:
    """Unlike `casefold`, it keeps Maße apart from Masse."""
    lower = unicodedata.normalize("NFC", text).lower()
    # Python gives the Turkish İ a second dot.
    return unicodedata.normalize("NFC", lower.replace("i\u0307", "i"))


def respell(text: str) -> str:
    """One form of the Ukrainian apostrophe and of Hebrew's two marks, however they were typed."""
    for pattern, mark in _RESPELLINGS if _MAY_BE_RESPELLED.search(text) else ():
        text = pattern.sub(mark, text)
    return text
