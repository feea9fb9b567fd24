"""Finding a word again in its text as written, and cutting a passage out around it."""

import re
from collections.abc import Mapping
from typing import Any

from wordlab.comparison.record import Passage
from wordlab.corpus.documents import Document
from wordlab.vocabulary.splitting import split_texts

_REACH = 150  # characters on each side of the word
_PIECE = re.compile(r"[^\s\u3001\u3002\uff01\uff0c\uff1b\uff1f]+")  # Chinese has no spaces
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?][\"'\u2019\u201d)]* |[\u3002\uff01\uff1f]"
)
_LEAST_LEAD = 25  # a shorter stretch before the word brings the sentence before it too
_LETTERS = re.compile(r"\w(.*\w)?")


class Excerpts:
    """Passages of one article."""

    def __init__(self, article: Document, settings: Mapping[str, Any]) -> None:
        self._article = article
        self._pieces = list(_PIECE.finditer(article.text))
        split = split_texts([piece[0] for piece in self._pieces], settings).lists()
        self._words = [word for words in split for word in words]
        self._piece_of = [piece for piece, words in enumerate(split) for _ in words]

    def passage(self, word: str, occurrence: int) -> Passage | None:
        if not (spans := self._spans(word)):
            return None
        text, (start, end) = self._article.text, spans[min(occurrence, len(spans) - 1)]
        left, right = max(start - _REACH, 0), end + _REACH
        openings = [stop.end() for stop in _SENTENCE_END.finditer(text, left, start)]
        if far_enough := [at for at in openings if at <= start - _LEAST_LEAD]:
            before = text[far_enough[-1] : start].lstrip()
        elif not left or openings:
            before = text[left and openings[0] : start]
        else:
            before = "\N{HORIZONTAL ELLIPSIS}" + text[left:start].split(" ", 1)[-1]
        if stop := _SENTENCE_END.search(text, end, right):
            after = text[end : stop.end()].rstrip()
        elif right >= len(text):
            after = text[end:]
        else:
            after = (
                text[end:right].rpartition(" ")[0] or text[end:right]
            ) + "\N{HORIZONTAL ELLIPSIS}"
        source = ", ".join(filter(None, [str(self._article.file), self._article.place]))
        shown = before + text[start:end]
        return Passage(shown + after, len(before), len(shown), source)

    def _spans(self, word: str) -> list[tuple[int, int]]:
        parts, spans = word.split("_"), []  # a phrase is several words of the text
        for first, found in enumerate(self._words):
            if found == word:
                spans.append(self._span(first, word))
            elif found == parts[0] and self._words[first : first + len(parts)] == parts:
                last = self._span(first + len(parts) - 1, parts[-1])
                spans.append((self._span(first, found)[0], last[1]))
        return spans

    def _span(self, place: int, word: str) -> tuple[int, int]:
        """The word itself, or all the letters of its piece if it is spelled otherwise there."""
        piece, escaped = self._pieces[self._piece_of[place]], re.escape(word)
        found = (
            re.search(rf"\b{escaped}\b", piece[0], re.IGNORECASE)
            or (not word.isascii() and re.search(escaped, piece[0], re.IGNORECASE))
            or _LETTERS.search(piece[0])
        )
        start, end = found.span() if found else (0, len(piece[0]))
        return piece.start() + start, piece.start() + end
