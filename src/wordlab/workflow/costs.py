"""The time, memory and disk that each product will take. Speeds are midway between Zen 3 and 5."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from wordlab.cooccurrence.stages import INDEX_FILE
from wordlab.corpus.formats import DUMP
from wordlab.files.atomic import read_json
from wordlab.methods import method_for
from wordlab.methods.common import matrix_bytes
from wordlab.methods.declaration import Sizes
from wordlab.vocabulary.stages import STATISTICS_FILE
from wordlab.workflow import products
from wordlab.workflow.parts import Piece, Pieces
from wordlab.workflow.plan import Plan

MB = 10**6
_PROCESS_MB = 400
_KERNEL_START_SECONDS = 1.5
_WAITING = 0.06  # what each further thread adds to the work. Assumed: 16 then do that of 8.4
_UNKNOWN_BYTES = 200 * MB  # of a download
_WORD_BYTES = 200  # of a distinct word, in memory

# Tokens in a stored byte, by the file's last suffix. A dump is mostly markup.
_TOKENS_PER_BYTE = {".gz": 0.48, ".zst": 0.48, ".bz2": 0.55, ".xz": 0.55, ".parquet": 0.3}
_TOKENS_PER_PLAIN_BYTE = 0.16
_DUMP_TEXT_SHARE = 0.3

# In a second, on one thread.
_CLEANED_TOKENS, _SCANNED_TOKENS, _TOKENISED_TOKENS = 1e6, 100e6, 20e6
_ENCODED_TOKENS, _JOINED_TOKENS, _DISTINCT_WORDS = 65e6, 10e6, 0.65e6
_COUNTED_PAIRS, _COMPARED_TOKENS, _SCORED_NUMBERS = 65e6, 20e6, 12e6


@dataclass(frozen=True)
class Cost:
    seconds: float = 0  # on one thread, start-up apart
    memory: float = 0  # bytes, beyond the process itself and mapped files
    disk: float = 0  # bytes kept
    scratch: float = 0  # bytes on disk only while the job runs
    parallel: bool = False
    start_seconds: float = 0.35

    def wall_seconds(self, threads: int) -> float:
        return self.start_seconds + self.seconds * (1 + _WAITING * (threads - 1)) / threads

    @property
    def memory_mb(self) -> int:
        return math.ceil(_PROCESS_MB + self.memory / MB)


def cost_of(product: products.Product | None, plan: Plan) -> Cost:
    match product:
        case products.CleanedDump():
            pieces = (piece for text in plan.texts for piece in text.pieces)
            tokens = _tokens_of(piece for piece in pieces if piece.origin is product)
            disk = tokens / _TOKENS_PER_BYTE[".gz"]
            return Cost(tokens / _CLEANED_TOKENS, min(tokens * 100, 800 * MB), disk, parallel=True)
        case products.ArticleCount(part):
            return Cost(_tokens(part) / _SCANNED_TOKENS)
        case products.TokenIds(part, _, ratio):
            kept = _tokens(part) * ratio
            seconds = _tokens(part) / _SCANNED_TOKENS + kept / _TOKENISED_TOKENS
            return Cost(seconds, 4 * _frequent_words(kept) * _WORD_BYTES, 4 * kept, parallel=True)
        case products.SampleText(text, _, ratio):
            size = _tokens(text) * ratio / _TOKENS_PER_PLAIN_BYTE
            return Cost(_tokens(text) / _SCANNED_TOKENS, disk=size)
        case products.Sample():
            tokens, joins = _sizes(product).tokens, product.settings["phrases"]
            distinct = 4 * _frequent_words(tokens)
            seconds = tokens / (_JOINED_TOKENS if joins else _ENCODED_TOKENS)
            memory = distinct * _WORD_BYTES + joins * 150 * MB
            return Cost(
                seconds + distinct / _DISTINCT_WORDS, memory, 4 * tokens, joins * 6 * tokens, True
            )
        case products.Cooccurrence(sample, window):
            pairs, size = _sizes(sample).tokens * window, 4 * _records(product)
            memory = min(plan.config["memory_mb"] * 2**20, 24 * pairs)
            return Cost(pairs / _COUNTED_PAIRS, memory, size, size, True, _KERNEL_START_SECONDS)
        case products.PlannedModel(sample, counts, settings):
            sizes = _sizes(sample)._replace(records=_records(counts) if counts else 0)
            method, matrix = method_for(settings), matrix_bytes(settings, sizes)
            seconds, memory = method.cost(method.settled(settings, sizes), sizes)
            memory += sizes.words * _WORD_BYTES
            # While a checkpoint is replaced there are two, each of both matrices.
            return Cost(seconds, memory, matrix, 4 * matrix, True, _KERNEL_START_SECONDS)
        case products.Cloze(sample, _, ratio):
            held_out = min((sample.corpus.size or math.inf) / 20, 16 * MB)
            tokens = _tokens(sample.text) * ratio
            memory = 25 * held_out + 4 * _frequent_words(tokens) * _WORD_BYTES
            return Cost(
                held_out / (5 * MB) + tokens / _COMPARED_TOKENS, memory, 3 * MB, start_seconds=1.5
            )
        case products.Scores(scored):
            numbers = _numbers(scored)  # scoring holds three copies of them
            return Cost(numbers / _SCORED_NUMBERS, 12 * numbers, 10 * MB, start_seconds=1.5)
        case products.Report():
            largest = max(_numbers(one.scored) for one in plan.scores.values())
            return Cost(2.5 + len(plan.scores) / 10, 200 * MB + 12 * largest, 20 * MB)
    return Cost()


def download_bytes(plan: Plan) -> float:
    pieces = (piece for text in plan.texts for piece in text.pieces)
    expected = {piece.source.path: piece.source.size for piece in pieces}
    missing = (one.path for one in plan.downloads.values() if not one.path.exists())
    return sum(_UNKNOWN_BYTES if (size := expected.get(path)) is None else size for path in missing)


@cache
def _tokens(pieces: Pieces) -> float:
    return _tokens_of(pieces.pieces)


def _tokens_of(pieces: Iterable[Piece]) -> float:
    total = 0.0
    for piece in pieces:
        path, size = piece.source.path, piece.source.size
        if size is None:
            size = path.stat().st_size if path.is_file() else _UNKNOWN_BYTES
        text = size * piece.share * (_DUMP_TEXT_SHARE if piece.source.format is DUMP else 1)
        total += text * _TOKENS_PER_BYTE.get(path.suffix.lower(), _TOKENS_PER_PLAIN_BYTE)
    return total


def _frequent_words(tokens: float) -> float:
    """Those seen five times or more, by Heaps' law as fitted on Wikipedia: a quarter of all."""
    return 8.7 * tokens**0.54


def _sizes(sample: products.Sample) -> Sizes:
    """Counted if the sample is built, and otherwise estimated from its files' sizes."""
    if (path := sample.folder / STATISTICS_FILE).exists():
        statistics = read_json(path)
        return Sizes(statistics["tokens"], statistics["vocabulary"])
    settings = sample.settings
    tokens = min(_tokens(sample.text) * settings["ratio"], settings["max_tokens"] or math.inf)
    words = _frequent_words(tokens) * (5 / max(settings["min_count"], 1)) ** 0.7
    return Sizes(tokens, min(words, settings["max_final_vocab"] or math.inf))


def _records(counts: products.Cooccurrence) -> float:
    """Counted if they are built, and otherwise by their growth on Wikipedia."""
    if (path := counts.folder / INDEX_FILE).exists():
        return read_json(path)["records"]
    tokens, words, _ = _sizes(counts.sample)
    expected = 250 * tokens**0.735 * (counts.window / 10) ** 0.75
    return min(expected, 2 * counts.window * tokens, words**2)


def _numbers(scored: products.PlannedModel | products.Pretrained) -> float:
    if isinstance(scored, products.PlannedModel):
        return _sizes(scored.sample).words * scored.settings["vector_size"]
    return (scored.vectors.stat().st_size if scored.vectors.is_file() else _UNKNOWN_BYTES) / 3
