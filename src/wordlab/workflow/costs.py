"""The time, memory and disk that each product will take. Speeds are midway between Zen 3 and 5."""

import math
from typing import NamedTuple

from wordlab.files.atomic import read_json
from wordlab.methods import method_for
from wordlab.methods.common import matrix_bytes
from wordlab.methods.declaration import Sizes
from wordlab.vocabulary.stages import STATISTICS_FILE
from wordlab.workflow import products
from wordlab.workflow.parts import UNKNOWN_BYTES
from wordlab.workflow.plan import Plan

MB = 10**6
_PROCESS_MB, _START_SECONDS = 400, 1
_WAITING = 0.06  # what each further thread adds to the work. Assumed: 16 then do that of 8.4
_TEXT_BYTES, _ID_BYTES, _WORD_BYTES = 6.25, 4, 200  # of a token, of its id, of a word in memory
# Tokens in a second, on one thread; then distinct words, pairs and a vector file's numbers.
_CLEANED, _SCANNED, _TOKENISED, _ENCODED, _JOINED, _COMPARED = 1e6, 100e6, 20e6, 65e6, 10e6, 20e6
_FILTERED, _COUNTED, _SCORED = 0.65e6, 65e6, 12e6


class Cost(NamedTuple):
    seconds: float = 0  # on one thread, start-up apart
    memory: float = 0  # bytes, beyond the process itself and mapped files
    disk: float = 0  # bytes kept
    scratch: float = 0  # bytes on disk only while the job runs
    parallel: bool = False

    def wall_seconds(self, threads: int) -> float:
        return _START_SECONDS + self.seconds * (1 + _WAITING * (threads - 1)) / threads

    @property
    def memory_mb(self) -> int:
        return math.ceil(_PROCESS_MB + self.memory / MB)


def cost_of(product: products.Product, plan: Plan) -> Cost:
    match product:
        case products.CleanedDump():
            size = sum(p.text_bytes for t in plan.texts for p in t.pieces if p.origin is product)
            seconds = size / _TEXT_BYTES / _CLEANED
            return Cost(seconds, min(16 * size, 800 * MB), size / 3, size, parallel=True)
        case products.ArticleCount(part):
            return Cost(part.text_bytes / _TEXT_BYTES / _SCANNED)
        case products.SampleText(text, ratio):
            return Cost(text.text_bytes / _TEXT_BYTES / _SCANNED, disk=text.text_bytes * ratio)
        case products.TokenIds(part, ratio):
            tokens = part.text_bytes / _TEXT_BYTES * ratio
            seconds = tokens / ratio / _SCANNED + tokens / _TOKENISED
            return Cost(seconds, _distinct(tokens) * _WORD_BYTES, tokens * _ID_BYTES, parallel=True)
        case products.Sample():
            tokens, joins = _sizes(product).tokens, product.settings["phrases"]
            seconds = tokens / (_JOINED if joins else _ENCODED) + _distinct(tokens) / _FILTERED
            memory = _distinct(tokens) * _WORD_BYTES + joins * 150 * MB
            return Cost(seconds, memory, tokens * _ID_BYTES, joins * 6 * tokens, parallel=True)
        case products.Cooccurrence(sample, window):
            sizes = _sizes(sample, window)
            memory = min(plan.config["memory_mb"] * 2**20, 24 * sizes.tokens * window)
            size = 4 * sizes.records
            return Cost(sizes.tokens * window / _COUNTED, memory, size, size, parallel=True)
        case products.PlannedModel(sample, counts, settings):
            sizes, method = _sizes(sample, counts.window if counts else 0), method_for(settings)
            seconds, memory = method.cost(method.settled(settings, sizes), sizes)
            size = matrix_bytes(settings, sizes)  # two checkpoints at once hold four times that
            return Cost(seconds, memory + sizes.words * _WORD_BYTES, size, 4 * size, parallel=True)
        case products.Cloze([ids, *_], ratio):
            size = ids.part.text.text_bytes
            held_out, tokens = min(size / 20, 16 * MB), size / _TEXT_BYTES * ratio
            memory = 25 * held_out + _distinct(tokens) * _WORD_BYTES
            return Cost(held_out / (5 * MB) + tokens / _COMPARED, memory, 3 * MB)
        case products.Scores(products.PlannedModel(sample, _, settings)):
            numbers = _sizes(sample).words * settings["vector_size"]
            return Cost(numbers / _SCORED, 12 * numbers, 10 * MB)  # three copies of them
        case products.Scores(products.Pretrained(vectors=file)):
            numbers = (file.stat().st_size if file.is_file() else UNKNOWN_BYTES) / 3
            return Cost(numbers / _SCORED, 12 * numbers, 10 * MB)
        case products.PlannedComparison(texts, groups, model):
            sizes = _sizes(model.sample)
            whole = sum(text.text_bytes for text in texts.values()) / _TEXT_BYTES
            tokens = whole if groups else min(whole, 10e6 * len(texts))  # corpora are sampled
            seconds = cost_of(model, plan).seconds * max(tokens, 5e6) / max(sizes.tokens, 1)
            return Cost(seconds + tokens / 1e6, 100 * MB + 40 * tokens, 5 * MB, parallel=True)
        case products.Report():
            largest = max(cost_of(scores, plan).memory for scores in plan.scores.values())
            return Cost(2.5 + len(plan.scores) / 10, 200 * MB + largest, 20 * MB)
    return Cost()


def _distinct(tokens: float) -> float:
    """Words, by Heaps' law as fitted on Wikipedia. A quarter are seen five times or more."""
    return 35 * tokens**0.54


def _sizes(sample: products.Sample, window: int = 0) -> Sizes:
    """Counted if the sample is built, and otherwise estimated. Records grow as on Wikipedia."""
    if (path := sample.folder / STATISTICS_FILE).exists():
        tokens, words = map(read_json(path).get, ("tokens", "vocabulary"))
    else:
        settings = sample.settings
        tokens = sample.text.text_bytes / _TEXT_BYTES * settings["ratio"]
        tokens = min(tokens, settings["max_tokens"] or math.inf)
        words = _distinct(tokens) / 4 * (5 / max(settings["min_count"], 1)) ** 0.7
        words = min(words, settings["max_final_vocab"] or math.inf)
    records = min(250 * tokens**0.735 * (window / 10) ** 0.75, 2 * window * tokens, words**2)
    return Sizes(tokens, words, records)
