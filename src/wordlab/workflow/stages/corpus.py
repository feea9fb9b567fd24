"""From a corpus's files to token ids."""

from pathlib import Path

from wordlab.corpus.find.sources import PARTS_OF_A_DUMP, Corpus, Dump
from wordlab.corpus.formats.names import HELD_OUT_FILE
from wordlab.workflow.costs import Costs
from wordlab.workflow.stages import MB, Cost, Stage
from wordlab.workflow.stages.download import file_bytes, stored_bytes

BYTES_PER_TOKEN = 4
BYTES_PER_DISTINCT_WORD = 200  # in memory

# Tokens in a stored byte, by the file's last suffix. A dump is mostly markup.
_TOKENS_PER_BYTE = {".gz": 0.48, ".zst": 0.48, ".bz2": 0.55, ".xz": 0.55, ".parquet": 0.3}
_TOKENS_PER_PLAIN_BYTE = 0.16
_DUMP_TEXT_SHARE = 0.3

_CLEANED_TOKENS_PER_SECOND = 1e6
_SCANNED_TOKENS_PER_SECOND = 100e6
_TOKENISED_TOKENS_PER_SECOND = 20e6


def corpus_tokens(corpus: Corpus) -> float:
    # Every job's cost asks for this, so the usual corpora are sized without a look at each file.
    if len(corpus.parts) == len(corpus.dumps) * PARTS_OF_A_DUMP:
        return sum(map(_dump_tokens, corpus.dumps))
    if corpus.size is not None and not corpus.dumps:
        return corpus.size * _tokens_per_byte(corpus.parts[0])
    return sum(_file_tokens(corpus, path) for path in corpus.parts)


def frequent_words(tokens: float) -> float:
    """Those seen five times or more, by Heaps' law as fitted on Wikipedia."""
    return 8.7 * tokens**0.54


def distinct_words(tokens: float) -> float:
    return 4 * frequent_words(tokens)


def _tokens_per_byte(path: Path) -> float:
    return _TOKENS_PER_BYTE.get(path.suffix.lower(), _TOKENS_PER_PLAIN_BYTE)


def _dump_tokens(dump: Dump) -> float:
    return file_bytes(dump.source) * _tokens_per_byte(dump.source) * _DUMP_TEXT_SHARE


def _file_tokens(corpus: Corpus, path: Path) -> float:
    for dump in corpus.dumps:
        if path.parent == dump.folder:
            return _dump_tokens(dump) / PARTS_OF_A_DUMP
    return stored_bytes(corpus, path) * _tokens_per_byte(path)


def _part_tokens(costs: Costs, corpus: str, part: str) -> float:
    files = costs.plan.parts[corpus][int(part)].files
    return sum(_file_tokens(costs.plan.corpora[corpus], file) for file in files)


def _clean_dump(costs: Costs, dump: str) -> Cost:
    tokens = _dump_tokens(costs.plan.dumps[dump])
    seconds = tokens / _CLEANED_TOKENS_PER_SECOND
    disk = tokens / _TOKENS_PER_BYTE[".gz"]
    return Cost(seconds, memory=min(tokens * 100, 800 * MB), disk=disk, parallel=True)


def _count_articles(costs: Costs, corpus: str, part: str) -> Cost:
    return Cost(_part_tokens(costs, corpus, part) / _SCANNED_TOKENS_PER_SECOND)


def _tokenise(costs: Costs, corpus: str, seed: str, ratio: str, part: str) -> Cost:
    kept = _part_tokens(costs, corpus, part) * float(ratio)
    return Cost(
        _count_articles(costs, corpus, part).seconds + kept / _TOKENISED_TOKENS_PER_SECOND,
        memory=distinct_words(kept) * BYTES_PER_DISTINCT_WORD,
        disk=kept * BYTES_PER_TOKEN,
    )


def _write_sample(costs: Costs, text: str) -> Cost:
    sample = costs.plan.texts[text]
    tokens = corpus_tokens(sample.corpus)
    size = tokens * sample.settings["ratio"] / _TOKENS_PER_PLAIN_BYTE
    return Cost(tokens / _SCANNED_TOKENS_PER_SECOND, disk=size)


STAGES = {
    "clean_dump": Stage(revision=1, cost=_clean_dump),
    "count_articles": Stage(revision=1, cost=_count_articles),
    "tokenise": Stage(
        revision=1,
        cost=_tokenise,
        files=["part.json", "batches.bin", HELD_OUT_FILE],
    ),
    "write_sample": Stage(revision=1, cost=_write_sample),
}
