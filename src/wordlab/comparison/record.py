"""A comparison of groups as data: what the command prints, and what a run keeps for its report."""

from dataclasses import asdict, dataclass, field
from math import floor, log10
from typing import Any, Self

_LEFT_OUT_NAMED = 5


@dataclass(frozen=True)
class Group:
    name: str
    documents: int
    tokens: int
    left_out: str | None  # why it has no part in the verdicts


@dataclass(frozen=True)
class Distance:
    """How far a word's use lies from that in the first group, with a 95% interval."""

    distance: float
    low: float
    high: float


@dataclass(frozen=True)
class Passage:
    text: str
    start: int  # of the word, in `text`
    end: int
    source: str

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


@dataclass(frozen=True)
class WordResult:
    """The dictionaries go by the names of groups."""

    word: str
    change: float | None = None
    p: float | None = None
    changed: bool | None = None
    reason: str | None = None  # why there is no verdict
    counts: dict[str, int] = field(default_factory=dict)
    documents: dict[str, int] = field(default_factory=dict)
    neighbours: dict[str, list[str]] = field(default_factory=dict)
    course: dict[str, Distance] = field(default_factory=dict)
    passages: dict[str, list[Passage]] = field(default_factory=dict)

    @property
    def p_text(self) -> str:
        """Two significant digits, with no exponent."""
        return f"{self.p:.{1 - floor(log10(self.p))}f}" if self.p else ""

    @property
    def verdict(self) -> str:
        if self.change is None or self.p is None:
            return f"no verdict: {self.reason}"
        figures = f"change {self.change:.2f}, p = {self.p_text}"
        return f"{'differs beyond chance' if self.changed else 'not marked'} ({figures})"


@dataclass(frozen=True)
class GroupComparison:
    corpus: str
    by: str | None  # None if the groups are corpora
    unit: str = "document"  # what was shuffled whole
    ordered: bool = False
    tested: int = 0
    changed: int = 0
    groups: list[Group] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)  # as `words` spells them
    words: list[WordResult] = field(default_factory=list)  # marked ones first

    @property
    def compared(self) -> list[Group]:
        return [group for group in self.groups if not group.left_out]

    @property
    def finding(self) -> str:
        tested = f"of the {self.tested:,} words that could be tested"
        if not self.tested:
            return "No word could be tested."
        if not self.changed:
            return f"None {tested} differs beyond chance."
        return f"{self.changed:,} {tested} differ{'s' * (self.changed == 1)} beyond chance."

    @property
    def assumption(self) -> str:
        return (
            f"Chance is judged by shuffling whole {self.unit}s, so each must be independent of "
            "the others."
        )

    @property
    def remarks(self) -> list[str]:
        """What was left out, and why."""
        out = [
            f"No verdict on {one.name}: it {one.left_out}." for one in self.groups if one.left_out
        ]
        if out[_LEFT_OUT_NAMED + 1 :]:
            out[_LEFT_OUT_NAMED:] = [f"Nor on {len(out) - _LEFT_OUT_NAMED:,} other small groups."]
        return out + self.notes

    @property
    def advice(self) -> str | None:
        """On named words with no mark, whose p would do among so few (Bonferroni)."""
        limit = 0.05 / max(len(self.named), 1)
        near = [one.word for one in self.words if one.p and one.p <= limit and not one.changed]
        if not (near := [word for word in self.named if word in near]):
            return None
        chosen = f"these {len(self.named)} words" if self.named[1:] else "this word"
        return (
            f"A mark allows for all the words tested. If you chose {chosen} before you saw any "
            f"result, a p of {limit:.2g} is enough, which holds for: {', '.join(near)}."
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        groups = [Group(**group) for group in record["groups"]]
        return cls(**{**record, "groups": groups, "words": [*map(_word, record["words"])]})


def _word(record: dict[str, Any]) -> WordResult:
    course = {name: Distance(**one) for name, one in record["course"].items()}
    passages = {name: [Passage(**one) for one in some] for name, some in record["passages"].items()}
    return WordResult(**{**record, "course": course, "passages": passages})
