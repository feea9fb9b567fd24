"""Putting spaces between the words of scripts that are written without them, with ICU."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.sampling import line_bounds

_RANGES = [
    *("\u0e01\u0e3a", "\u0e40\u0e4e", "\u0e81\u0ece", "\u0edc\u0edf"),  # Thai and Lao
    *("\u0f0b\u0f0c", "\u0f40\u0fbc"),  # Tibetan, which ICU cuts into syllables
    *("\u1000\u103f", "\u1050\u108f", "\u1780\u17d3", "\u17dc\u17dd"),  # Burmese and Khmer
    *("\u3041\u309f", "\u30a1\u30fa", "\u30fc\u30ff", "\uff66\uff9f"),  # kana
    *("\u3005\u3007", "\u3400\u4dbf", "\u4e00\u9fff", "\uf900\ufaff"),  # Han
    *("\U00020000\U0003ffff", "\U000e0100\U000e01ef"),  # rare Han, and its variants
]
UNSPACED_LETTER = f"[{''.join(map('-'.join, _RANGES))}]"

_TSHEGS = [0x0F0B, 0x0F0C]  # the dot after each Tibetan syllable
# How much a cut after each letter says that its line is not segmented. Other scripts have 0.
_WEIGHTS = np.zeros(0x110000, np.float32)
for _range in _RANGES:
    _WEIGHTS[ord(_range[0]) : ord(_range[1]) + 1] = 1
_WEIGHTS[_TSHEGS] = 1 / 4  # most lie inside a word
_WEIGHTS[0x1000:0x1090] *= 2  # as it is written, Burmese has a space after every few words

_WIDE = 0xE0  # from this byte on, a character has three bytes or four
_WIDE_SPACES = [ord("\N{IDEOGRAPHIC SPACE}"), ord("\N{ZERO WIDTH SPACE}")]
_STOPS = [*map(ord, "\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f")]  # comma, full stop and the like
_GAPS_FOR_A_STOP = 4  # only a segmenter puts a space before one

Places = NDArray[np.int64]


def segment(lines: bytes) -> bytes:
    """The same lines, with spaces around those words. Only their letters reach ICU.

    A line is segmented already, and stays as it is, if it has spaces between such letters and
    ICU would at most double its words.
    """
    codes = np.frombuffer(lines, np.uint8)
    starts = np.flatnonzero(codes >= _WIDE)
    points, ends = _code_points(codes, starts)
    unspaced = _WEIGHTS.take(points) > 0
    if not unspaced.any():
        return lines
    wide_spaces, stops = (starts[np.isin(points, kind)] for kind in (_WIDE_SPACES, _STOPS))
    starts, ends, points = starts[unspaced], ends[unspaced], points[unspaced]
    run_starts = np.flatnonzero(np.append(True, starts[1:] != ends[:-1]))
    run_ends = ends[np.append(run_starts[1:], len(ends)) - 1]
    cuts = _cuts(points, run_starts)

    # A space before a Latin word or a number is no sign: many writers put one there.
    following = codes.take(run_ends + 1, mode="clip")
    spaced = (codes[run_ends] <= ord(" ")) & (codes[run_ends] != ord("\n"))
    spaced &= (following >= _WIDE) | (following == ord(" "))
    spaced |= np.isin(run_ends, wide_spaces)
    bounds = line_bounds(lines)

    def in_each_line(places: Places, weights: NDArray) -> NDArray:
        return np.bincount(bounds.searchsorted(places, "right"), weights, len(bounds))

    gaps = in_each_line(
        run_ends, spaced * np.where(np.isin(run_ends + 1, stops), _GAPS_FOR_A_STOP, 1)
    )
    stays = (gaps > 0) & (in_each_line(starts[cuts], _WEIGHTS[points[cuts - 1]]) <= gaps + 1)
    places = np.concatenate([starts[run_starts], starts[cuts], run_ends])
    places = np.sort(places[~stays[bounds.searchsorted(places, "right")]], kind="stable")
    return b" ".join([lines[a:b] for a, b in pairwise([0, *places.tolist(), len(lines)])])


def _code_points(codes: NDArray[np.uint8], starts: Places) -> tuple[NDArray[np.uint32], Places]:
    """Of the wide characters that start here, and where each ends."""
    first, second, third, fourth = (codes.take(starts + at, mode="clip") for at in range(4))
    has_four = first >= 0xF0
    points = (
        (first & 15).astype(np.uint32) << 12 | (second & 63).astype(np.uint32) << 6 | third & 63
    )
    return np.where(has_four, points << 6 | fourth & 63, points), starts + 3 + has_four


def _cuts(points: NDArray[np.uint32], run_starts: Places) -> Places:
    """The letters that begin a word inside a run."""
    from icu4py.breakers import WordBreaker

    text = np.insert(points, run_starts, ord("\n")).tobytes().decode("utf-32-le")
    word_ends = np.fromiter(map(len, WordBreaker(text, "und")), np.int64).cumsum()
    begins_word = np.zeros(len(text) + 1, bool)
    begins_word[word_ends] = True
    begins_word = np.delete(begins_word[:-1], run_starts + np.arange(len(run_starts)))
    begins_word[run_starts] = False
    return np.flatnonzero(begins_word & ~np.isin(points, _TSHEGS))
