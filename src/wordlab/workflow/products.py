"""What the jobs make. Each product is a folder whose name holds a hash of all that it depends on.

So a product that exists is up to date, and a changed setting, file or revision names a new one.
"""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from wordlab.comparison.stages import COMPARE
from wordlab.config.grid import Settings, distinctive
from wordlab.cooccurrence.stages import COOCCUR
from wordlab.corpus.stages import CLEAN_DUMP
from wordlab.corpus.tokens.stages import COUNT_ARTICLES, TOKENISE, WRITE_SAMPLE
from wordlab.files.naming import digest, slug
from wordlab.files.stage import Stage
from wordlab.methods import method_for
from wordlab.report.stages import REPORT, TABLES
from wordlab.score.stages import CLOZE, SCORE
from wordlab.training.stages import TRAIN, VECTORS_FILE
from wordlab.vocabulary.stages import VOCABULARY
from wordlab.workflow.inputs import Input
from wordlab.workflow.places import RESULTS, WORK

if TYPE_CHECKING:
    from wordlab.corpus.find.sources import Corpus
    from wordlab.workflow.parts import Part, PlannedCorpus

_SHORT_NAMES = {"ratio": "r", "vector_size": "d", "window": "w"}
_USUAL_RULES = [("tokens", "words"), ("tokens", "english")]
# What is cut from token ids is the same whichever ratio and parts they were made with.
_TEXT_REVISIONS = COUNT_ARTICLES.revision, TOKENISE.revision


class Product:
    stage: ClassVar[Stage]
    place: ClassVar[Path]

    def naming(self) -> tuple[Any, ...]:
        """The readable start of its name, then all that it depends on but its own revision."""
        raise NotImplementedError

    @cached_property
    def identity(self) -> str:
        return digest(self.naming()[1:], self.stage.revision)

    @cached_property
    def folder(self) -> Path:
        return self.place / f"{self.naming()[0][:120]}-{self.identity[:8]}"

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def files(self) -> list[str]:
        return self.stage.files_in(self.folder)

    def exists(self) -> bool:
        return all(Path(file).exists() for file in self.files)


@dataclass(eq=False)
class CleanedDump(Product):
    stage, place = CLEAN_DUMP, RESULTS / "dumps"
    dump: Input

    def naming(self) -> tuple[Any, ...]:
        return slug(self.dump.path.name.partition(".")[0]), self.dump.identity


@dataclass(eq=False)
class ArticleCount(Product):
    stage, place = COUNT_ARTICLES, WORK / "counts"
    part: Part

    def naming(self) -> tuple[Any, ...]:
        return self.part.label, self.part.identity


@dataclass(eq=False)
class TokenIds(Product):
    stage, place = TOKENISE, WORK / "corpora"
    part: Part
    ratio: float  # they serve every smaller one too
    seed: int
    segment: bool

    def naming(self) -> tuple[Any, ...]:
        counts = [count.identity for count in [*self.part.earlier, self.part.count]]
        return self.part.label, counts, self.ratio, self.seed, self.segment


@dataclass(eq=False)
class SampleText(Product):
    stage, place = WRITE_SAMPLE, WORK / "texts"
    text: PlannedCorpus
    ratio: float
    seed: int

    def naming(self) -> tuple[Any, ...]:
        return f"{self.text.label}-r{self.ratio}", self.text.identity, self.ratio, self.seed


@dataclass(eq=False)
class Sample(Product):
    stage, place = VOCABULARY, WORK / "samples"
    text: PlannedCorpus
    settings: Settings
    stopwords: list[Input]
    token_ids: list[TokenIds] = field(default_factory=list)

    def naming(self) -> tuple[Any, ...]:
        label, settings = _named(self.text.label, self.settings, self.stopwords)
        return label, self.text.identity, settings, _TEXT_REVISIONS

    @property
    def corpus(self) -> Corpus:
        return self.text.corpus


@dataclass(eq=False)
class Cooccurrence(Product):
    stage, place = COOCCUR, WORK / "cooccurrence"
    sample: Sample
    window: int

    def naming(self) -> tuple[Any, ...]:
        return f"{self.sample.naming()[0]}-w{self.window}", self.sample.identity, self.window


@dataclass(eq=False)
class PlannedModel(Product):
    stage, place = TRAIN, RESULTS / "models"
    sample: Sample
    cooccurrence: Cooccurrence | None
    settings: Settings

    def naming(self) -> tuple[Any, ...]:
        start = f"{self.sample.text.label}-{self.settings['method']}"
        label, settings = _named(start, self.settings, self.sample.stopwords)
        revisions = method_for(self.settings).revisions(self.settings)
        return label, (self.cooccurrence or self.sample).identity, settings, revisions

    @property
    def vectors(self) -> Path:
        return self.folder / VECTORS_FILE


class Pretrained(NamedTuple):
    folder: Path  # where its scores are published
    vectors: Path
    identity: str
    file: Input


@dataclass(eq=False)
class Cloze(Product):
    stage, place = CLOZE, WORK / "cloze"
    token_ids: list[TokenIds]
    ratio: float  # of the largest sample whose models sit it: what that holds is not asked
    rule: str
    stopwords: list[Input]

    def naming(self) -> tuple[Any, ...]:
        ids, stopwords = self.token_ids[0], sorted({one.identity for one in self.stopwords})
        settings = self.ratio, self.rule, ids.seed, ids.segment, stopwords
        return ids.part.text.label, ids.part.text.identity, settings, _TEXT_REVISIONS


@dataclass(eq=False)
class Scores(Product):
    stage, place = SCORE, WORK / "scores"
    scored: PlannedModel | Pretrained
    cloze: Cloze
    questions: list[Input]
    predictions: list[str]  # a file's name for each exam

    def naming(self) -> tuple[Any, ...]:
        questions = [(one.path.name, one.identity) for one in self.questions]
        return self.scored.folder.name, self.scored.identity, self.cloze.identity, questions

    @property
    def files(self) -> list[str]:
        return [*super().files, *(f"{self.folder}/{name}" for name in self.predictions)]


@dataclass(eq=False)
class PlannedComparison(Product):
    stage, place = COMPARE, WORK / "comparisons"
    texts: dict[str, PlannedCorpus]  # by label
    groups: dict[str, Any] | None  # with none, each text is a group
    model: PlannedModel  # it trains one with these settings
    words: list[str]

    @property
    def sources(self) -> list[Input]:
        return [file for text in self.texts.values() for file in text.sources]

    def naming(self) -> tuple[Any, ...]:
        texts = [(label, text.identity) for label, text in self.texts.items()]
        cited = [str(file.path) for file in self.sources]
        return slug("-".join(self.texts)), texts, cited, self.groups, self.model.name, self.words


@dataclass(eq=False)
class Tables(Product):
    stage, place = TABLES, WORK / "tables"
    manifest: dict[str, Any]

    def naming(self) -> tuple[Any, ...]:
        return "tables", repr(self.manifest | {"reading": None})  # repr keeps the models' order


@dataclass(eq=False)
class Report(Product):
    stage, place = REPORT, WORK / "reports"
    tables: Tables
    reading: list[str]  # not of downloads, whose description changes as they arrive

    def naming(self) -> tuple[Any, ...]:
        return "report", self.tables.identity, self.reading


def _named(start: str, settings: Settings, stopwords: list[Input]) -> tuple[str, Settings]:
    """A label of the main and the unusual settings, and all that are not usual, with no path."""
    own = {key: value for key, value in distinctive(settings).items() if key != "corpus"}
    main = [f"{short}{settings[key]}" for key, short in _SHORT_NAMES.items() if key in settings]
    unusual = [
        f"{key}_{slug(Path(str(value)).name.lower())}"
        for key, value in own.items()
        if key not in (*_SHORT_NAMES, "method") and (key, value) not in _USUAL_RULES
    ]
    contents = {"stopwords": stopwords[0].identity} if stopwords else {}
    return "-".join([start, *main, *unusual]), own | contents
