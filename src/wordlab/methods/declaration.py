"""What a method declares. The schema, the plan, the estimates and the report read only this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

type Settings = Mapping[str, Any]
type Schemas = Mapping[str, dict[str, Any]]  # a JSON Schema for each setting

SPELLING_REVISION = 1  # raise it when the blend of character n-grams gives other vectors


class Sizes(NamedTuple):
    """Of a model's inputs: counted where they are built, and otherwise estimated."""

    tokens: float
    words: float
    records: float = 0  # co-occurrences, for a method that reads them


class Work(NamedTuple):
    seconds: float  # on one thread, midway between Zen 3 and Zen 5
    memory: float  # bytes, beyond the process itself and mapped files


@dataclass(frozen=True)
class Method:
    name: str
    engine: str
    summary: str  # a phrase for the report, such as "each word predicts its neighbours"
    # The settings that it reads. Any other has no effect, and is no part of a model's identity.
    defaults: Settings
    trainer: str  # the module with `make_trainer`, which is imported only to train
    revision: int  # raise it when the same text and settings give other vectors
    cost: Callable[[Settings, Sizes], Work]
    schemas: Schemas = field(default_factory=dict)  # of the settings that it introduces
    check: Callable[[Settings], None] = lambda settings: None  # raises WordlabError
    # The window of the co-occurrence records that it trains on; None if it reads the text.
    cooccurrence_window: Callable[[Settings], int | None] = lambda settings: None
    # True if `min_n` and `max_n` choose n-grams that it trains, so that none are blended in later.
    trains_ngrams: bool = False
    # Values for the settings that were left at None, because they follow the corpus.
    settle: Callable[[Settings, Sizes], Settings] = lambda settings, sizes: {}

    def settled(self, settings: Settings, sizes: Sizes) -> dict[str, Any]:
        return {**settings, **self.settle(settings, sizes)}

    def blends_spelling(self, settings: Settings) -> bool:
        return bool(settings.get("max_n")) and not self.trains_ngrams

    def revisions(self, settings: Settings) -> list[int]:
        """Of all the code that decides this model's numbers, given its inputs."""
        return [self.revision, *[SPELLING_REVISION] * self.blends_spelling(settings)]
